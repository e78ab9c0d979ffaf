"""The causation matrix, and the factors that come together."""

from collections.abc import Iterator, Mapping
from typing import Any

from handrail.model.wording import counted, in_words, percent
from handrail.report.cells import quote_source, ratio_text, share_cell
from handrail.report.content import Block, Cell, Evidence, Figure, Paragraph, Row, Section, Table
from handrail.report.matrix_figure import accident_figure, corpus_figure
from handrail.study.results import Results
from handrail.study.results.patterns import PatternFindings, RuleResult

ROWS_SHOWN = 10


def patterns_section(results: Results) -> Section:
    found, settings = results.patterns, results.method.settings["patterns"]
    blocks = [*_matrices(found, settings), *_sets(found, settings), *_rules(found, settings)]
    return Section("patterns", "Patterns", blocks)


def _matrices(found: PatternFindings, settings: Mapping[str, Any]) -> Iterator[Block]:
    graded = any(cell.bin for column in found.matrix for cell in column.cells)
    yield Figure(
        f"The causation matrix of {counted(found.accidents, 'accident')}",
        "A column per dimension and a cell per factor. The darker the cell, the more of the "
        "accidents mention it, of those where it is known."
        + (" A graded factor shows its commonest bin, unshaded." if graded else ""),
        corpus_figure(found.matrix),
    )
    why = "" if settings["matrix_of"] else " No accident has more factors than this one."
    for accident in found.accident_matrices:
        yield Figure(
            f"The causation matrix of report {accident.report}",
            f"A factor that is not mentioned may still have been there.{why}",
            accident_figure(found.matrix, accident),
        )


def _sets(found: PatternFindings, settings: Mapping[str, Any]) -> Iterator[Block]:
    least = f"{_threshold(settings['support'])} of the accidents"
    if found.unchosen:
        where = "significant rule" if settings["choose_factors"] == "rules" else "frequent set"
        yield Paragraph(
            f"These factors are in no {where}, and are left out of the network: "
            f"{in_words(list(found.unchosen), most=30)}.",
            "Choice of factors.",
        )
    if not found.sets:
        yield Paragraph(
            f"No two factors come together in {least} or more, so there are no rules. Lower "
            "“support” under “patterns” in the study file to see rarer sets."
        )
        return
    yield Table(
        "The commonest sets of factors",
        f"Each is found in at least {least}, with or without other factors. Common factors meet "
        "often by chance alone; the rules allow for that. Small figures are 95% intervals.",
        ["Factors", "Reports", "Support"],
        [
            Row([Cell(" + ".join(one.factors)), Cell(f"{one.count:,}"), share_cell(one)])
            for one in found.sets
        ],
        ROWS_SHOWN,
    )


def _rules(found: PatternFindings, settings: Mapping[str, Any]) -> Iterator[Block]:
    if not found.sets:
        return
    tally = (
        f"Of {counted(found.tests, 'possible rule')}, {found.rule_count:,} reached a support of "
        f"{_threshold(settings['support'])} and a confidence of "
        f"{_threshold(settings['confidence'])}."
    )
    if not found.rules:
        yield Paragraph(f"{tally} None was stronger than chance would explain.", "No rule stands.")
        return
    folded = f", and shorter rules explain {found.explained:,} of these" if found.explained else ""
    cut = len(found.rules) < found.significant - found.explained
    yield Paragraph(
        f"{tally} The test against chance passed {found.significant:,}{folded}. A rule says that "
        "factors are written down together, not that one causes the other: a shared cause, a "
        "shared phrase or a thorough writer does the same.",
        "Association rules.",
    )
    yield Table(
        f"The {len(found.rules)} surest rules" if cut else "The rules that stand",
        "Confidence is the share with the last factor among accidents with the first. Lift is "
        "that over the last factor's share in all accidents. Conviction is how many times "
        "as often the rule would fail if its two sides were unrelated. The q-value is the lowest "
        "false-discovery rate at which it stands. Open a row for quotes.",
        ["Rule", "Reports", "Confidence", "Lift", "Conviction", "q-value"],
        [_row(rule) for rule in found.rules],
        ROWS_SHOWN,
    )


def _row(rule: RuleResult) -> Row:
    return Row(
        [
            Cell(f"{' + '.join(rule.given)} → {rule.then}"),
            Cell(f"{rule.confidence.count:,}", f"of {rule.confidence.total:,}"),
            share_cell(rule.confidence),
            Cell(ratio_text(rule.lift)),
            Cell("∞" if rule.conviction is None else ratio_text(rule.conviction)),
            Cell("< 0.001" if rule.q_value < 0.001 else f"{rule.q_value:.3f}"),
        ],
        f"{rule.then} is in {percent(rule.confidence.share or 0)} of the accidents with "
        f"{in_words(list(rule.given))}, and in {percent(rule.baseline.share or 0)} of all.",
        [
            Evidence(
                f"Report {example.report}",
                [(quote, f"{quote.factor}, {quote_source(quote)}") for quote in example.quotes],
            )
            for example in rule.examples
        ],
    )


def _threshold(share: float) -> str:
    return f"{100 * share:g}%"


def patterns_methods(results: Results) -> str:
    found, settings = results.patterns, results.method.settings["patterns"]
    kept = "significant rules" if settings["choose_factors"] == "rules" else "frequent sets"
    return (
        f"Sets of up to {settings['max_size']} factors were counted among the accidents: "
        f"{found.set_count:,} reached a support of {_threshold(settings['support'])}. Rules with "
        f"one consequent and a confidence of at least {_threshold(settings['confidence'])} were "
        "judged by Fisher's one-sided exact test, among the accidents with no blank in their "
        "factors. The Benjamini–Hochberg procedure was applied at a false-discovery rate of "
        f"{_threshold(settings['false_discovery'])} over {counted(found.tests, 'test')}: every "
        "shorter frequent set against every other frequent factor. A rule was folded away where "
        "its further factors did not significantly raise the confidence of a shorter rule."
        + (f" Only factors in {kept} entered the network." if settings["choose_factors"] else "")
    )
