"""New reports or sites, in the study's terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from handrail.study.coding.quote_file import Quote
from handrail.study.reports.corpus import Corpus


@dataclass(frozen=True, eq=False)
class NewRecords:
    """New reports or sites. Every field up to `outside_filter` has an entry for each."""

    ids: Sequence[str]
    texts: Sequence[str]
    cases: pd.DataFrame
    """The study's variables, in the study's states."""
    stated: pd.DataFrame
    """As `cases`, but blank where a no means only that the report does not mention the factor."""
    in_study_as: Sequence[str | None]
    outside_filter: Sequence[bool]
    quotes: Sequence[Quote]
    notes: Sequence[str]
    corpus: Corpus | None = None
    """None for a checklist."""
    unseen: Mapping[tuple[int, str], str] = field(default_factory=dict)
    """By row and `one_of` dimension, a factor that was found but that no past report has."""
