"""The Delphi screening."""

from collections.abc import Iterator

from handrail.analyses.delphi.results import WithDelphi
from handrail.analyses.experts.faulty_answers import faulty_answer_blocks
from handrail.model.language import t
from handrail.model.wording import counted, percent, quoted, sentences
from handrail.report.cells import NONE, count_cell, number_cell, p_value_text
from handrail.report.content import Block, Cell, Paragraph, Row, Section, Table
from handrail.study.experts.results import DelphiResults, RatedIndicator, Round


def delphi_section(results: WithDelphi) -> Section:
    blocks = list(_blocks(results.delphi)) if results.delphi else []
    return Section("delphi", t("Screening the indicators"), blocks)


def _rule(found: DelphiResults) -> str:
    return t(
        "An indicator stays if, in the last round that rates it, its mean is at least"
        " {mean_at_least:g} of {top_rating} and its coefficient of variation at most "
        "{variation_at_most:g}.",
        mean_at_least=found.mean_at_least,
        top_rating=found.top_rating,
        variation_at_most=found.variation_at_most,
    )


def _blocks(found: DelphiResults) -> Iterator[Block]:
    latest = found.latest.values()
    rejected = [one.name for one in latest if not one.kept]
    text = t(
        "The experts keep {count} of {indicators}.",
        count=len(latest) - len(rejected),
        indicators=counted(len(latest), "indicator"),
    )
    yield Paragraph(
        sentences(
            text,
            t("They reject {names}.", names=quoted(rejected)) if rejected else "",
            _rule(found),
            t(
                "No round rates {names}. What was not rated stays in the study, unscreened.",
                names=quoted(found.unrated),
            )
            if found.unrated
            else "",
        )
    )
    yield Table(
        t("The rounds"),
        t(
            "Kendall's W is 1 if all experts rank the indicators alike. It rests on those"
            " who rated every indicator."
        ),
        [t("Round"), t("Responses"), t("Rated all"), t("Kendall's W"), t("Chi-square"), "p"],
        [_round(number, one, found.invited) for number, one in enumerate(found.rounds, 1)],
    )
    for number, one in enumerate(found.rounds, 1):
        yield Table(
            t("The ratings of round {number}", number=number),
            t("Variation is the standard deviation over the mean. The weakest come first."),
            [t("Indicator"), t("Answers"), t("Mean"), t("Variation"), t("Top ratings"), t("Kept")],
            [
                _indicator(row)
                for row in sorted(one.indicators, key=lambda row: (row.kept, row.mean))
            ],
            shown=6 if number == len(found.rounds) else 0,
        )
    yield from faulty_answer_blocks(found.invalid, found.notes)


def _round(number: int, one: Round, invited: int | None) -> Row:
    responses = count_cell(one.responses, t("of {invited:,}", invited=invited) if invited else "")
    test = [Cell(NONE)] * 4
    if agreed := one.consensus:
        test = [
            count_cell(agreed.experts),
            number_cell(agreed.w, 3),
            number_cell(agreed.chi_square, 1, t("df {degrees}", degrees=agreed.degrees)),
            Cell(p_value_text(agreed.p_value)),
        ]
    return Row([Cell(t("Round {number}", number=number)), responses, *test])


def _indicator(one: RatedIndicator) -> Row:
    return Row(
        [
            Cell(one.name, "" if one.in_study else t("not a factor of the study")),
            count_cell(one.answers),
            number_cell(one.mean, 2),
            number_cell(one.variation, 3),
            Cell(percent(one.top_share)),
            Cell(t("yes") if one.kept else t("no")),
        ]
    )


def delphi_methods(results: WithDelphi) -> str:
    if (found := results.delphi) is None:
        return ""
    return t(
        "Experts rated the indicators in {rounds}. {rule} Rejected factors are kept "
        "out of the network. Kendall's W is corrected for ties.",
        rounds=counted(len(found.rounds), "round"),
        rule=_rule(found),
    )
