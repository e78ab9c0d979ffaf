"""Scores as a table, with a row per report."""

import pandas as pd

from handrail.scoring.lines import adjusted_text, factor_text, likely_text
from handrail.scoring.results import ScoredReport, Scores


def score_table(scores: Scores) -> pd.DataFrame:
    def row(report: ScoredReport) -> dict[str, object]:
        match, estimate = report.scenario, report.estimate
        keys = [f"{scores.quantity}{end}" for end in ("", "_low", "_high") if scores.quantity]
        numbers = (estimate.value, *estimate.interval) if estimate else (None,) * 3
        return {
            "site" if scores.checklist else "report": report.report,
            "factors": "; ".join(map(factor_text, report.factors)),
            "unknown_factors": "; ".join(report.unknown),
            "scenario": match and " + ".join(match.factors),
            "scenario_rank": match and match.rank,
            "scenario_past_accidents": match and match.past_accidents,
            **dict(zip(keys, numbers, strict=False)),
            "likely_unmentioned": likely_text(report),
            "similar_accidents": "; ".join(one.report for one in report.similar),
            "outcome": report.outcome,
            "in_study_as": report.in_study_as,
            "outside_filter": report.outside_filter,
            "quotes": "\n".join(
                f"{one.factor}: {quote.passage}"
                for one in report.factors
                for quote in one.quotes[:1]
            ),
            "adjusted_for": adjusted_text(report),
        }

    return pd.DataFrame([row(report) for report in scores.reports], dtype=object)
