"""Say why a film scores what it does: in one line, or in full."""
