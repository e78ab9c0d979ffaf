"""Quotes, each with where it is from."""

from collections.abc import Iterable

from handrail.model.language import t
from handrail.report.content import Evidence
from handrail.study.coding.quote_file import Quote
from handrail.study.coding.quotes import Example

BASES = {
    "cue": "text",
    "quantity": "text",
    "language model": "text, found by the language model",
    "inferred": "inferred: this sentence is a hint, not proof",
    "decision": "a person's decision",
}


def quote_source(quote: Quote) -> str:
    if quote.column is None:
        return t(BASES[quote.basis])
    return t("column “{column}”", column=quote.column)


def quote_evidence(quotes: Iterable[Quote]) -> Evidence:
    """Quotes from several reports, each under the name of its own."""
    return Evidence(
        "",
        [
            (one, t("Report {report}, {source}", report=one.report, source=quote_source(one)))
            for one in quotes
        ],
    )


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
