"""Text in, typed meaning out. `parser` leads, and docs/language.md describes each step."""
