"""A lasting rule, which holds for every request."""

from typing import Any, NamedTuple, Self

from recsys_tui.text import clean

KINDS = ("ban", "liking", "age")


class Rule(NamedTuple):
    kind: str
    value: dict[str, Any]
    """Plain JSON, with lists and no tuples, which the chat interprets.

    For features it is `{"features": [["director", "Hayao Miyazaki"]]}`.
    """

    @classmethod
    def from_document(cls, document: Any) -> Self:
        """Raises `ValueError` for anything that this program would not have written."""
        match document:
            case {"kind": str(kind), "value": dict(value)} if kind in KINDS:
                return cls(kind, _plain(value))
        raise ValueError("a rule is not a ban, a liking or an age")

    def to_document(self) -> dict[str, Any]:
        return {"kind": self.kind, "value": self.value}


def distinct(rules: list[Rule]) -> tuple[Rule, ...]:
    """Each rule once, in order, and just as it will read back from the file."""
    plain = [Rule.from_document(rule.to_document()) for rule in rules]
    return tuple(rule for index, rule in enumerate(plain) if rule not in plain[:index])


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return clean(value) if isinstance(value, str) else value
