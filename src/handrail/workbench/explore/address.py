"""All that the Explore page shows is in its address, so that Back and bookmarks work."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from handrail.exploring.filtering import KEYS, typed_words
from handrail.report.selections import EVERY_RECORD, MODELLED, Selection
from handrail.workbench.sections import explore_address


@dataclass(frozen=True)
class Address:
    selection: Selection = ()
    kept: Selection = ()
    """The selection that was set aside, to be compared with the present one."""
    compare: bool = False
    report: str = ""
    page: int = 1
    by_change: bool = False
    modelled: bool = False

    @classmethod
    def of(cls, query: str, ids: Container[str] = ()) -> "Address":
        """What was typed into the search box is searched for, unless it is one of the `ids`."""
        pairs = parse_qsl(query.removeprefix("?"))
        given = dict(pairs)
        own = tuple(x for x in pairs if x[0] in KEYS or x == EVERY_RECORD[0])

        page, typed = given.get("page", ""), given.get("typed", "").strip()
        return cls(
            selection=own if typed in ids else own + typed_words(typed),
            kept=tuple(parse_qsl(given.get("kept", ""))),
            compare=given.get("view") == "compare",
            report=typed if typed in ids else given.get("report", ""),
            page=max(int(page), 1) if page.isdecimal() and len(page) < 10 else 1,
            by_change=given.get("order") == "change",
            modelled=MODELLED[0] in pairs,
        )

    def __str__(self) -> str:
        view = {
            "kept": urlencode(self.kept),
            "view": "compare" * self.compare,
            "report": self.report,
            "page": str(self.page) * (self.page > 1),
            "order": "change" * self.by_change,
        }

        shown = tuple(pair for pair in view.items() if pair[1])
        return explore_address(self.selection + shown + MODELLED * self.modelled)

    def but(self, **changes: Any) -> str:
        return str(replace(self, **changes))

    def selecting(self, selection: Selection, **changes: Any) -> str:
        """The first page of another selection."""
        return self.but(selection=selection, report="", page=1, modelled=False, **changes)

    def dropping(self, pairs: Selection) -> str:
        return self.selecting(tuple(pair for pair in self.selection if pair not in pairs))
