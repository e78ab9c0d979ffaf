"""The causation matrix, and the factors that come together."""

from collections.abc import Iterator, Mapping
from typing import Any

from handrail.analyses.patterns.figures import accident_figure, corpus_figure
from handrail.analyses.patterns.findings import TABLE
from handrail.analyses.patterns.results import PatternResults, RuleResult, WithPatterns
from handrail.model.language import t
from handrail.model.wording import counted, in_words, node_label, percent, sentences
from handrail.report.cells import cells_opening, count_cell, p_value_text, ratio_text, share_cell
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.evidence import example_evidence
from handrail.report.selections import MODELLED, having
from handrail.stats.differences import FEWEST_REPORTS
from handrail.study.roles.rule_tests import CONFIRMED_BELOW

ROWS_SHOWN = 10


def patterns_section(results: WithPatterns) -> Section:
    found, settings = results.patterns, results.method.settings["patterns"]
    blocks = [*_matrices(found), *_sets(found, settings), *_rules(found, settings)]
    return Section("patterns", t("Patterns"), blocks)


def _matrices(found: PatternResults) -> Iterator[Block]:
    graded = any(cell.bin for column in found.matrix for cell in column.cells)
    yield Figure(
        t("The causation matrix of {accidents}", accidents=counted(found.accidents, "accident")),
        sentences(
            t(
                "A column per dimension and a cell per factor. The darker the cell, the "
                "more of the accidents mention it, of those where it is known."
            ),
            t("A graded factor shows its commonest bin, unshaded.") if graded else "",
        ),
        corpus_figure(found.matrix),
    )
    for accident in found.accident_matrices:
        yield Figure(
            t("The causation matrix of report {report}", report=accident.report),
            t("A factor that is not mentioned may still have been there."),
            accident_figure(found.matrix, accident),
        )


def _sets(found: PatternResults, settings: Mapping[str, Any]) -> Iterator[Block]:
    least = _threshold(settings["support"])
    if found.unchosen:
        where = (
            t("significant rule") if settings["choose_factors"] == "rules" else t("frequent set")
        )
        yield Paragraph(
            t(
                "These factors are in no {where}, and are left out of the network: {names}.",
                where=where,
                names=in_words(list(found.unchosen), most=30),
            ),
            t("Choice of factors."),
        )
    if not found.sets:
        yield Paragraph(
            t(
                "No two factors come together in {least} of the accidents or more, so there are "
                "no rules. Lower “support” under “patterns” in the study file to see rarer "
                "sets.",
                least=least,
            )
        )
        return
    yield Table(
        t("The commonest sets of factors"),
        t(
            "Each is found in at least {least} of the accidents, with or without other factors. "
            "These are crude counts: common factors meet often by chance, and in long reports. "
            "The rules allow for that. Small figures are 95% intervals.",
            least=least,
        ),
        [t("Factors"), t("Reports"), t("Support")],
        [
            Row(
                [
                    Cell(" + ".join(map(node_label, one.factors))),
                    count_cell(one.count),
                    share_cell(one),
                ],
                reports=having(*one.factors),
            )
            for one in found.sets
        ],
        ROWS_SHOWN,
    )


def _rules(found: PatternResults, settings: Mapping[str, Any]) -> Iterator[Block]:
    if not found.sets:
        return
    tally = t(
        "Of {rules}, {rule_count:,} reached a support of {support} and a confidence of "
        "{confidence}.",
        rules=counted(found.tests, "possible rule"),
        rule_count=found.rule_count,
        support=_threshold(settings["support"]),
        confidence=_threshold(settings["confidence"]),
    )
    chance = found.allowed_for.in_words(t("chance"))
    if not found.rules:
        yield Paragraph(
            sentences(
                tally, t("None is clearly stronger than {chance} would explain.", chance=chance)
            ),
            t("No rule stands."),
        )
        return
    passed = t(
        "The test against {chance} passed {significant:,}, and {explained:,} of these added "
        "nothing clear to a shorter rule."
        if found.explained
        else "The test against {chance} passed {significant:,}.",
        significant=found.significant,
        explained=found.explained,
        chance=chance,
    )
    cut = len(found.rules) < found.significant - found.explained
    yield Paragraph(
        sentences(
            tally,
            passed,
            t(
                "A rule says that factors are written down together, not that one causes the "
                "other: a shared cause or a shared phrase does the same. So a rule can stand "
                "where the network has no arc."
            ),
        ),
        t("Association rules."),
    )
    held = found.allowed_for.in_words()
    adjusted = t(
        "Adjusted lift is the rule's count over the count that is predicted from {held} alone.",
        held=held,
    )
    yield Table(
        t("The {count} surest rules", count=len(found.rules)) if cut else t("The rules that stand"),
        sentences(
            t(
                "Confidence is the share with the last factor among accidents with the first. "
                "Crude lift is that over the last factor's share in all accidents. Conviction, "
                "crude too, is how many times as often the rule would fail if its two sides were "
                "unrelated."
            ),
            adjusted if held else "",
            t(
                "The q-value is the lowest false-discovery rate at which the rule stands. Each "
                "row has quotes."
            ),
        ),
        [
            t("Rule"),
            t("Reports"),
            t("Confidence"),
            t("Conviction"),
            t("Crude lift"),
            *([t("Adjusted lift")] if held else []),
            t("q-value"),
        ],
        [_row(rule, bool(held)) for rule in found.rules],
        ROWS_SHOWN,
        anchor=TABLE,
    )


def _row(rule: RuleResult, adjusted: bool) -> Row:
    reports = having(*rule.given, rule.then)
    return Row(
        [
            Cell(f"{' + '.join(rule.given)} → {rule.then}"),
            *cells_opening(
                reports,
                count_cell(rule.confidence.count, t("of {total:,}", total=rule.confidence.total)),
                share_cell(rule.confidence),
            ),
            Cell("∞" if rule.conviction is None else ratio_text(rule.conviction)),
            Cell(ratio_text(rule.lift)),
            *([Cell(ratio_text(rule.adjusted_lift))] if adjusted else []),
            Cell(p_value_text(rule.q_value)),
        ],
        t(
            "{then} is in {share} of the accidents with {names}, and in {baseline} of all.",
            then=rule.then,
            share=percent(rule.confidence.share or 0),
            names=in_words(list(rule.given)),
            baseline=percent(rule.baseline.share or 0),
        ),
        example_evidence(rule.examples),
        reports + MODELLED,
    )


def _threshold(share: float) -> str:
    return f"{100 * share:g}%"


def patterns_methods(results: WithPatterns) -> str:
    found, settings = results.patterns, results.method.settings["patterns"]
    kept = t("significant rules") if settings["choose_factors"] == "rules" else t("frequent sets")
    return sentences(
        t(
            "Sets of up to {max_size} factors were counted among the accidents: {set_count:,} "
            "reached a support of {support}. Rules with one consequent and a confidence of at "
            "least {confidence} were tested among the accidents with no blank in their factors, "
            "against {chance}. The p-value is the larger of those of Fisher's exact test and of "
            "a logistic score test, both two-sided. Only an excess in at least {fewest} reports "
            "counts, and only if it also has p ≤ {confirmed} with the rule's first factors in the "
            "count of those found. The Benjamini–Hochberg procedure was applied at a "
            "false-discovery rate of {false_discovery} over {tests} (every shorter frequent set "
            "against every other frequent factor), to pairs and to longer rules apart. A longer "
            "rule was folded away unless each of its factors passed the same test among the "
            "accidents with the others.",
            chance=found.allowed_for.in_words(t("chance")),
            fewest=FEWEST_REPORTS,
            confirmed=CONFIRMED_BELOW,
            max_size=found.max_size,
            set_count=found.set_count,
            support=_threshold(settings["support"]),
            confidence=_threshold(settings["confidence"]),
            false_discovery=_threshold(settings["false_discovery"]),
            tests=counted(found.tests, "test"),
        ),
        t(
            "Sets and rules are shown only if they hold a cause, and nothing that goes together by "
            "definition. A rule reads from settings to causes, and from causes to events."
        )
        if any(row.kind in ("setting", "event") for row in results.factors)
        else "",
        (
            t("Only factors in {kept} entered the network.", kept=kept)
            if settings["choose_factors"]
            else ""
        ),
    )
