"""The causation matrix: a column per dimension and a cell per factor."""

from collections.abc import Sequence

import pandas as pd

from handrail.analyses.corpus.results import Coverage
from handrail.analyses.patterns.results import (
    AccidentCell,
    AccidentMatrix,
    MatrixCell,
    MatrixColumn,
)
from handrail.model.errors import HandrailError, suggest
from handrail.model.language import msg
from handrail.stats.shares import share_of
from handrail.study.names import find_name, folded
from handrail.study.roles.assigning import Roles
from handrail.study.settings import Study
from handrail.study.variables import NOT_STATED, Variable


def corpus_matrix(roles: Roles, dimensions: Sequence[Coverage]) -> tuple[MatrixColumn, ...]:
    return tuple(
        MatrixColumn(
            column.dimension,
            column.title,
            tuple(
                _corpus_cell(factor, roles.accidents[name])
                for name, factor in roles.factors.items()
                if factor.dimension == column.dimension
            ),
        )
        for column in sorted(dimensions, key=lambda one: not one.of_causes)
    )


def _corpus_cell(factor: Variable, values: pd.Series) -> MatrixCell:
    counts = values.value_counts(sort=False)
    state = factor.states[0]
    if factor.graded and len(stated := counts.drop(NOT_STATED, errors="ignore")):
        state = str(stated.idxmax())
    return MatrixCell(
        **vars(share_of(counts[state], counts.sum())),
        factor=factor.name,
        label=factor.name if factor.graded else factor.label(state),
        bin=state if factor.graded else None,
    )


def accident_matrices(study: Study, roles: Roles, ids: pd.Series) -> tuple[AccidentMatrix, ...]:
    """For the reports that the study names."""
    with study.source.at("patterns", "matrix_of"):
        rows = [_row_of(name, ids) for name in study.content.patterns.matrix_of]
    searched = {
        folded(source.column)
        for sources in study.content.factors.values()
        for source in sources
        if source.column and (source.has or source.has_item)
    }
    return tuple(
        AccidentMatrix(
            ids.iloc[row],
            tuple(_accident_cell(factor, row, searched) for factor in roles.factors.values()),
        )
        for row in dict.fromkeys(rows)
    )


def _row_of(name: str, ids: pd.Series) -> int:
    names: list[str] = ids.tolist()
    if (meant := name if name in names else find_name(name, names)) is None:
        raise HandrailError(
            msg("No report in use has the id {name!r}.", name=name), suggest(name, names)
        )
    return names.index(meant)


def _accident_cell(factor: Variable, row: int, searched: set[str]) -> AccidentCell:
    """No match is “not mentioned” in a column `searched` for words, and else “ruled out”."""
    value = factor.values.iloc[row]
    if pd.isna(value):
        return AccidentCell(factor.name, "unknown", None)
    if factor.graded and value != NOT_STATED:
        return AccidentCell(factor.name, "graded", value)
    if not factor.graded and value == factor.states[0]:
        return AccidentCell(factor.name, "present", None)
    by_text = isinstance(factor.ruled_out, pd.Series) and factor.ruled_out.iloc[row]
    by_column = any(
        one.column and folded(one.column) not in searched and pd.notna(one.cells.iloc[row])
        for one in factor.readings
    )
    denied = not factor.graded and (by_text or by_column)
    return AccidentCell(factor.name, "ruled out" if denied else "not mentioned", None)
