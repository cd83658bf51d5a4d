"""What is learned from the community's ratings, once, when a library is built.

docs/ranking.md has the formulas. The constants were tuned by hand against benchmarks/ranking.py,
on its odd-numbered people.
"""

from recsys_tui.model.trained import Model

__all__ = ["Model"]
