"""Small made-up files, each of which shows a fault that real ones have had. See each README."""

import json
from pathlib import Path

import pytest

from recsys_tui.chat.views.json_forms import ratings_json
from recsys_tui.exchange import import_history

CASES = sorted((Path(__file__).parent / "samples" / "cases").iterdir())


def fits(item, expected):
    return all(
        item[name[4:]] != value if name.startswith("not_") else item[name] == value
        for name, value in expected.items()
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case_gives_its_result_once(case, matches):
    (path,) = (path for path in case.iterdir() if path.name not in ("README", "expected.json"))
    expected = json.loads((case / "expected.json").read_text(encoding="utf-8"))
    import_history(path, matches)
    items = ratings_json(matches)
    assert [each for each in expected if not any(fits(item, each) for item in items)] == []
    seen = [item for item in items if item["seen"] or item["stars"]]
    assert [item for item in seen if not any(fits(item, each) for each in expected)] == []

    saved = matches.profile.path.read_bytes()
    import_history(path, matches)
    assert matches.profile.path.read_bytes() == saved
