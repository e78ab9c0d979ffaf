"""Backward diagnosis."""

from collections.abc import Iterator

from handrail.analysis.diagnosis import Diagnosis, Shift
from handrail.model.wording import in_words, percent
from handrail.report.cells import interval_text, share_cell
from handrail.report.charts import shift_dots
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.findings import quoted
from handrail.study.results import Results

SHIFTS_DRAWN = 8


def diagnosis_section(results: Results) -> Section:
    blocks = [block for one in results.diagnosis if one.shifts for block in _blocks(results, one)]
    return Section("diagnosis", "Reasoning backward", blocks)


def _blocks(results: Results, diagnosis: Diagnosis) -> Iterator[Block]:
    names = {(row.factor, row.state): row.name for row in results.factors}
    shifts = [(names[shift.factor, shift.state], shift) for shift in diagnosis.shifts]
    outcome = results.outcome
    if outcome and diagnosis.given == outcome.name:
        lead, given = f"If an accident was {outcome.name}", f"{outcome.name} accidents"
    else:
        name = names.get(
            (diagnosis.given, diagnosis.state), f"{diagnosis.given}: {diagnosis.state}"
        )
        lead, given = f"If a report has “{name}”", "accidents with this finding"
    before = "All accidents"
    if outcome and outcome.adjusted_for:
        before += f" of the same {in_words(list(outcome.adjusted_for))}"
    after = given[0].upper() + given[1:]
    yield Paragraph(_summary(shifts), lead=f"{lead},")
    moved = [(name, shift) for name, shift in shifts if shift.posterior != shift.baseline]
    if moved:
        moved.sort(key=lambda pair: -abs(pair[1].posterior - pair[1].baseline))
        drawn = sorted(moved[:SHIFTS_DRAWN], key=lambda pair: -pair[1].posterior)
        yield Figure(
            f"{lead}: the factors that shift most",
            "Shares according to the network. Lines are 95% intervals.",
            shift_dots(drawn, before, after),
        )
    yield Table(
        f"{lead}: every factor",
        "The last column is a check. Where it differs, the network has smoothed over a link that "
        "was too weak to keep.",
        ["Factor", before, f"{after}, by the network", f"{after}, counted"],
        [
            Row(
                [
                    Cell(name),
                    Cell(percent(shift.baseline)),
                    Cell(percent(shift.posterior), interval_text(shift.posterior_interval)),
                    share_cell(shift.counted),
                ]
            )
            for name, shift in shifts
        ],
        shown=0,
    )


def _summary(shifts: list[tuple[str, Shift]]) -> str:
    name, likeliest = shifts[0]
    text = f"the likeliest factor to find is “{name}” ({percent(likeliest.posterior)})."
    # The network can be sure of a rise too small to matter, so the count must show it too.
    rising = [
        name
        for name, shift in shifts
        if shift.change_interval[0] > 0 and shift.counted.interval[0] > shift.baseline
    ]
    if rising:
        return f"{text} It makes {quoted(rising)} clearly more likely."
    return f"{text} It makes no factor clearly more likely."
