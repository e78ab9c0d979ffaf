"""The report of a panel study."""

from collections.abc import Iterator

from handrail.analysis.shares import Estimate
from handrail.model.wording import counted, in_words, percent, quoted
from handrail.report.cells import NONE, interval_text, share_cell, share_text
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
from handrail.report.panel_charts import calibration_chart, two_periods
from handrail.study.panel.results import FEW_SITES, BackTest, PanelResults

HEADINGS = {
    "site-size": "Size confounds everything",
    "gaps": "Some periods are missing",
    "few-sites": "There are few sites",
    "no-back-test": "The forecasts are untested",
}
LISTED_SITES, SHOWN_SITES = 50, 10


def compose_panel(results: PanelResults) -> Report:
    cautions = [Caution(f.code, HEADINGS[f.code], f.message, f.remedy) for f in results.audit]
    sections = [
        Section("findings", "Main findings", [Points(panel_findings(results))]),
        Section("network", "The learned network", list(_network(results))),
        Section("back-test", "How good the forecasts were", list(_back_test(results))),
        Section("sites", f"Sites most at risk in {_next(results)}", [_sites(results)]),
        Section("audit", "What could mislead", cautions),
        Section("methods", "Methods", list(_methods(results))),
    ]
    kept = [section for section in sections if section.blocks]
    return Report(results.title, panel_scope(results), results.note, kept)


def panel_scope(results: PanelResults) -> str:
    span = results.panel
    rows = counted(results.reports.used, span.unit)
    return f"{rows} at {counted(span.sites, 'site')}, {span.first} to {span.last}"


def panel_findings(results: PanelResults) -> list[Paragraph]:
    unit, outcome, lasting = results.panel.unit, results.outcome, results.persistence[0]
    name = quoted([outcome.name])
    text = f"The 95% interval is {interval_text(outcome.interval)}."
    if lasting.after_it.total and lasting.otherwise.total:
        text += (
            f" The share is {share_text(lasting.after_it)} after a {unit} with it and "
            f"{share_text(lasting.otherwise)} after one without."
        )
    found = [Paragraph(text, f"{share_text(outcome)} of {unit}s had {name}.")]
    if levels := results.hidden_states:
        low, high = (percent(level.factors[outcome.name]) for level in (levels[0], levels[-1]))
        text = (
            f"The chance of {name} in a {unit} is {low} at the lowest level and {high} at the "
            f"highest, which holds {percent(levels[-1].share)} of {unit}s."
        )
        found.append(Paragraph(text, f"The network sorts sites into {len(levels)} hidden levels."))
    if results.back_test:
        found.append(_verdict(results.back_test))
    risks = [one.risk for one in results.next_period]
    text = (
        f"The forecasts for the {counted(len(risks), 'site')} with a row in {results.panel.last} "
        f"run from {percent(risks[-1])} to {percent(risks[0])}."
    )
    return [
        *found,
        Paragraph(
            text, f"Expect {name} at about {sum(risks):,.0f} of the sites in {_next(results)}."
        ),
        Paragraph(
            "A large site has more accidents than a small one that is run as safely.",
            "These are forecasts, not ratings of safety.",
        ),
    ]


def _next(results: PanelResults) -> str:
    return f"{'period ' if results.panel.unit == 'period' else ''}{results.panel.next}"


def _verdict(tested: BackTest) -> Paragraph:
    own, *rules = tested.forecasters
    beaten = [one.name for one in rules if one.excess and one.excess.interval[0] > 0]
    if tested.sites < FEW_SITES:
        lead = "There are too few sites to say whether the network beats simple rules."
    elif others := [one.name for one in rules if one.name not in beaten]:
        lead = f"The network was not clearly better than {quoted(others)}."
    else:
        lead = "The network forecast better than all three simple rules."
    scores = in_words([f"{one.brier.value:.4f} for “{one.name}”" for one in rules])
    return Paragraph(
        f"Over {counted(tested.forecasts, 'forecast')} of periods that it had not learned from, "
        f"its Brier score (lower is better) was {own.brier.value:.4f}, against {scores}.",
        lead,
    )


def _network(results: PanelResults) -> Iterator[Block]:
    unit, levels = results.panel.unit, results.hidden_states
    yield Figure(
        f"From one {unit} to the next",
        f"Orange arcs come from the {unit} before; the others lie within a {unit}. An arc shows "
        "what helps to predict, and within a period the data often leave its direction open.",
        two_periods(results),
    )
    yield Table(
        "What lasts",
        f"Shares of all {unit}s, with 95% intervals. The last two columns count only {unit}s that "
        "directly follow another at the same site.",
        ["Factor", "Share", f"After a {unit} with it", "After one without"],
        [
            Row([Cell(one.name), *map(share_cell, (share, one.after_it, one.otherwise))])
            for share, one in zip(
                (results.outcome, *results.factors), results.persistence, strict=True
            )
        ],
    )
    if not levels:
        return
    yield Paragraph(
        "No column records it. It sums up what a site's past says about its future, and its "
        f"levels are numbered by the chance of {quoted([results.outcome.name])}.",
        "The hidden state.",
    )
    yield Points(
        [
            Paragraph(
                f"It holds {percent(level.share)} of {unit}s, and "
                f"{percent(level.factors[results.outcome.name])} of those have "
                f"{quoted([results.outcome.name])}. In the next {unit} a site stays here with "
                f"chance {percent(level.moves[at])}.",
                f"{level.name.capitalize()}.",
            )
            for at, level in enumerate(levels)
        ]
    )
    names = [level.name.capitalize() for level in levels]
    yield Table(
        "What each level looks like",
        f"The share of its {unit}s with each factor, in the learning periods.",
        ["Factor", *names],
        [
            Row([Cell(name), *(Cell(_chance(level.factors[name])) for level in levels)])
            for name in levels[0].factors
        ],
    )
    yield Table(
        "Moves between levels",
        f"The chance of each level in the next {unit}.",
        ["From", *names],
        [
            Row([Cell(name), *(Cell(_chance(move)) for move in level.moves)])
            for name, level in zip(names, levels, strict=True)
        ],
    )


def _chance(chance: float) -> str:
    return "under 0.1%" if chance < 0.001 else percent(chance)


def _score(estimate: Estimate | None) -> Cell:
    if estimate is None:
        return Cell(NONE)
    return Cell(f"{estimate.value:.4f}", " to ".join(f"{end:.4f}" for end in estimate.interval))


def _back_test(results: PanelResults) -> Iterator[Block]:
    if (tested := results.back_test) is None:
        return
    unit = results.panel.unit
    yield Paragraph(
        f"The network learned from {results.panel.first} to {results.panel.learned_until}. Each "
        f"later {unit} was then forecast from the site's earlier rows alone. Left unscored: "
        f"{counted(tested.without_history, 'row')} whose site had no earlier outcome."
    )
    yield Table(
        "The network and three simple rules",
        "The Brier score is the mean squared error of the forecasts. Where the last column's 95% "
        "interval lies above 0, the network did clearly better. The weighted average gives the "
        f"newest {unit} a weight of {tested.weight:g}, the best in the learning periods.",
        ["Forecast by", "Brier score", "Worse than the network by"],
        [
            Row([Cell(one.name.capitalize()), _score(one.brier), _score(one.excess)])
            for one in tested.forecasters
        ],
    )
    yield Figure(
        "Calibration",
        "Each dot is a group of like forecasts, with a 95% interval. On the diagonal, the outcome "
        "came as often as forecast; below it, less often.",
        calibration_chart(tested),
    )


def _sites(results: PanelResults) -> Table:
    listed = results.next_period[:LISTED_SITES]
    return Table(
        f"The chance of {quoted([results.outcome.name])}",
        f"The highest {len(listed)} of the sites with a row in {results.panel.last}. Sites with "
        "like histories get like forecasts, so the order among them says little. results.json "
        "lists all.",
        ["Site", "Forecast"],
        [Row([Cell(one.site), Cell(percent(one.risk, 1))]) for one in listed],
        shown=SHOWN_SITES,
    )


def _methods(results: PanelResults) -> Iterator[Block]:
    method, reports = results.method, results.reports
    yield Paragraph(
        " ".join(
            [
                f"Of {counted(reports.read, 'row')} in {in_words(list(method.inputs))}, "
                f"{reports.used:,} were used.",
                *(f"Left out {left.count:,}: {left.reason}." for left in reports.skipped),
                *reports.notes,
                f"The outcome holds where {results.outcome.definition}.",
            ]
        ),
        "Data.",
    )
    hidden = (
        " The hidden state was learned first, from several random starts, and further arcs were "
        "searched for given one draw of it."
    )
    yield Paragraph(
        f"Arcs were found by tabu search with the {method.settings['structure']['score'].upper()} "
        f"score on pairs of consecutive periods up to {results.panel.learned_until}, and tables "
        "by expectation-maximisation over each site's sequence."
        f"{hidden if results.hidden_states else ''} All forecasts use this network.",
        "Network.",
    )
    yield Paragraph(
        f"Intervals come from {method.settings['resamples']:,} resamples of whole sites, with the "
        "network held fixed. They leave out changes that strike all sites at once. This is "
        f"handrail {method.version} with seed {method.settings['seed']}.",
        "Uncertainty.",
    )
