"""A film's facts, and how the community rated it."""

from recsys_tui.catalog import Feature, FeatureKind, Film, Kind
from recsys_tui.chat.lines import BLANK, Line, Span, Style, dim, expected, line, named, spans
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Summary
from recsys_tui.chat.views.rows import marks
from recsys_tui.library import Library
from recsys_tui.recommender.results import Forecast, Pick
from recsys_tui.text import clean, counted, listed

HISTOGRAM_ROWS, CAST_SHOWN, OSCARS_SHOWN, VIEWINGS_SHOWN = 3, 6, 2, 5
DIRECTORS_SHOWN, LEADS_SHOWN = 2, 3
_ORIGINS = (FeatureKind.COUNTRY, FeatureKind.STUDIO, FeatureKind.ATTRIBUTE)


def headline(film: Film) -> Line:
    return line(named(film), *(spans(dim(" · "), fact) for fact in _vitals(film)))


def summary(person: Person, pick: Pick) -> Summary:
    film, forecast = pick.film, person.taste.forecast(pick.film)
    more = [
        line(Span(" · ".join(film.genres), "good")),
        line(dim("With "), listed(film.cast[:LEADS_SHOWN])) if film.cast else BLANK,
        line(dim("Won "), listed(_awards(film))) if film.awards else BLANK,
    ]
    return Summary(
        film,
        " · ".join(str(line(fact)) for fact in _vitals(film)),
        [each for each in more if each.spans],
        spans("You: " if person.taste.rated else "Most people: ", _range(forecast)),
        pick.reason,
    )


def facts(film: Film) -> list[Line]:
    lines = [
        headline(film),
        line(film.premise),
        line(_links(film, FeatureKind.GENRE, " · ", "good")),
    ]
    if film.moods:
        lines.append(line(_links(film, FeatureKind.MOOD, style="dim"), dim(" (model-labelled)")))
    credits = {
        "With ": _links(film, FeatureKind.ACTOR, most=CAST_SHOWN),
        "Music by ": _links(film, FeatureKind.COMPOSER),
        "Won ": spans(listed(_awards(film))),
    }
    lines += [line(dim(lead), names) for lead, names in credits.items() if names]
    origin = (_links(film, kind, style="dim") for kind in _ORIGINS)
    lines.append(line(*[part for each in origin if each for part in (dim(" · "), each)][1:]))
    if film.follows:
        lines.append(line(dim("Continues "), Span(str(film.follows), link=film.follows)))
    elif film.series:
        lines.append(line(dim("Series: "), film.series))
    if film.age:
        warnings = f" · {', '.join(film.warnings)}" if film.warnings else ""
        lines.append(
            line(dim("Suits "), f"age {film.age} and up", dim(f"{warnings} (model-labelled)"))
        )
    return [each for each in lines if each.spans]


def verdict(person: Person, film: Film) -> Line:
    """What the person gave it, or is expected to."""
    entry = person.matches.entry(film)
    if entry.stars:
        return line("You gave it ", marks(entry), dim(f" on {entry.date}" if entry.date else ""))
    if not person.recommender.suitable[film.row]:
        suits = f"It suits age {film.age} and up" if film.age else "Whom it suits is not known"
        return line(Span(f"{suits}, and this profile is {person.recommender.age_limit}.", "bad"))
    forecast = person.taste.forecast(film)
    who = "You" if person.taste.rated else "A typical viewer"
    return line(f"{who} would give it about ", _range(forecast), " ", marks(entry))


def kept(person: Person, film: Film) -> list[Line]:
    """What else the profile remembers of it."""
    entry = person.matches.entry(film)
    facts = {
        "Watched ": ", ".join(entry.viewings[::-1][:VIEWINGS_SHOWN])
        + "…" * (len(entry.viewings) > VIEWINGS_SHOWN),
        "Lists: ": ", ".join(entry.lists),
        "Note: ": entry.note,
        "File: ": clean(entry.path),
    }
    return [line(dim(lead), text) for lead, text in facts.items() if text]


def histogram(library: Library, film: Film) -> list[Line]:
    counts, mean = library.model.histograms[film.row], library.model.mean(film.row)
    if mean is None:
        return [line(dim("No community ratings in this library."))]
    heights = [max(round(8 * HISTOGRAM_ROWS * n / counts.max()), n > 0) for n in counts]
    notes = [counted(int(counts.sum()), "community rating"), f"mean ★{mean:.1f}", ""]
    lines = []
    for level, note in zip(reversed(range(HISTOGRAM_ROWS)), notes, strict=True):
        cells = (" ▁▂▃▄▅▆▇█"[min(max(height - 8 * level, 0), 8)] for height in heights)
        lines.append(line(Span("".join(f"{cell}{cell} " for cell in cells), "stars"), dim(note)))
    return [*lines, line(dim("".join(f"   ★{stars} " for stars in range(1, 6))))]


def provenance(film: Film) -> list[Line]:
    return [
        BLANK,
        *(line(dim(link)) for link in (film.link, film.trailer) if link),
        line(dim(f"From {film.credit}.")),
    ]


def _awards(film: Film) -> list[str]:
    oscars = [name for name in film.awards if name.startswith("Oscar")]
    more = [counted(len(oscars) - OSCARS_SHOWN, "more Oscar")] if oscars[OSCARS_SHOWN:] else []
    return [*oscars[:OSCARS_SHOWN], *more, *(name for name in film.awards if name not in oscars)]


def _vitals(film: Film) -> list[tuple[Span, ...]]:
    facts = [f"{film.runtime} min" if film.runtime else "", film.certificate or ""]
    if film.language and film.language != "English":
        facts.append(film.language)
    if film.kind is not Kind.FILM:
        facts.append(film.kind.label)
    directors = _links(film, FeatureKind.DIRECTOR, " and ", "dim", DIRECTORS_SHOWN)
    return [each for each in (directors, *(spans(dim(fact)) for fact in facts)) if each]


def _links(
    film: Film,
    kind: FeatureKind,
    between: str = ", ",
    style: Style = "plain",
    most: int | None = None,
) -> tuple[Span, ...]:
    links = (Span(name, style, Feature(kind, name)) for name in film.named(kind)[:most])
    return tuple(part for link in links for part in (Span(between, style), link))[1:]


def _range(forecast: Forecast) -> tuple[Span, ...]:
    return expected(forecast.stars), dim(f" ({forecast.low:.1f} to {forecast.high:.1f})")
