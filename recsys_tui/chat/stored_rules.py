"""Lasting rules, between the form that a profile stores and the filters that apply them."""

from collections.abc import Iterable
from typing import Any

from recsys_tui.catalog import Catalog, Feature, FeatureKind, Kind
from recsys_tui.catalog.search import series
from recsys_tui.profile import Rule
from recsys_tui.recommender.filters import (
    FLAGS,
    UNBOUNDED,
    Filter,
    Flagged,
    Having,
    InSeries,
    Mentioning,
    OfKind,
    SuitsAge,
    Within,
)
from recsys_tui.recommender.rules import Rules

BAN, LIKING, AGE = "ban", "liking", "age"


def stored(kind: str, about: Filter) -> Rule | None:
    """None for a filter that cannot last, such as `shorter`."""
    value: dict[str, Any]
    match about:
        case Having(features):
            value = {"features": [[each.kind.name.lower(), each.name] for each in features]}
        case InSeries(title=title):
            value = {"series": title}
        case Within(measure, low, high):
            value = {"measure": measure, "low": low, "high": high}
        case Flagged(flag):
            value = {"flag": flag}
        case OfKind(of_kind):
            value = {"kind": of_kind.name.lower()}
        case Mentioning(text):
            value = {"words": text}
        case SuitsAge(age) if kind == AGE:
            value = {"age": age}
        case _:
            return None
    return Rule(kind, value | ({"negated": True} if about.negated else {}))


def filter_of(rule: Rule, catalog: Catalog) -> Filter | None:
    """None for a rule that this library, or this release, cannot apply. It stays in the profile."""
    found: Filter | None = None
    match rule.value:
        case {"features": [*features]}:
            named = (_feature(each) for each in features)
            found = Having(known) if (known := tuple(filter(None, named))) else None
        case {"series": str(title)} if (number := series(catalog, title)) is not None:
            found = InSeries(number, title)
        case {
            "measure": "years" | "runtimes" | "rating_today" as measure,
            "low": int(low) | float(low),
            "high": int(high) | float(high),
        }:
            found = Within(measure, low, high)
        case {"flag": str(flag)} if flag in FLAGS:
            found = Flagged(flag)
        case {"kind": str(name)} if name.upper() in Kind.__members__:
            found = OfKind(Kind[name.upper()])
        case {"words": str(text)}:
            found = Mentioning(text)
        case {"age": int(age)}:
            found = SuitsAge(age)
    return ~found if found and rule.value.get("negated") else found


def in_force(rules: Iterable[Rule], catalog: Catalog) -> Rules:
    pairs = [(rule.kind, found) for rule in rules if (found := filter_of(rule, catalog))]
    ages = [each for _, each in pairs if isinstance(each, SuitsAge)]
    return Rules(
        tuple(each for kind, each in pairs if kind == BAN),
        tuple(each for kind, each in pairs if kind == LIKING),
        min(ages, key=lambda each: each.age, default=None),
    )


def rule_label(rule: Rule, catalog: Catalog) -> str:
    if not (about := filter_of(rule, catalog)):
        return f"a {rule.kind} that this library cannot apply"
    if rule.kind == BAN:
        return ban_label(about)
    return str(about) if rule.kind == AGE else f"likes {about.subject()}"


def ban_label(ban: Filter) -> str:
    if isinstance(ban, Within) and ban.measure == "runtimes" and ban.high == UNBOUNDED:
        return f"nothing over {ban.low - 1:.0f} min"
    return f"only {~ban}" if ban.negated else f"never {ban}"


def _feature(pair: object) -> Feature | None:
    match pair:
        case [str(kind), str(name)] if kind.upper() in FeatureKind.__members__:
            return Feature(FeatureKind[kind.upper()], name)
    return None
