"""The main finding on the network."""

from collections.abc import Iterator

from handrail.analyses.hierarchy.results import WithHierarchy
from handrail.model.language import t
from handrail.model.wording import quoted
from handrail.report.cells import share_text
from handrail.report.content import Paragraph

CLEAR_LINK = 0.001


def network_findings(results: WithHierarchy) -> Iterator[Paragraph]:
    factors = {row.factor for row in results.factors}
    steady = [
        arc
        for arc in results.arcs
        if (p_value := arc.dependence.p_value) is not None
        and p_value < CLEAR_LINK
        and arc.child in factors
        # A link that shows only with other parents held is not one that these shares can tell.
        and arc.child_share_with
        and arc.child_share_without
        and arc.child_share_with.interval[0] > arc.child_share_without.interval[1]
    ]
    arc = max(steady, key=lambda arc: arc.excess, default=None)
    if arc and arc.excess > 0 and arc.child_share_with and arc.child_share_without:
        yield Paragraph(
            t(
                "The second is mentioned in {with_it} of the reports that mention the first, "
                "and in {without} of the others.",
                with_it=share_text(arc.child_share_with),
                without=share_text(arc.child_share_without),
            ),
            lead=t(
                "{names} go together.",
                names=quoted([results.label(end) for end in (arc.parent, arc.child)]),
            ),
        )
