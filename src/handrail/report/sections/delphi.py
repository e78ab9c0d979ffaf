"""The Delphi screening."""

from collections.abc import Iterator

from handrail.model.wording import counted, percent, quoted
from handrail.report.cells import NONE
from handrail.report.content import Block, Cell, Paragraph, Row, Section, Table
from handrail.report.sections.experts import oddities
from handrail.study.results import Results
from handrail.study.results.delphi import DelphiFindings, RatedIndicator, Round


def delphi_section(results: Results) -> Section:
    blocks = list(_blocks(results.delphi)) if results.delphi else []
    return Section("delphi", "Screening the indicators", blocks)


def _rule(found: DelphiFindings) -> str:
    return (
        f"An indicator stays if, in the last round that rates it, its mean is at least "
        f"{found.mean_at_least:g} of {found.top_rating} and its coefficient of variation at most "
        f"{found.variation_at_most:g}."
    )


def _blocks(found: DelphiFindings) -> Iterator[Block]:
    latest = found.latest.values()
    rejected = [one.name for one in latest if not one.kept]
    text = f"The experts keep {len(latest) - len(rejected)} of {counted(len(latest), 'indicator')}."
    yield Paragraph(
        f"{text} {f'They reject {quoted(rejected)}. ' if rejected else ''}{_rule(found)}"
    )
    yield Table(
        "The rounds",
        "Kendall's W is 1 if all experts rank the indicators alike. It rests on those who rated "
        "every indicator.",
        ["Round", "Responses", "Rated all", "Kendall's W", "Chi-square", "p"],
        [_round(number, one, found.invited) for number, one in enumerate(found.rounds, 1)],
    )
    for number, one in enumerate(found.rounds, 1):
        yield Table(
            f"The ratings of round {number}",
            "Variation is the standard deviation over the mean. The weakest come first.",
            ["Indicator", "Answers", "Mean", "Variation", "Top ratings", "Kept"],
            [
                _indicator(row)
                for row in sorted(one.indicators, key=lambda row: (row.kept, row.mean))
            ],
            shown=6 if number == len(found.rounds) else 0,
        )
    yield from oddities(found.invalid, found.notes)


def _round(number: int, one: Round, invited: int | None) -> Row:
    responses = Cell(f"{one.responses:,}", f"of {invited:,}" if invited else "")
    test = [Cell(NONE)] * 4
    if agreed := one.consensus:
        test = [
            Cell(f"{agreed.experts:,}"),
            Cell(f"{agreed.w:.3f}"),
            Cell(f"{agreed.chi_square:.1f}", f"df {agreed.degrees}"),
            Cell("< 0.001" if agreed.p_value < 0.001 else f"{agreed.p_value:.3f}"),
        ]
    return Row([Cell(f"Round {number}"), responses, *test])


def _indicator(one: RatedIndicator) -> Row:
    return Row(
        [
            Cell(one.name, "" if one.in_study else "not a factor of the study"),
            Cell(f"{one.answers:,}"),
            Cell(f"{one.mean:.2f}"),
            Cell(NONE if one.variation is None else f"{one.variation:.3f}"),
            Cell(percent(one.top_share)),
            Cell("yes" if one.kept else "no"),
        ]
    )


def delphi_methods(results: Results) -> str:
    if (found := results.delphi) is None:
        return ""
    return (
        f"Experts rated the indicators in {counted(len(found.rounds), 'round')}. {_rule(found)} "
        "Rejected factors are kept out of the network. Kendall's W is corrected for ties."
    )
