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

    def source(quote: Quote) -> str:
        return t("Report {report}, {source}", report=quote.report, source=quote_source(quote))

    return Evidence("", [(quote, source(quote)) for quote in quotes])


def example_evidence(examples: Iterable[Example]) -> list[Evidence]:
    def source(quote: Quote) -> str:
        return t("{factor}, {source}", factor=quote.factor, source=quote_source(quote))

    return [
        Evidence(t("Report {report}", report=one.report), [(q, source(q)) for q in one.quotes])
        for one in examples
    ]
