"""The headline on the hierarchy."""

from collections.abc import Iterator

from handrail.analyses.hierarchy.results import WithHierarchy
from handrail.model.language import t
from handrail.model.wording import percent, sentences
from handrail.report.cells import rank_stability_text
from handrail.report.content import Headline, Question
from handrail.report.selections import EVERY_RECORD, MODELLED, having


def hierarchy_headlines(results: WithHierarchy) -> Iterator[Headline]:
    if results.hierarchy is None:
        return
    diagnosis = results.hierarchy.diagnosis
    first = next(one for one in diagnosis.variations if one.node not in results.upper)
    # A node whose bad state is "yes" is said to happen, and any other to fail.
    top_happens, factor_happens = (
        results.network.node(name).bad_state == "yes" for name in (diagnosis.top, first.node)
    )
    moves = t(
        "Its share goes from {before} to {after} (RoV {rov:.3f})."
        if factor_happens
        else "Its own failure goes from {before} to {after} (RoV {rov:.3f}).",
        before=percent(1 - first.prior),
        after=percent(1 - first.posterior),
        rov=first.rov.value,
    )
    chain = t("The cause chain is {chain}.", chain=" → ".join(diagnosis.chain))
    lead = t(
        "If “{top}” happens, the factor that moves most is “{name}”."
        if top_happens
        else "If “{top}” fails, the factor that moves most is “{name}”.",
        top=diagnosis.top,
        name=first.node,
    )
    text = sentences(moves, rank_stability_text(first.top_three), chain)
    told = [(first.node, having(first.node) + EVERY_RECORD + MODELLED)]
    yield Headline(
        question=Question.HOW, lead=lead, text=text, size=1, table="hierarchy", reports=told
    )
