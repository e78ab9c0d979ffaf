"""The report of a panel study."""

from collections.abc import Iterator

from handrail.analyses.corpus.section import reading_notes
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import counted, in_words, percent, quoted, sentences
from handrail.panel.figures import calibration_chart, two_periods
from handrail.panel.results import FEW_SITES, BackTest, PanelFindings
from handrail.report.cells import (
    NONE,
    interval_text,
    number_cell,
    share_cell,
    share_text,
    span_text,
)
from handrail.report.content import (
    Block,
    Caution,
    Cell,
    Figure,
    Paragraph,
    Points,
    Report,
    Row,
    Section,
    Table,
)
from handrail.stats.shares import Estimate
from handrail.study.variables import state_label

HEADINGS = {
    "site-size": "Size confounds everything",
    "gaps": "Some periods are missing",
    "few-sites": "There are few sites",
    "no-back-test": "The forecasts are untested",
}
LISTED_SITES, SHOWN_SITES = 50, 10


def compose_panel(results: PanelFindings) -> Report:
    cautions = [Caution(f.code, t(HEADINGS[f.code]), f.message, f.remedy) for f in results.audit]
    sections = [
        Section("findings", t("Main findings"), [Points(list(panel_findings(results)))]),
        Section("network", t("The learned network"), list(_network(results))),
        Section("back-test", t("How good the forecasts were"), list(_back_test(results))),
        Section(
            "sites", t("Sites most at risk in {period}", period=_next(results)), [_sites(results)]
        ),
        Section("audit", t("What could mislead"), cautions),
        Section("methods", t("Methods"), list(_methods(results))),
    ]
    kept = [section for section in sections if section.blocks]
    return Report(results.title, panel_scope(results), results.note, kept)


def panel_scope(results: PanelFindings) -> str:
    span = results.panel
    rows = counted(results.reports.used, span.unit)
    return t(
        "{rows} at {sites}, {first} to {last}",
        rows=rows,
        sites=counted(span.sites, "site"),
        first=span.first,
        last=span.last,
    )


def panel_findings(results: PanelFindings) -> Iterator[Paragraph]:
    unit, outcome, lasting = results.panel.unit, results.outcome, results.persistence[0]
    name = quoted([outcome.name])
    text = t("The 95% interval is {interval}.", interval=interval_text(outcome.interval))
    after = t(
        "The share is {after_it} after a {unit} with it and {otherwise} after one without.",
        after_it=share_text(lasting.after_it),
        unit=t(unit),
        otherwise=share_text(lasting.otherwise),
    )
    lead = t(
        "{outcome} of {unit}s had {name}.",
        outcome=share_text(outcome),
        unit=t(unit),
        name=name,
    )
    comparable = lasting.after_it.total and lasting.otherwise.total
    yield Paragraph(sentences(text, after if comparable else None), lead)
    if levels := results.hidden_states:
        low, high = (percent(level.factors[outcome.name]) for level in (levels[0], levels[-1]))
        text = t(
            "The chance of {name} in a {unit} is {low} at the lowest level and {high} at "
            "the highest, which holds {share} of {unit}s.",
            name=name,
            unit=t(unit),
            low=low,
            high=high,
            share=percent(levels[-1].share),
        )
        lead = t("The network sorts sites into {count} hidden levels.", count=len(levels))
        yield Paragraph(text, lead)
    if results.back_test:
        yield _verdict(results.back_test)
    risks = [one.risk for one in results.next_period]
    text = t(
        "The forecasts for the {sites} with a row in {last} run from {low} to {high}.",
        sites=counted(len(risks), "site"),
        last=results.panel.last,
        low=percent(risks[-1]),
        high=percent(risks[0]),
    )
    lead = t(
        "Expect {name} at about {count:,.0f} of the sites in {period}.",
        name=name,
        count=sum(risks),
        period=_next(results),
    )
    yield Paragraph(text, lead)
    yield Paragraph(
        t("A large site has more accidents than a small one that is run as safely."),
        t("These are forecasts, not ratings of safety."),
    )


def _next(results: PanelFindings) -> str:
    span = results.panel
    return t("period {number}", number=span.next) if span.unit == "period" else span.next


def _verdict(tested: BackTest) -> Paragraph:
    own, *rules = tested.forecasters
    unbeaten = [t(one.name) for one in rules if not (one.excess and one.excess.interval[0] > 0)]
    if tested.sites < FEW_SITES:
        lead = t("There are too few sites to say whether the network beats simple rules.")
    elif unbeaten:
        lead = t("The network was not clearly better than {others}.", others=quoted(unbeaten))
    else:
        lead = t("The network forecast better than all three simple rules.")
    scores = in_words(
        [t("{value:.4f} for “{name}”", value=one.brier.value, name=t(one.name)) for one in rules]
    )
    return Paragraph(
        t(
            "Over {forecasts} of periods that it had not learned from, its Brier score "
            "(lower is better) was {value:.4f}, against {scores}.",
            forecasts=counted(tested.forecasts, "forecast"),
            value=own.brier.value,
            scores=scores,
        ),
        lead,
    )


def _network(results: PanelFindings) -> Iterator[Block]:
    unit = results.panel.unit
    yield Figure(
        t("From one {unit} to the next", unit=t(unit)),
        t(
            "Orange arcs come from the {unit} before; the others lie within a {unit}. An "
            "arc shows what helps to predict, and within a period the data often leave "
            "its direction open.",
            unit=t(unit),
        ),
        two_periods(results),
    )
    yield Table(
        t("What lasts"),
        t(
            "Shares of all {unit}s, with 95% intervals. The last two columns count only "
            "{unit}s that directly follow another at the same site.",
            unit=t(unit),
        ),
        [
            t("Factor"),
            t("Share"),
            t("After a {unit} with it", unit=t(unit)),
            t("After one without"),
        ],
        [
            Row([Cell(one.name), *map(share_cell, (share, one.after_it, one.otherwise))])
            for share, one in zip(
                (results.outcome, *results.factors), results.persistence, strict=True
            )
        ],
    )
    if results.hidden_states:
        yield from _hidden_levels(results)


def _hidden_levels(results: PanelFindings) -> Iterator[Block]:
    unit, levels = results.panel.unit, results.hidden_states
    yield Paragraph(
        t(
            "No column records it. It sums up what a site's past says about its future, "
            "and its levels are numbered by the chance of {outcome}.",
            outcome=quoted([results.outcome.name]),
        ),
        t("The hidden state."),
    )
    names = [state_label(level.name).capitalize() for level in levels]
    yield Points(
        [
            Paragraph(
                t(
                    "It holds {share} of {unit}s, and {with_outcome} of those have {outcome}. In "
                    "the next {unit} a site stays here with chance {staying}.",
                    share=percent(level.share),
                    unit=t(unit),
                    with_outcome=percent(level.factors[results.outcome.name]),
                    outcome=quoted([results.outcome.name]),
                    staying=percent(level.moves[at]),
                ),
                t("{lead}.", lead=names[at]),
            )
            for at, level in enumerate(levels)
        ]
    )
    yield Table(
        t("What each level looks like"),
        t("The share of its {unit}s with each factor, in the learning periods.", unit=t(unit)),
        [t("Factor"), *names],
        [
            Row([Cell(name), *(Cell(_chance(level.factors[name])) for level in levels)])
            for name in levels[0].factors
        ],
    )
    yield Table(
        t("Moves between levels"),
        t("The chance of each level in the next {unit}.", unit=t(unit)),
        [t("From"), *names],
        [
            Row([Cell(name), *(Cell(_chance(move)) for move in level.moves)])
            for name, level in zip(names, levels, strict=True)
        ],
    )


def _chance(chance: float) -> str:
    return t("under 0.1%") if chance < 0.001 else percent(chance)


def _score(estimate: Estimate | None) -> Cell:
    if estimate is None:
        return Cell(NONE)
    return number_cell(estimate.value, 4, span_text(*(f"{end:.4f}" for end in estimate.interval)))


def _back_test(results: PanelFindings) -> Iterator[Block]:
    if (tested := results.back_test) is None:
        return
    unit = results.panel.unit
    yield Paragraph(
        t(
            "The network learned from {first} to {learned_until}. Each later {unit} was "
            "then forecast from the site's earlier rows alone. Left unscored: {rows} "
            "whose site had no earlier outcome.",
            first=results.panel.first,
            learned_until=results.panel.learned_until,
            unit=t(unit),
            rows=counted(tested.without_history, "row"),
        )
    )
    yield Table(
        t("The network and three simple rules"),
        t(
            "The Brier score is the mean squared error of the forecasts. Where the last "
            "column's 95% interval lies above 0, the network did clearly better. The "
            "weighted average gives the newest {unit} a weight of {weight:g}, the best in"
            " the learning periods.",
            unit=t(unit),
            weight=tested.weight,
        ),
        [t("Forecast by"), t("Brier score"), t("Worse than the network by")],
        [
            Row([Cell(t(one.name).capitalize()), _score(one.brier), _score(one.excess)])
            for one in tested.forecasters
        ],
    )
    yield Figure(
        t("Calibration"),
        t(
            "Each dot is a group of like forecasts, with a 95% interval. On the diagonal,"
            " the outcome came as often as forecast; below it, less often."
        ),
        calibration_chart(tested),
    )


def _sites(results: PanelFindings) -> Table:
    listed = results.next_period[:LISTED_SITES]
    return Table(
        t("The chance of {outcome}", outcome=quoted([results.outcome.name])),
        t(
            "The highest {count} of the sites with a row in {last}. Sites with like "
            "histories get like forecasts, so the order among them says little. "
            "results.json lists all.",
            count=len(listed),
            last=results.panel.last,
        ),
        [t("Site"), t("Forecast")],
        [Row([Cell(one.site), Cell(percent(one.risk, 1))]) for one in listed],
        shown=SHOWN_SITES,
    )


def _methods(results: PanelFindings) -> Iterator[Block]:
    method, reports = results.method, results.reports
    yield Paragraph(
        sentences(
            t(
                "Of {rows} in {inputs}, {used:,} were used.",
                rows=counted(reports.read, "row"),
                inputs=in_words(list(method.inputs)),
                used=reports.used,
            ),
            *(
                t("Left out {count:,}: {reason}.", count=left.count, reason=retold(left.reason))
                for left in reports.skipped
            ),
            reading_notes(reports.notes),
            t(
                "The outcome holds where {definition}.",
                definition=retold(results.outcome.definition),
            ),
        ),
        t("Data."),
    )
    hidden = t(
        "The hidden state was learned first, from several random starts, and further "
        "arcs were searched for given one draw of it."
    )
    yield Paragraph(
        sentences(
            t(
                "Arcs were found by tabu search with the {score} score on pairs of "
                "consecutive periods up to {learned_until}, and tables by "
                "expectation-maximisation over each site's sequence.",
                score=method.settings["structure"]["score"].upper(),
                learned_until=results.panel.learned_until,
            ),
            hidden if results.hidden_states else "",
            t("All forecasts use this network."),
        ),
        t("Network."),
    )
    yield Paragraph(
        t(
            "Intervals come from {resamples:,} resamples of whole sites, with the network"
            " held fixed. They leave out changes that strike all sites at once. This is "
            "handrail {version} with seed {seed}.",
            resamples=method.settings["resamples"],
            version=method.version,
            seed=method.settings["seed"],
        ),
        t("Uncertainty."),
    )
