"""The one kind of error that reaches a person."""


class UserError(Exception):
    """Something went wrong that a person can act on. The message names the cause and the fix."""
