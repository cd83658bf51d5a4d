"""A small grammar over the title index. Its wording is the data in phrases.toml and wishes.toml."""
