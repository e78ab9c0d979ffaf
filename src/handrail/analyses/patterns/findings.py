"""The causes that come together often enough for page one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from handrail.analyses.patterns.results import WithPatterns
from handrail.model.language import t
from handrail.model.wording import counted, percent, quoted, sentences
from handrail.report.content import Headline, Question
from handrail.report.evidence import example_evidence
from handrail.report.selections import having, lacking
from handrail.study.coding.quotes import Example
from handrail.study.roles.allowed_for import AllowedFor

TABLE = "rules"
LEAST_SHARE, LEAST_REPORTS, LEAST_LIFT, MOST_HEADLINES = 0.05, 10, 1.15, 2
# Thoroughness is measured with error, and what is left of it lets a few weak rules pass.
HIGHEST_Q = 0.0005


@dataclass(frozen=True)
class Combination:
    """A rule or a scenario that has passed its test."""

    factors: Sequence[str]
    labels: Sequence[str]
    count: int
    accidents: int
    lift: float
    q_value: float
    examples: Sequence[Example]
    without: Sequence[str] = ()
    """The factors that a scenario does not have."""

    @property
    def worthwhile(self) -> bool:
        common = self.count >= max(LEAST_REPORTS, LEAST_SHARE * self.accidents)
        return common and self.lift >= LEAST_LIFT and self.q_value <= HIGHEST_Q


def combination_headlines(
    combinations: Sequence[Combination], allowed_for: AllowedFor, table: str, note: str = ""
) -> Iterator[Headline]:
    """Those with the most accidents beyond the expected. A rule and its converse count once."""
    worthwhile: dict[frozenset[str], Combination] = {}
    for one in sorted(combinations, key=lambda one: one.count / one.lift - one.count):
        if one.worthwhile:
            worthwhile.setdefault(frozenset(one.factors), one)
    for about, one in [*worthwhile.items()][:MOST_HEADLINES]:
        counts = t(
            "That is {count:,} of {accidents}, where {chance} would explain about {expected:,.0f}.",
            count=one.count,
            accidents=counted(one.accidents, "accident"),
            chance=allowed_for.in_words(t("chance")),
            expected=one.count / one.lift,
        )
        yield Headline(
            question=Question.HOW,
            lead=t(
                "{names} tend to come together, and do so in {share} of the accidents.",
                names=quoted(one.labels, most=12),
                share=percent(one.count / one.accidents),
            ),
            text=sentences(counts, note),
            size=one.count / one.accidents,
            about=about,
            table=table,
            reports=[("", having(*one.labels) + lacking(*one.without))],
            evidence=example_evidence(one.examples),
        )


def rule_headlines(results: WithPatterns) -> Iterator[Headline]:
    """Of causes alone: a rule on a setting or an event mostly retells the accident."""
    found = results.patterns
    causes = {
        row.name: row.state if row.one_of else row.factor for row in results.factors if row.is_cause
    }
    combinations = [
        Combination(
            [causes[label] for label in labels],
            labels,
            rule.confidence.count,
            found.accidents,
            rule.adjusted_lift,
            rule.q_value,
            rule.examples,
        )
        for rule in found.rules
        if all(label in causes for label in (*rule.given, rule.then))
        for labels in [(*rule.given, rule.then)]
    ]
    return combination_headlines(combinations, found.allowed_for, TABLE)
