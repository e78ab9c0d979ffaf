"""One run's reports, with the arrays that make each filter quick."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from handrail.analyses.groups import SPAN, Members
from handrail.analyses.kept_runs import KeptRun, kept_run
from handrail.analyses.results import Results
from handrail.exploring.columns import filter_columns
from handrail.exploring.masks import Masks
from handrail.exploring.texts import Mark, Texts
from handrail.model.arrays import Flags, Ints
from handrail.model.errors import HandrailError
from handrail.model.language import msg, speaking
from handrail.model.wording import node_label
from handrail.report.selections import Group
from handrail.study.names import find_name
from handrail.study.variables import Variable, text_spans


@dataclass(frozen=True, eq=False)
class Item:
    """What a report has or lacks: a factor, a state of a variable, or any stated one."""

    name: str
    """As a selection names it. This and the words are masked."""
    words: str
    variable: Variable
    coded: tuple[Variable, ...]
    """The variable, or those of its members that it stands for."""
    has: Flags
    known: Flags

    @property
    def label(self) -> str:
        """Pages in both languages share an explorer."""
        return node_label(self.words)


def open_explorer(study_file: Path, results: Results) -> "Explorer":
    if (run := kept_run(study_file, results)) is None:
        raise HandrailError(
            msg("The reports behind these results are no longer stored."), msg("Press Run.")
        )
    return Explorer(run, results)


class Explorer:
    """A report is known by its row: its position in `results.table`."""

    def __init__(self, run: KeptRun, results: Results) -> None:
        self.run, self.results, self.masks = run, results, Masks(run)
        roles, corpus = run.roles, run.corpus
        self.ids: list[str] = results.table.index.tolist()
        self.accidents = np.asarray(roles.cases.index.isin(roles.accidents.index))
        self.texts: Texts | None = None
        """None where the study has no texts, or hides them."""
        if corpus.text_columns and self.masks.shows_passages:
            self.texts = Texts(corpus.full_texts.fillna("").tolist(), self.masks)
        self.columns = list(filter_columns(run, self.masks))
        self.years = np.zeros(len(self.ids), np.int64)
        """0 where a report has no date."""
        if corpus.dates is not None:
            self.years = corpus.dates.dt.year.fillna(0).to_numpy(np.int64)
        self._named: dict[str, Item] = {}
        described = [*roles.outcomes, *roles.factors.values()]
        with speaking(run.study.content.language):
            items = {one: list(self._items(one)) for one in roles.variables.values()}
        self.items = [item for one in described for item in items[one] if item.has.any()]
        """The outcome and the factors that some report has."""
        self.coded = [member for one in described for member in one.as_coded]

    @property
    def has_controls(self) -> bool:
        return bool(self.run.roles.given_accident)

    def item(self, name: str) -> Item | None:
        """By its name or label, or else in any case, in the other language or by its code."""
        if name in self._named:
            return self._named[name]
        plain = {one.name for one in self._named.values() if "=" not in one.name}
        meant = find_name(name, plain, self.results.other_names) or find_name(name, self._named)
        return self._named[meant] if meant else None

    def _items(self, variable: Variable) -> Iterator[Item]:
        """Those that a finding may be about. Every other state gets its name too."""
        label, codes = self.masks.label, variable.values.cat.codes.to_numpy()
        whole, known = label(variable.name), codes >= 0
        for member in variable.members:
            own = label(member.name)
            self._named[own] = Item(own, own, variable, (member,), member.found.to_numpy(), known)
        for code, state in enumerate(variable.states):
            in_full = f"{whole}={label(state)}"
            is_shown, member = state in variable.shown_states, variable.member(state)
            bare = is_shown and (variable.members or not variable.graded)
            name = label(member.name) if bare else in_full
            words = (
                variable.label(state) if is_shown else replace(variable, graded=True).label(state)
            )
            item = Item(name, label(words), variable, (member,), codes == code, known)
            self._named |= dict.fromkeys([name, in_full], item)
            if is_shown:
                self._named.setdefault(item.words, item)
                yield item
        if variable.graded:
            states = [variable.bad_state] if variable.bad_state else variable.shown_states
            title = self.results.dimension_title(variable.dimension) if variable.members else whole
            stated = variable.values.isin(states).to_numpy()
            any_state = Item(whole, title, variable, variable.as_coded, stated, known)
            self._named[whole] = any_state

    @cached_property
    def has(self) -> Flags:
        """(items, reports)"""
        return np.array([one.has for one in self.items], bool).reshape(-1, len(self.ids))

    @cached_property
    def known(self) -> Flags:
        return np.array([one.known for one in self.items], bool).reshape(-1, len(self.ids))

    @cached_property
    def rows(self) -> dict[str, int]:
        return {report: row for row, report in enumerate(self.ids)}

    @cached_property
    def groups(self) -> dict[str, tuple[Group, Members]]:
        """By the keys that the results' selections give, and so with masked names."""
        label = self.masks.label
        shown = (
            (replace(x.group, name=label(x.group.name), other=label(x.group.other)), x)
            for x in self.run.groups
        )
        return {group.key: (group, members) for group, members in shown}

    @cached_property
    def quotes(self) -> Ints:
        """The words of every code in the texts: report, start, end and place in `coded`."""
        rows = [np.zeros((0, 4), np.int64)]
        for place, one in enumerate(self.coded):
            spans = text_spans([one])[SPAN].to_numpy()
            stands = one.values.notna() if one.graded else one.found
            spans = spans[stands.to_numpy()[spans[:, 0]] & (spans[:, 2] > spans[:, 1])]
            rows.append(np.column_stack([spans, np.full(len(spans), place)]))
        quotes = np.concatenate(rows)
        return quotes[np.argsort(quotes[:, 0], kind="stable")]

    def quotes_of(self, names: Iterable[str]) -> Ints:
        """The rows of `quotes` for these coded factors."""
        wanted = set(names)
        chosen = np.array([one.name in wanted for one in self.coded], bool)
        return np.asarray(self.quotes[chosen[self.quotes[:, 3]]])

    def code_marks(self, row: int) -> list[Mark]:
        own = self.quotes[slice(*self.quotes[:, 0].searchsorted([row, row + 1]))].tolist()
        return [Mark(start, end, self.masks.label(self.coded[x].name)) for _, start, end, x in own]

    def heading_of(self, item: Item) -> str:
        """The title of its dimension. The outcome has none."""
        is_outcome = item.variable is self.run.roles.outcome
        return (
            ""
            if is_outcome
            else self.results.dimension_title(self.masks.label(item.variable.dimension))
        )
