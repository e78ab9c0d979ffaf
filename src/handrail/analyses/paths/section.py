"""The section on paths and barriers."""

from collections.abc import Iterator

from handrail.analyses.factor_reports import severe_among
from handrail.analyses.paths.figures import bow_tie_figure, flow_figure
from handrail.analyses.paths.groups import OFF_PATHS, on_path, silent_on
from handrail.analyses.paths.results import AccidentPath, BarrierResult, PathResults, WithPaths
from handrail.analyses.paths.wording import event_name, inferred_note, overlap_note, with_counts
from handrail.analyses.ruled_out.groups import ruling_out
from handrail.model.language import t
from handrail.model.wording import counted, node_label, sentences
from handrail.report.cells import NONE, cells_opening, count_cell, share_cell, share_text
from handrail.report.content import Block, Card, Cards, Cell, Paragraph, Row, Section, Table
from handrail.report.evidence import example_evidence, quote_evidence
from handrail.report.selections import Group, Selection, having
from handrail.stats.shares import Share, share_of
from handrail.study.names import plain
from handrail.study.results import OutcomeResult

PATHS_TABLE, BARRIERS_TABLE = "paths-table", "barriers-table"


def paths_section(results: WithPaths) -> Section:
    blocks = list(_blocks(results.paths, results.severity)) if results.paths else []
    return Section("paths", t("Paths and barriers"), blocks)


def _blocks(paths: PathResults, outcome: OutcomeResult | None) -> Iterator[Block]:
    ranked, bow_tie = paths.ranked, paths.bow_tie
    shown = [name for one in ranked for name in (one.event, one.part)]
    shown += [factor.name for one in ranked for factor in (*one.settings, *one.causes)]
    yield Paragraph(
        sentences(
            t(
                "A path is one way in which accidents come about. A common path may only be "
                "common work."
            ),
            t(
                "“{event}” is the event in {share} of the accidents, so it is divided by setting."
                if paths.divided_by == "setting"
                else "“{event}” is the event in {share} of the accidents, so it is divided "
                "by cause.",
                event=event_name(bow_tie),
                share=share_text(bow_tie.accidents),
            )
            if paths.divided_by and bow_tie.event
            else None,
            t("The reports say which causes were direct, and only those count on a path.")
            if paths.direct
            else None,
            inferred_note(paths, [*shown, *(one.factor for one in bow_tie.barriers)]),
        )
    )
    if figure := flow_figure(paths, outcome):
        yield figure
    yield _paths_table(paths, outcome)
    yield Cards(
        t("Each path, with example reports"),
        t(
            "Each gives the settings and causes that its reports show most often. An accident may "
            "have several causes. The examples are drawn at random from the reports with the "
            "first of them."
        ),
        [_card(one, paths.direct, outcome) for one in ranked],
    )
    yield from _barrier_blocks(paths, outcome)


def _rest(shares: list[Share]) -> Share:
    return share_of(shares[0].total - sum(one.count for one in shares), shares[0].total)


def _row(
    name: str,
    accidents: Share,
    of_severe: Share | None,
    group: Group,
    outcome: OutcomeResult | None,
) -> Row:
    severe = [count_cell(of_severe.count), share_cell(of_severe)] if of_severe else []
    severe = cells_opening(severe_among(group.reports, outcome), *severe)
    cells = [Cell(name), count_cell(accidents.count), share_cell(accidents), *severe]
    return Row(cells, reports=group.reports)


def _paths_table(paths: PathResults, outcome: OutcomeResult | None) -> Table:
    ranked, columns = paths.ranked, [t("Path"), t("Accidents"), t("Share of accidents")]
    if outcome:
        columns.append(t("Of them {outcome}", outcome=node_label(outcome.name)))
        columns.append(t("Share of all {outcome} accidents", outcome=node_label(outcome.name)))
    rows = [
        _row(one.name, one.accidents, one.of_severe, on_path(one.name), outcome) for one in ranked
    ]
    if (rest := _rest([one.accidents for one in ranked])).count:
        severe = _rest([one.of_severe for one in ranked if one.of_severe]) if outcome else None
        rows.append(_row(t("On none of these paths"), rest, severe, OFF_PATHS, outcome))
    stated = paths.event_stated
    caption = sentences(
        t("Each accident counts once. Small figures are 95% intervals."),
        overlap_note(paths),
        t(
            "A path holds only accidents of its own event, so a setting may have a higher count "
            "in other tables."
        )
        if paths.divided_by == "setting" and stated
        else None,
        t(
            "The last row includes {reports} with no stated event.",
            reports=counted(silent, "report"),
        )
        if stated and (silent := stated.total - stated.count)
        else None,
    )
    return Table(t("The commonest paths"), caption, columns, rows, anchor=PATHS_TABLE)


def _card(path: AccidentPath, direct: bool, outcome: OutcomeResult | None) -> Card:
    count = path.accidents.count
    heading = t(
        "{accidents}, or {share} of all",
        accidents=counted(count, "accident"),
        share=share_text(path.accidents),
    )
    text = sentences(
        t(
            "{count:,} of the {total:,} with a known outcome were {outcome}."
            if path.severe.total < count
            else "{count:,} of the {total:,} were {outcome}.",
            count=path.severe.count,
            total=path.severe.total,
            outcome=node_label(outcome.name),
        )
        if outcome and path.severe
        else None,
        t("Settings: {names}.", names=with_counts(path.settings)) if path.settings else None,
        t(
            "Direct causes: {names}." if direct else "Causes: {names}.",
            names=with_counts(path.causes),
        )
        if path.causes
        else None,
        t("Also: {names}.", names=with_counts(path.further)) if path.further else None,
    )
    silent = t(
        "No direct cause was found in {count:,} of them."
        if direct
        else "No cause was found in {count:,} of them.",
        count=count - path.with_cause,
    )
    notes = sentences(
        silent if path.with_cause < count else None,
        *(_same_words(one.name, one.same_words) for one in path.causes if one.repeats_event),
    )
    told = [("", on_path(path.name).reports)]
    return Card(heading, [path.name], notes, text, example_evidence(path.examples), told)


def _same_words(name: str, count: int) -> str:
    return t(
        "In {count:,}, “{name}” is read from the words that tell the event itself.",
        count=count,
        name=plain(name),
    )


def _barrier_blocks(paths: PathResults, outcome: OutcomeResult | None) -> Iterator[Block]:
    bow_tie = paths.bow_tie
    event = event_name(bow_tie)
    if not bow_tie.barriers:
        yield Paragraph(
            t(
                "There is no bow-tie, since no cause is marked as a failed barrier. Mark them "
                "under “barriers” in the study file."
            )
        )
    elif not any(one.failed.count or one.held for one in bow_tie.barriers):
        yield Paragraph(
            t(
                "There is no bow-tie, since no report of “{event}” tells of a barrier. That does "
                "not mean that the barriers held.",
                event=event,
            )
        )
    else:
        yield bow_tie_figure(paths, outcome)
        yield Table(
            t("Barriers in “{event}”", event=event),
            t(
                "Reports that show each barrier missing or failed, that say it was in place, and "
                "that do neither. Only accidents are seen, so this is not how often a "
                "barrier fails."
            ),
            [
                t("Barrier"),
                t("Missing or failed"),
                t("Share of these accidents"),
                t("In place"),
                t("Neither"),
            ],
            [_barrier_row(one, having(bow_tie.event)) for one in bow_tie.barriers],
            anchor=BARRIERS_TABLE,
        )


def _barrier_row(barrier: BarrierResult, among: Selection) -> Row:
    failed, held = barrier.failed, barrier.held
    cells = [
        Cell(barrier.name, t("preventing") if barrier.side == "preventing" else t("mitigating")),
        count_cell(failed.count),
        share_cell(failed),
        Cell(NONE)
        if held is None
        else count_cell(held).opening(among + ruling_out(barrier.factor).reports),
        count_cell(failed.total - failed.count - (held or 0)).opening(
            among + silent_on(barrier.factor).reports
        ),
    ]
    note = sentences(
        t("It has failed where a report has “{name}”.", name=barrier.factor),
        _same_words(barrier.factor, barrier.same_words) if barrier.same_words else None,
    )
    quotes = (*barrier.quotes, *barrier.held_quotes)
    return Row(
        cells, note, [quote_evidence(quotes)] if quotes else [], among + having(barrier.factor)
    )


def paths_methods(results: WithPaths) -> str | None:
    if results.paths is None:
        return None
    return t(
        "Accidents were grouped by their event. An event with over half of them was divided by "
        "its most telling setting or, where too few reports state one, by its causes. Up to eight "
        "paths were kept, by their share of the accidents or of the severe ones. The bow-tie "
        "counts, among the accidents of the commonest event, the reports that show each barrier "
        "failed and those that rule its failure out."
    )
