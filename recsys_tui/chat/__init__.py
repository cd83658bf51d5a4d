"""Text in, typed replies out: the grammar, the command table and the state of a conversation."""
