"""Example reports with their quotes."""

from collections.abc import Iterable

from handrail.model.language import t
from handrail.report.cells import quote_source
from handrail.report.content import Evidence
from handrail.study.results.scenarios import Example


def example_evidence(examples: Iterable[Example]) -> list[Evidence]:
    return [
        Evidence(
            t("Report {report}", report=example.report),
            [
                (quote, t("{factor}, {source}", factor=quote.factor, source=quote_source(quote)))
                for quote in example.quotes
            ],
        )
        for example in examples
    ]
