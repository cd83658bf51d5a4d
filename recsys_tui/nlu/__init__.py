"""Text in, typed meaning out: a grammar over the title index, worded in its TOML files."""
