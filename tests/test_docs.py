import re
from pathlib import Path

import pytest

from recsys_tui import Chat
from scripts.write_reference import PAGE, reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_reference_is_the_command_tables():
    assert PAGE.read_text(encoding="utf-8") == reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_python_example_runs(capsys):
    page = (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1])
    *picks, stars = capsys.readouterr().out.splitlines()
    assert len(picks) == 5
    assert 3 < float(stars) <= 5


def test_every_message_in_the_tables_is_understood_without_a_question(library):
    page = (ROOT / "docs" / "talking.md").read_text(encoding="utf-8")
    cells = re.findall(r"\| (`[^|]+`) \|", page)
    messages = [message for cell in cells for message in re.findall("`(.+?)`", cell)]
    chat = Chat(library)
    assert len(messages) > 40
    for message in messages:
        chat.say("start over")
        reply = chat.say(message)
        text = " ".join(map(str, reply.lines))
        assert not (reply.failed or reply.asks or "understand" in text), (message, text)
