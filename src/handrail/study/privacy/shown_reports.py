"""The reports that results may show, and where in them people may be named."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from handrail.formats.documents import is_documents
from handrail.study.reports.corpus import Corpus
from handrail.study.tables.persons import Personal, person_columns, personal_kind
from handrail.text.persons.shapes import HAN

_SAMPLE_ROWS = 200
_WORDS_IN_A_SENTENCE = 4
_WORD_GAP = re.compile(rf" (?<![,;] )|[{HAN}]{{2}}")
_NAME_IN_ID = re.compile(rf"[A-Z][a-z]{{2,}}|[A-Z]{{4,}}|[{HAN}]{{2,}}")
_MOST_NAMESAKES = 20


@dataclass(frozen=True, eq=False)
class ShownReports:
    table: pd.DataFrame
    ids: Sequence[str]
    """Of the rows of `table`."""
    persons: pd.DataFrame
    """The personal columns, skipped rows included, since other reports may name those people."""
    text_columns: tuple[str, ...] = ()
    documents: bool = False

    @classmethod
    def of(cls, corpus: Corpus) -> "ShownReports":
        ids = corpus.ids.tolist()
        documents = any(is_documents(file, corpus.text_columns) for file in corpus.files)
        return cls(corpus.table, ids, corpus.persons, corpus.text_columns, documents)

    @classmethod
    def of_table(
        cls, table: pd.DataFrame, ids: Sequence[str], documents: bool = False
    ) -> "ShownReports":
        return cls(table, ids, person_columns(table), documents=documents)

    @cached_property
    def personal(self) -> dict[str, Personal]:
        kinds = {name: personal_kind(self.persons[name]) for name in self.persons.columns}
        return {name: kind for name, kind in kinds.items() if kind}

    @cached_property
    def id_is_personal(self) -> bool:
        return any(map(self.gives_ids, self.personal))

    def gives_ids(self, column: str) -> bool:
        cells = self.table[column].head(_SAMPLE_ROWS)
        pairs = [pair for pair in zip(cells, self.ids, strict=False) if isinstance(pair[0], str)]
        return bool(pairs) and all(report.startswith(cell.strip()) for cell, report in pairs)

    def cells_of(self, report: str) -> Iterator[tuple[Personal | None, str]]:
        """A report's personal cells with their kinds, and its prose cells with the kind None."""
        if (row := self._rows.get(report)) is not None:
            for kind, cells in self._columns:
                if isinstance(cell := cells[row], str):
                    yield kind, cell

    def worded_ids(self) -> Sequence[str]:
        """The ids that may hold a name. A word in many ids, such as "Case", is not a name."""
        if self.documents:
            return self.ids
        counts = Counter(_NAME_IN_ID.findall("\n".join(self.ids)))
        rare = {word for word, count in counts.items() if count <= _MOST_NAMESAKES}
        return [one for one in self.ids if rare and rare.intersection(_NAME_IN_ID.findall(one))]

    @cached_property
    def _rows(self) -> dict[str, int]:
        # A checklist with a column for each site may have more ids than rows.
        return dict(zip(self.ids, range(len(self.table)), strict=False))

    @cached_property
    def _columns(self) -> list[tuple[Personal | None, Sequence[object]]]:
        sample = self.table.iloc[:: len(self.table) // _SAMPLE_ROWS + 1]
        return [
            (self.personal.get(name), self.table[name].tolist())
            for name in self.table.columns
            if name in self.personal or name in self.text_columns or _is_worded(sample[name])
        ]


def _is_worded(cells: pd.Series) -> bool:
    """Whether a column holds sentences, as a title or a witness's statement does."""
    gaps = [len(_WORD_GAP.findall(str(cell))) for cell in cells.dropna()]
    return sum(gaps) >= _WORDS_IN_A_SENTENCE * len(gaps) > 0
