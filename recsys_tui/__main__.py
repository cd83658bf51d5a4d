"""`python -m recsys_tui` is the `recsys-tui` command."""

from recsys_tui.cli import main

main()
