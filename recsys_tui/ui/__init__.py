"""Textual widgets that draw replies. They decide nothing; the App only wires them together."""
