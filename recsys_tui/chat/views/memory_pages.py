"""The pages of a person's rules and of their lists."""

from collections import Counter
from dataclasses import dataclass

from recsys_tui.chat.lines import dim, line
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Page, Row
from recsys_tui.chat.stored_rules import rule_label
from recsys_tui.chat.views.page_source import PageSource, View
from recsys_tui.nlu.intent import Intent
from recsys_tui.recommender import Query
from recsys_tui.text import counted


@dataclass
class RulesPage(PageSource):
    def page(self, person: Person, query: Query, view: View) -> Page:
        labels = [rule_label(rule, person.library) for rule in person.profile.rules]
        return Page(
            "Your rules",
            [line(dim("A ban filters, unless you ask for it by name. A liking lifts."))],
            heading="Enter removes one",
            rows=[Row(label, line(label), Intent("allow", text=label)) for label in labels],
            empty="None yet. Try “never horror” or “I love Hitchcock”.",
            leads_with_list=True,
        )


@dataclass
class ListsPage(PageSource):
    def page(self, person: Person, query: Query, view: View) -> Page:
        entries = person.profile.entries.values()
        sizes = Counter(name.casefold() for entry in entries for name in entry.lists)
        rows = [
            Row(
                name,
                line(name, right=dim(counted(sizes[name.casefold()], "film"))),
                Intent("list", text=name),
            )
            for name in person.profile.list_names
        ]
        return Page(
            "Your lists",
            [line(dim("To pick from one, say “something from my … list”."))],
            heading="By name",
            rows=rows,
            empty="None yet. Try “add Alien to my Halloween list”.",
            leads_with_list=True,
        )
