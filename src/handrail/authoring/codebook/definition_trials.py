"""Cues for a factor that has only a definition, while a codebook is edited."""

import pandas as pd

from handrail.model.codebook import Codebook
from handrail.study.coding.training import train_coder
from handrail.study.coding.trial_reports import TrialReports
from handrail.text.coder import code
from handrail.text.sampling import fair_sample
from handrail.text.suggested_cues import MOST_READ, SuggestedCue, suggest_cues


def cues_for(book: Codebook, name: str, reports: TrialReports) -> list[SuggestedCue]:
    """From the definitions alone, without people's decisions."""
    rows = fair_sample(reports.texts.tolist(), MOST_READ)
    texts = reports.texts.set_axis(reports.ids).iloc[rows]
    hints = code(train_coder(book, texts, pd.DataFrame()), texts).hints
    return suggest_cues([one for one in book.factors if one.name == name], texts, hints)
