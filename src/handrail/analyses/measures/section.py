"""What to buy with the budget, and what to inspect next."""

from collections.abc import Container, Iterator

from handrail.analyses.measures.confidence import (
    CLEAR,
    coding_methods,
    coding_paragraphs,
    confidence,
    factor_to_check,
    wins,
)
from handrail.analyses.measures.figures import budget_curve
from handrail.analyses.measures.results import InspectionResults, MeasureResults, WithMeasures
from handrail.model.language import t
from handrail.model.wording import in_words, node_label, percent, quoted, sentences
from handrail.report.cells import estimate_cell, interval_text
from handrail.report.content import (
    Block,
    Cell,
    Figure,
    Headline,
    Paragraph,
    Question,
    Row,
    Section,
    Table,
)
from handrail.report.selections import MODELLED, Selection, having, having_any
from handrail.stats.measures import MOST_EXACT, Appraisal, MeasurePlan, best_within

SHOWN = 8
MOST_STEPS = 200
ALONE = "measures-alone"
COUNTED = ("accidents", "outcomes")


def measures_section(results: WithMeasures) -> Section:
    blocks = list(_measure_blocks(results.measures)) if results.measures else []
    blocks += _inspection_blocks(results.inspection) if results.inspection else []
    heading = t("Which measures to take") if results.measures else t("What to inspect next")
    return Section("measures", heading, blocks)


def measures_headlines(results: WithMeasures) -> list[Headline]:
    if (found := results.measures) is None:
        return []
    plan = found.plan
    if not plan.best.measures:
        lead = advice(found, plan.budget).lead
        return [
            Headline(question=Question.FIRST, lead=lead, text="", size=0, table=ALONE, claim=False)
        ]
    lead = t(
        "The best plan is {names}, with a confidence of {share}."
        if plan.stays_best >= CLEAR
        else "The leading plan is {names}, but the confidence that it is the best is only {share}.",
        names=_names(plan.best.measures),
        share=confidence(plan),
    )
    taken = (one.measure for one in plan.measures if one.measure.name in plan.best.measures)
    touched = t("To touch an accident is to remove one of its factors, which may not prevent it.")
    return [
        Headline(
            question=Question.FIRST,
            lead=lead,
            text=_cost_and_gain(found, plan.budget),
            size=min(plan.best.benefit / plan.baseline, 1),
            about=frozenset(name for one in taken for name in one.removes),
            reports=[("", _aimed_at(plan, plan.best.measures))],
            table=ALONE,
            caution=sentences(
                touched if found.objective in COUNTED else _meaning(found), factor_to_check(found)
            ),
        )
    ]


def _money(amount: float, found: MeasureResults) -> str:
    return f"{amount:,.12g} {found.currency}".strip()


def _cost_title(found: MeasureResults) -> str:
    return t("Cost ({currency})", currency=found.currency) if found.currency else t("Cost")


def _names(names: tuple[str, ...]) -> str:
    return quoted(names, len(names))


def _titles(found: MeasureResults) -> tuple[str, str | None]:
    """What a benefit is called, and what is left, where the design gives that a level."""
    match found.objective:
        case "accidents":
            return t("Share of past accidents touched"), None
        case "outcomes":
            return t(
                "Share of past “{name}” accidents touched", name=node_label(found.target or "")
            ), None
        case "relative-risk":
            return t("Relative risk reduction"), None
        case "risk":
            return t("Absolute risk reduction"), t("The risk of “{name}”", name=found.target)
        case "top-event" if found.is_index:
            return t("Absolute fall in the index"), t("The index of the top event")
        case "top-event":
            return t("Absolute fall in probability"), t("The probability of the top event")
    if found.is_index:
        return t("Absolute rise in the index"), t(
            "The mean index of “{name}” over the slices to come", name=found.target
        )
    return t("Absolute rise in probability"), t(
        "The mean chance that “{name}” holds over the slices to come", name=found.target
    )


def advice(found: MeasureResults, budget: float | None) -> Paragraph:
    """What to buy. Only the plan's own budget was resampled, so no other has an interval."""
    plan = found.plan
    drawn, best = budget == plan.budget, best_within(plan, budget)
    if budget is not None and all(one.measure.cost > budget for one in plan.measures):
        return Paragraph("", lead=t("Every measure costs more than the budget."))
    if not best.measures:
        return Paragraph("", lead=t("No measure within the budget shows a benefit."))
    lead = t(
        "The best set of measures is {names}."
        if plan.exact
        else "The best set of measures that a search found is {names}.",
        names=_names(best.measures),
    )
    if drawn and plan.stays_best < CLEAR:
        lead = t(
            "The leading set of measures is {names}, but it is not clearly the best.",
            names=_names(best.measures),
        )
    text = sentences(_cost_and_gain(found, budget), wins(plan) if drawn else None)
    return Paragraph(text, lead=lead)


def _cost_and_gain(found: MeasureResults, budget: float | None) -> str:
    plan, (benefit, level) = found.plan, _titles(found)
    drawn, best = budget == plan.budget, best_within(plan, budget)
    cost = _money(best.cost, found)
    price = t("It costs {cost}.", cost=cost)
    if budget is not None:
        price = t(
            "It costs {cost} of a budget of {budget}.", cost=cost, budget=_money(budget, found)
        )
    value = percent(plan.benefit.value if drawn else best.benefit)
    interval = interval_text(plan.benefit.interval)
    if level:  # a difference between two levels, which a per cent sign would make look relative
        value = t("{count} percentage points", count=value.removesuffix("%"))
        interval = interval.removesuffix("%")
    gain = t(
        "{quantity}: {value} (95% interval {interval})." if drawn else "{quantity}: {value}.",
        quantity=benefit,
        value=value,
        interval=interval,
    )
    ends = (plan.baseline, plan.baseline - best.benefit)
    before, after = (percent(1 - end if found.objective == "curve" else end, 1) for end in ends)
    change = level and t(
        "{quantity} goes from {before} to {after}.", quantity=level, before=before, after=after
    )
    return sentences(price, change, gain)


def _meaning(found: MeasureResults) -> str:
    if found.objective in COUNTED:
        return t(
            "An accident is touched if the measures would have removed at least one of "
            "the factors recorded in it. That is counted from the reports, and does not "
            "say that the accident would have been prevented. Records of work without an "
            "accident would give the fall in risk."
        )
    return sentences(
        t(
            "These effects hold only if the tree's logic is right and its basic events are "
            "independent."
            if found.objective == "top-event"
            else "Each measure is an intervention on its factors, so these effects hold only "
            "if the arcs are causal."
        ),
        t("The index rests on the mix of the reports, and is not the probability of an accident.")
        if found.is_index
        else None,
        t(
            "With no base rate, accidents are taken to be rare, and only the relative "
            "change is known."
        )
        if found.objective == "relative-risk"
        else None,
    )


def _measure_blocks(found: MeasureResults) -> Iterator[Block]:
    plan, (benefit, _) = found.plan, _titles(found)
    yield advice(found, plan.budget)
    yield from coding_paragraphs(found)
    if found.on_events:
        yield Paragraph(
            t(
                "A measure acts on a cause or a setting, but {names} is an event. The share "
                "that you gave is taken as it stands. Name what leads to it instead, if you can.",
                names=quoted(found.on_events),
            )
        )
    yield Paragraph(_meaning(found))
    yield Table(
        t("Each measure alone"),
        t(
            "Under each measure are the shares that it removes, as given in the study. "
            "Benefits overlap, so they do not add up. Small figures are 95% intervals."
        ),
        [
            t("Safety measure"),
            _cost_title(found),
            benefit,
            t("Draws in which it is in the best set"),
        ],
        [
            _measure_row(plan, one)
            for one in sorted(plan.measures, key=lambda one: -one.alone.value)
        ],
        anchor=ALONE,
    )
    yield from _frontier_blocks(found, marked=True)


def any_budget_section(found: MeasureResults) -> Section:
    """What holds whatever the budget is."""
    blocks = [Paragraph(_meaning(found)), *_frontier_blocks(found, marked=False)]
    return Section("any-budget", t("Which measures to take"), blocks)


def _frontier_blocks(found: MeasureResults, marked: bool) -> Iterator[Block]:
    plan, (benefit, level) = found.plan, _titles(found)
    if len(plan.frontier) < 2:
        return
    left = level if found.objective != "curve" else None
    yield Figure(
        t("What each budget can buy"),
        sentences(
            t("Each step is the best set at that cost.")
            if plan.exact
            else t("Each step is the best set that a search found. Better ones may exist."),
            None if plan.budget is None or not marked else t("The dashed line is the budget."),
        ),
        budget_curve(plan, _cost_title(found), left or benefit, rising=left is None, marked=marked),
    )
    if len(plan.frontier) <= MOST_STEPS:
        yield Table(
            t("The best set by cost"),
            t("For any budget, take the last row that it can pay for."),
            [t("Set of measures"), _cost_title(found), benefit],
            [
                Row(
                    [
                        Cell(_names(one.measures)),
                        Cell(f"{one.cost:,.12g}"),
                        Cell(percent(one.benefit, 1), reports=_aimed_at(plan, one.measures)),
                    ]
                )
                for one in plan.frontier
                if one.measures
            ],
            SHOWN,
        )


def _aimed_at(plan: MeasurePlan, names: Container[str]) -> Selection:
    """The accidents with any factor that these measures remove."""
    taken = (one.measure for one in plan.measures if one.measure.name in names)
    return having_any(dict.fromkeys(name for one in taken for name in one.removes)) + MODELLED


def _measure_row(plan: MeasurePlan, one: Appraisal) -> Row:
    effects = [
        f"{name} {percent(low) if low == high else interval_text((low, high))}"
        for name, (low, high) in one.measure.ranges.items()
    ]
    name = Cell(one.measure.name, in_words(effects, len(effects)))
    cost = Cell(f"{one.measure.cost:,.12g}")
    benefit = estimate_cell(one.alone).opening(_aimed_at(plan, [one.measure.name]))
    return Row([name, cost, benefit, Cell(percent(one.chosen))])


def _inspection_blocks(found: InspectionResults) -> list[Block]:
    if not (telling := [one for one in found.factors if one.bits.value]):
        return []
    lead = t(
        "Inspecting “{name}” would tell most about “{target}”.",
        name=telling[0].node,
        target=found.target,
    )
    known = quoted([f"{name} = {state}" for name, state in found.given.items()])
    text = sentences(
        t("Already known: {known}.", known=known) if known else None,
        t("A factor can be a good sign without being a cause or a hazard."),
        None
        if found.is_risk
        else t("The figures hold for cases like those in this sample, and not for all work."),
    )
    rows = [
        Row(
            [
                Cell(one.node),
                Cell(f"{one.bits.value:.2g}", "–".join(f"{end:.2g}" for end in one.bits.interval)),
                estimate_cell(one.share),
                Cell(percent(one.first)),
            ],
            reports=having(one.node) + MODELLED,
        )
        for one in telling
    ]
    table = Table(
        t("Value of information"),
        t(
            "What one inspection is expected to tell about “{target}”, with 95% "
            "intervals. Factors that tell nothing are left out.",
            target=found.target,
        ),
        [
            t("Factor"),
            t("Information (bits)"),
            t("Share of the uncertainty removed"),
            t("Resamples in which it is first"),
        ],
        rows,
        SHOWN,
    )
    return [Paragraph(text, lead=lead), table]


def measures_methods(results: WithMeasures) -> str:
    parts = []
    if results.measures:
        plan = results.measures.plan
        parts = [
            t(
                "Each measure removed a share of its factors, at the middle of its range, and"
                " measures acted independently."
            ),
            t("Every set of measures was tried, and ties went to the cheaper set.")
            if plan.exact
            else t(
                "With more than {most} measures, sets were found by a greedy start and single"
                " exchanges, which may miss the best.",
                most=MOST_EXACT,
            ),
            t(
                "Intervals come from {count:,} draws, each with a resample of the reports and"
                " effects drawn uniformly from their ranges.",
                count=plan.draws,
            ),
            coding_methods(results.measures),
            ""
            if plan.draws_exact
            else t("Within each draw, the best set was found by a search from the leading sets."),
        ]
    if results.inspection and any(one.bits.value for one in results.inspection.factors):
        parts.append(
            t(
                "The value of inspecting a factor is its mutual information with the target "
                "in the network, given what is known."
            )
        )
    return sentences(*parts)
