"""What the network offers to page one."""

from collections.abc import Iterator

from handrail.analyses.network.results import WithNetwork
from handrail.analyses.network.section import ARCS_TABLE
from handrail.model.language import t
from handrail.report.cells import share_text
from handrail.report.content import Headline, Question
from handrail.report.evidence import example_evidence
from handrail.report.selections import on_arc

MOST_OFFERED = 3


def network_headlines(results: WithNetwork) -> Iterator[Headline]:
    for pair in results.linked_pairs[:MOST_OFFERED]:
        inside, outside = pair.with_first, pair.without_first
        yield Headline(
            question=Question.HOW,
            lead=t(
                "“{second}” is found in {inside} of the reports with “{first}”, and in {outside} "
                "of the others.",
                first=pair.first,
                second=pair.second,
                inside=share_text(inside),
                outside=share_text(outside),
            ),
            text=t(
                "That is {both:,} of {with_first:,} reports, against {alone:,} of {others:,}.",
                both=inside.count,
                with_first=inside.total,
                alone=outside.count,
                others=outside.total,
            ),
            size=inside.count / (inside.total + outside.total),
            about=frozenset((pair.first, pair.second)),
            table=ARCS_TABLE,
            reports=[("", on_arc(pair.first, pair.second))],
            evidence=example_evidence(pair.examples),
            caution=t("That they go together does not show that one causes the other."),
        )
