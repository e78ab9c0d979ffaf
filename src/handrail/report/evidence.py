"""Quotes, each with where it is from."""

from collections.abc import Iterable

from handrail.model.language import t
from handrail.report.content import Evidence
from handrail.study.coding.quote_file import RULED_OUT, Quote
from handrail.study.coding.quotes import Example
from handrail.study.variables import BY_DEFINITION

BASES = {
    "cue": "text",
    "quantity": "text",
    "language model": "text, found by the language model",
    "inferred": "inferred: this sentence is a hint, not proof",
    BY_DEFINITION: "inferred from the definition: this sentence is a hint, not proof",
    "decision": "a person's decision",
    RULED_OUT: "text",
}
LEVEL_NAMES = {
    "direct": "Direct cause",
    "contributing": "Contributing cause",
    "indirect": "Indirect cause",
    "root": "Root cause",
    "stated": "Cause of no stated level",
}
ACTOR_NAMES = {
    "regulator": "Regulator",
    "parent or contractor": "Parent or contractor",
    "firm": "Firm",
    "supervisor": "Supervisor",
    "crew": "Crew",
}


def level_name(level: str | None) -> str:
    return t(LEVEL_NAMES[level]) if level else ""


def actor_name(actor: str | None) -> str:
    return t(ACTOR_NAMES[actor]) if actor else ""


def quote_source(quote: Quote) -> str:
    source = (
        t(BASES[quote.basis])
        if quote.column is None
        else t("column “{column}”", column=quote.column)
    )
    if quote.section:
        source = t("{source} under “{section}”", source=source, section=quote.section)
    blamed = t("Fault of: {actor}", actor=actor_name(quote.actor)) if quote.actor else ""
    denies = t("Rules the factor out") if quote.basis == RULED_OUT else ""
    return " · ".join(filter(None, [source, denies, level_name(quote.level), blamed]))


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
