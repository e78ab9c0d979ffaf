"""What the reports say led to what."""

from collections.abc import Iterator, Sequence

from handrail.analyses.links.figures import chain_figure, map_figure
from handrail.analyses.links.groups import ANY_LINK, FACTOR_LINK, stated_in
from handrail.analyses.links.results import FactorLink, LinkResults, WithLinks
from handrail.model.language import t
from handrail.model.wording import counted, percent, sentences
from handrail.report.cells import count_cell
from handrail.report.content import (
    Block,
    Cell,
    Evidence,
    Figure,
    Headline,
    Paragraph,
    Question,
    Row,
    Section,
    Table,
)
from handrail.report.selections import EVERY_RECORD
from handrail.study.network.stated_arcs import LEAST_REPORTS

ARROWS_DRAWN = 20
NEARLY_ALL = 0.75
LINKS_LISTED, MOST_LISTED = 10, 100


def links_section(results: WithLinks) -> Section:
    blocks = list(_blocks(results, results.links)) if results.links else []
    return Section("links", t("What the reports say led to what"), blocks)


def _blocks(results: WithLinks, links: LinkResults) -> Iterator[Block]:
    if not links.stated and not links.chained:
        return
    yield Paragraph(
        t(
            "Of {reports}, {stating:,} ({share}) say in so many words that one thing led to "
            "another, and {joining:,} say so of two factors. Such a link is the writer's "
            "judgement: better evidence of direction than two factors occurring together, and "
            "weaker than an experiment. Most writers leave most causes unsaid, so these counts "
            "are low.",
            reports=counted(results.reports.used, "report"),
            stating=links.reports,
            share=percent(links.reports / results.reports.used),
            joining=links.reports_with_factors,
        ),
        reports=[(one.title(), one.reports + EVERY_RECORD) for one in (ANY_LINK, FACTOR_LINK)],
    )
    if links.pairs:
        yield _map(links.pairs)
        yield _table(results, links.pairs)
    for report in links.chained:
        chain = links.table.chain(report)
        if not chain.arrows:
            yield Paragraph(t("Report {report} states no link.", report=report))
            continue
        yield Figure(
            t("The chain of report {report}", report=report),
            t(
                "Each arrow is a link that the report states. Under its words stand the factors "
                "that they show. To draw another report, give its id under “chain_of” in the "
                "study file."
            ),
            chain_figure(chain),
        )


def _map(pairs: Sequence[FactorLink]) -> Figure:
    commoner = [one for one in pairs if (one.count, one.effect) > (one.reverse, one.cause)]
    drawn = commoner[:ARROWS_DRAWN]
    # Of links that tie with one left out, none is the commoner.
    for left_out in commoner[ARROWS_DRAWN : ARROWS_DRAWN + 1]:
        drawn = [one for one in drawn if one.count > left_out.count] or drawn
    caption = sentences(
        t("The number on an arrow is the number of reports that state the link."),
        t("In brackets are those that state the reverse, if at least a quarter as many do.")
        if any(one.disputed for one in drawn)
        else None,
        t("The {drawn} commonest of {count:,} are drawn.", drawn=len(drawn), count=len(commoner))
        if commoner[ARROWS_DRAWN:]
        else None,
    )
    return Figure(t("The map of stated links"), caption, map_figure(drawn))


def _table(results: WithLinks, pairs: Sequence[FactorLink]) -> Table:
    arcs = set(results.network.arcs)
    refused = {(one.parent, one.child): one.reason for one in results.left_out_links}

    def why_no_arc(link: FactorLink) -> str:
        arc = link.parent, link.child
        if link.parent == link.child:
            reason = t("both are states of “{name}”", name=link.parent)
        else:
            reason = t(refused[arc]) if arc in refused else ""
        return t("No arc: {reason}.", reason=reason) if reason else ""

    rows = [
        Row(
            [
                Cell(f"{one.cause} → {one.effect}", why_no_arc(one)),
                count_cell(one.count).opening(stated_in(one.cause, one.effect)),
                count_cell(one.reverse).opening(stated_in(one.effect, one.cause)),
                Cell(t("yes") if (one.parent, one.child) in arcs else t("no")),
            ],
            evidence=_evidence(one),
        )
        for one in pairs[:MOST_LISTED]
    ]
    caption = sentences(
        t(
            "A link counts once in a report. The sentences are from reports drawn at random, and "
            "links.csv has them all. They were found by machine, so read them before you cite a "
            "count."
        ),
        t("The {drawn} commonest of {count:,} are listed.", drawn=MOST_LISTED, count=len(pairs))
        if pairs[MOST_LISTED:]
        else None,
    )
    columns = [t("Link"), t("Reports"), t("The reverse"), t("An arc of the network")]
    return Table(t("The commonest stated links"), caption, columns, rows, shown=LINKS_LISTED)


def _evidence(link: FactorLink) -> list[Evidence]:
    quotes = [(quote, t("Report {report}", report=quote.report)) for quote in link.quotes]
    return [Evidence("", quotes)] if quotes else []


def links_headlines(results: WithLinks) -> Iterator[Headline]:
    """The commonest link from a cause, since a link between two events names nothing to mend."""
    causes = {row.name for row in results.factors if row.is_cause}
    pairs = results.links.pairs if results.links else ()
    link = next((one for one in pairs if one.cause in causes and one.count > one.reverse), None)
    # Where nearly every accident is a fall, that a cause led to a fall is no news.
    subjects = {row.name for row in results.factors if (row.share or 0) > NEARLY_ALL}
    if link and link.count >= LEAST_REPORTS and link.effect not in subjects:
        yield Headline(
            question=Question.HOW,
            size=link.count / results.reports.used,
            about=frozenset([link.cause, link.effect]),
            table="links",
            reports=[("", stated_in(link.cause, link.effect))],
            evidence=_evidence(link),
            text=t(
                "{reports} say so in their own words. No link from a cause is stated more often.",
                reports=counted(link.count, "report"),
            ),
            lead=t("“{cause}” led to “{effect}”.", cause=link.cause, effect=link.effect),
        )


def links_methods(results: WithLinks) -> str | None:
    if not (results.links and results.links.stated):
        return None
    return t(
        "Rules found each cause and effect that a text joins by words such as “causing” or “due "
        "to”, unless the link is denied, supposed or recommended. A link counts for two factors if "
        "its cause holds a quote of one and its effect a quote of the other. A setting is never an "
        "effect, and is a cause only where those words show no other factor."
    )
