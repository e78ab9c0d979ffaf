"""Screen a study's factors by rounds of experts' ratings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, stdev

import numpy as np

from handrail.experts.delphi import concordance
from handrail.formats.form_answers import Returns, read_answers, require_kind
from handrail.formats.forms import Form, Key, Scale, Wording
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.experts.answer_files import (
    describe_answer_files,
    highest_ratings,
    unnumbered,
    with_plain_quotes,
)
from handrail.study.experts.results import DelphiResults, RatedIndicator, Round
from handrail.study.names import OtherNames, as_asked, find_name
from handrail.study.settings import Study, beside_study
from handrail.study.settings.delphi import Delphi

_WORDS = {
    "en": (
        Wording(
            "How important is each indicator?",
            (
                "Rate each from 1 (not important) to {top} (very important), in the yellow cells. "
                "Skip any you cannot judge.",
            ),
            "Your name or number",
            "Indicator",
            "Rating",
            "Give a number from 1 to {top}.",
            "Definitions",
        ),
        "How important is “{name}”?",
        " Last round: mean {mean:.1f} from {answers} answers; {top_share:.0%} gave the top rating.",
    ),
    "zh": (
        Wording(
            "各项指标的重要性",
            ("请为每项指标打分：1 表示不重要，{top} 表示非常重要。无法判断的请留空。",),
            "您的姓名或编号",
            "指标",
            "评分",
            "请填写 1 到 {top} 之间的数字。",
            "指标说明",
        ),
        "“{name}”有多重要？",
        "上一轮：{answers} 人评分，平均 {mean:.1f} 分，满分率 {top_share:.0%}。",
    ),
}


def screen(
    study: Study, factor_names: Sequence[str], other_names: OtherNames
) -> DelphiResults | None:
    settings = study.content.delphi
    if settings is None or not settings.rounds:
        return None

    factor = partial(as_asked, names=factor_names, other_names=other_names)

    def indicator(header: str) -> Key | None:
        """The factor that a header names, or else a candidate in quotes, as the form writes it."""
        asked = re.search('"(.+)"', with_plain_quotes(header))
        # Survey tools head each column of a grid with the question, followed by the row's name.
        row = re.search(r"(?:\[|\s[-–]\s|—|[?？:：]\s*[(（]?)([^\[—?？:：]+?)[\])）]?$", header)
        name = factor(header) or factor(unnumbered(header)) or (row and factor(row[1].strip()))
        if asked and not name:
            name = factor(asked[1]) or asked[1]
        return (name,) if name else None

    rounds, every = [], []
    for position, name in enumerate(settings.rounds):
        with study.source.at("delphi", "rounds", position):
            returns = read_answers(
                beside_study(study, name), Scale(1, settings.top_rating), indicator
            )
            require_kind(returns, 1, "indicators")
            if settings.invited and len(returns.responses) > settings.invited:
                raise HandrailError(
                    msg(
                        "This round has {count} responses, but {invited} were invited.",
                        count=len(returns.responses),
                        invited=settings.invited,
                    ),
                    "Correct `invited`, or remove the answers that do not belong.",
                )
        rounds.append(_round(returns, factor_names, other_names, settings))
        every.append(returns)
    found = DelphiResults(
        invited=settings.invited,
        top_rating=settings.top_rating,
        mean_at_least=settings.least_mean,
        variation_at_most=settings.variation_at_most,
        rounds=tuple(rounds),
        dropped=(),
        **describe_answer_files(study, *every),
    )
    rejected = (one for one in found.latest.values() if one.in_study and not one.kept)
    unrated = tuple(name for name in factor_names if name not in found.latest)
    return replace(found, dropped=tuple(one.name for one in rejected), unrated=unrated)


def _round(
    returns: Returns, factors: Sequence[str], other_names: OtherNames, settings: Delphi
) -> Round:
    today = partial(find_name, names=factors, other_names=other_names)
    answers = (highest_ratings(one, today, returns) for one in returns.responses)
    rows = [{name: value for (name,), value in own.items()} for own in answers]
    names = list(dict.fromkeys(name for row in rows for name in row))
    indicators = []
    for name in names:
        ratings = [row[name] for row in rows if name in row]
        mean = round(fmean(ratings), 12)
        variation = stdev(ratings) / mean if ratings[1:] else None
        kept = (
            mean >= settings.least_mean and round(variation or 0, 12) <= settings.variation_at_most
        )
        top_share = ratings.count(settings.top_rating) / len(ratings)
        indicators.append(
            RatedIndicator(name, name in factors, len(ratings), mean, variation, top_share, kept)
        )
    table = np.array([[row.get(name, np.nan) for name in names] for row in rows])
    return Round(len(rows), concordance(table), tuple(indicators))


def delphi_form(
    study: Study, definitions: Mapping[str, str], other_names: OtherNames, language: str
) -> Form:
    """The next round's form: every factor, with the result of its last round."""
    top = (study.content.delphi or Delphi()).top_rating
    words, question, feedback = _WORDS[language]
    earlier = found.latest if (found := screen(study, list(definitions), other_names)) else {}
    questions: dict[Key, str] = {
        (name,): question.format(name=name)
        + (feedback.format(**vars(earlier[name])) if name in earlier else "")
        for name in dict.fromkeys([*definitions, *earlier])
    }
    words = replace(
        words,
        instructions=tuple(line.format(top=top) for line in words.instructions),
        refusal=words.refusal.format(top=top),
    )
    return Form(words, questions, Scale(1, top), definitions)
