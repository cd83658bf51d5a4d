"""Rewrite docs/reference.md from the command table: python -m scripts.write_reference"""

from pathlib import Path

from recsys_tui.chat.commands.help import keys
from recsys_tui.chat.commands.table import LISTED

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"


def reference():
    lines = ["# Keys and commands", ""]
    lines += [
        "`scripts/write_reference.py` writes this page from the command table. F1 shows it too."
    ]
    for where, table in keys(LISTED).items():
        lines += ["", f"## {where}", "", "| Key | What it does |", "|---|---|"]
        lines += [f"| `{key}` | {text} |" for key, text in table.items()]
    lines += ["", "## Commands", "", "| Command | What it does |", "|---|---|"]
    lines += [f"| `{f'/{c.name} {c.hint}'.strip()}` | {c.help} |" for c in LISTED]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
