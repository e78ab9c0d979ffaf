"""Tables across slices, from numbers, terms or experts' answers."""

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from handrail.analyses.time.results import GivenCarry, TransitionResults
from handrail.analyses.time.settings import TimeKeys, Transitions
from handrail.experts.fuzzy import SEVEN_TERMS, SYNONYMS, FuzzyNumber, fuzzy_mean
from handrail.formats.form_answers import Returns, read_answers, require_kind
from handrail.formats.forms import Form, Key, Wording
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.graph import Arc, repeated
from handrail.model.language import msg, t
from handrail.study.experts.answer_files import describe_answer_files, unnumbered, with_plain_quotes
from handrail.study.names import OtherNames, as_asked, find_name, folded, require_name
from handrail.study.settings import Study, beside_study
from handrail.study.settings.common import split_arc

_KEYS = ("time", "transitions")
_AFTER = ("yes", "no")
_WORDS = {
    "en": (
        Wording(
            "How does one period carry over to the next?",
            ("Choose a term for each question. From least to most likely: {terms}.",),
            "Your name or number",
            "Question",
            "Likelihood",
            "Choose a term from the list.",
            "Definitions",
        ),
        "If “{parent}” {state} in one period, how likely is it that “{child}” {yes} in the next?",
        (("occurs", "does not occur"), ("holds", "fails")),
    ),
    "zh": (
        Wording(
            "上一时段的状态对下一时段的影响",
            ("请为每个问题选择一个等级。可能性从低到高依次为：{terms}。",),
            "您的姓名或编号",
            "问题",
            "可能性",
            "请从列表中选择一个等级。",
            "说明",
        ),
        "如果本时段“{parent}”{state}，下一时段“{child}”{yes}的可能性有多大？",
        (("出现", "未出现"), ("正常", "失效")),
    ),
}
# The last part of each wording says yes and no: of a hazard, and of a node whose yes is good.
_STATES = {
    word: after
    for pair in [("is yes", "is no"), *_WORDS["en"][2], *_WORDS["zh"][2]]
    for word, after in zip(pair, _AFTER, strict=True)
} | {after: after for after in _AFTER}


@dataclass(frozen=True)
class Terms:
    """The linguistic scale of the form. An answer is read as its term's position."""

    scale: Mapping[str, FuzzyNumber]
    offered: Sequence[str] = ()

    @property
    def validation(self) -> dict[str, object]:
        # Excel holds a drop-down as at most 255 characters, parted by commas.
        if len(",".join(self.offered)) > 255 or any("," in term for term in self.offered):
            raise HandrailError(
                "The terms of `scale` do not fit a drop-down list.",
                "Use terms without commas, of at most 255 characters in all.",
            )
        return {"validate": "list", "source": [t.replace('"', '""') for t in self.offered]}

    def read(self, text: str) -> float:
        known = [folded(term) for term in self.scale]
        # Surveys letter or number their choices.
        bare = re.sub(r"^(?:[a-z]|\d+)\s?[.、)]\s?", "", folded(text)).rstrip(".。")
        bare = re.sub("[-_]", " ", bare)
        for word in (folded(text), bare, SYNONYMS.get(bare)):
            if word in known:
                return known.index(word)
        raise HandrailError(
            msg("It is none of the terms {scale}.", scale=listed(self.scale, most=14))
        )

    def number(self, position: float) -> FuzzyNumber:
        return list(self.scale.values())[int(position)]


def _terms(study: Study, settings: Transitions, language: str = "en") -> Terms:
    own = {}
    for term, corners in settings.scale.items():
        with study.source.at(*_KEYS, "scale", term):
            own[term] = FuzzyNumber(*corners)
    own = dict(sorted(own.items(), key=lambda term: term[1].mean_area))
    return Terms(own or SEVEN_TERMS["en"] | SEVEN_TERMS["zh"], list(own or SEVEN_TERMS[language]))


def _by_arc(
    study: Study,
    key: str,
    given: Mapping[str, object],
    nodes: Sequence[str],
    other_names: OtherNames,
) -> dict[Arc, str]:
    """Each arc's nodes, with its key as it was typed."""
    arcs: dict[Arc, str] = {}
    for typed in given:
        with study.source.at(*_KEYS, key, typed):
            parent, child = (require_name(end, nodes, other_names) for end in split_arc(typed))
            if arcs.setdefault((parent, child), typed) != typed:
                raise HandrailError(
                    msg("The arc {typed!r} is listed twice.", typed=typed), "Keep one."
                )
    return arcs


def read_transitions(
    study: Study, settings: Transitions, nodes: Sequence[str], other_names: OtherNames
) -> TransitionResults:
    terms = _terms(study, settings)
    arcs = _by_arc(study, "arcs", settings.arcs, nodes, other_names)
    weighted = _by_arc(study, "arc_weights", settings.arc_weights, nodes, other_names)
    for arc, typed in weighted.items():
        if arc not in arcs:
            with study.source.at(*_KEYS, "arc_weights", typed):
                raise HandrailError(
                    msg("{typed!r} is not among `arcs`.", typed=typed), "Add it, or remove this."
                )
    returns = Returns()
    if settings.answers:
        with study.source.at(*_KEYS, "answers"):
            path = beside_study(study, settings.answers)
            returns = read_answers(
                path, terms, lambda text: _question(text, nodes, other_names), settings.name_column
            )
            require_kind(returns, 3, "transitions")
            if twice := repeated(folded(one.group) for one in returns.responses if one.group):
                raise HandrailError(
                    msg("{twice} answered more than once.", twice=listed(twice)),
                    "Remove the outdated row or, for two people, change one name.",
                    file=path,
                )
        names = [one.name or one.group for one in returns.responses]
        answered = {find_name(name, settings.weights) for name in names}
        if absent := [name for name in settings.weights if name not in answered]:
            returns.notes.append(
                (path, t("A weight but no answers: {names}.", names=listed(absent)))
            )
    rated: dict[Key, list[tuple[FuzzyNumber, float]]] = {}
    for response in returns.responses:
        with study.source.at(*_KEYS, "weights"):
            weight = _weight(response.name or response.group, settings.weights)
        own: dict[Key, float] = {}
        for (*ends, after), position in response.answers.items():
            key = (*(find_name(end, nodes, other_names) or end for end in ends), after)
            in_use = key[:2] in arcs and not settings.arcs[arcs[key[0], key[1]]]
            if own.setdefault(key, position) != position and in_use:
                with study.source.at(*_KEYS, "answers"):
                    raise HandrailError(
                        msg(
                            "An expert gave different answers on the parts of {arc}.",
                            arc=" → ".join(key[:2]),
                        ),
                        "Give that arc numbers of its own, or ask the experts again.",
                    )
        for key, position in own.items():
            rated.setdefault(key, []).append((terms.number(position), weight))
    carries = []
    for arc, typed in arcs.items():
        with study.source.at(*_KEYS, "arcs", typed):
            stated = settings.arcs[typed]
            ratings = [[] if stated else rated.pop((*arc, after), []) for after in _AFTER]
            if len(stated) != 2 and not all(ratings):
                raise HandrailError(
                    msg(
                        "The arc {typed!r} needs two entries, and no experts' answers give them.",
                        typed=typed,
                    ),
                    "Give the chance of yes after yes and after no, as in [0.8, 0.3] or "
                    "[High, Low].",
                )
            yes, no = (
                [_entry(text, terms) for text in stated]
                if stated
                else [fuzzy_mean(*zip(*each, strict=True)) for each in ratings]
            )
        carries.append(
            GivenCarry(
                *arc,
                yes.mean_area,
                no.mean_area,
                settings.arc_weights[weighted[arc]] if arc in weighted else 1.0,
                answers=(len(ratings[0]), len(ratings[1])),
                fuzzy=(yes.corners, no.corners),
            )
        )
    if rated and returns.files:
        unused = listed(dict.fromkeys(f"{key[0]} -> {key[1]}" for key in rated))
        note = t(
            "Answers on {arcs} were not used: the study gives its own entries, or no such arc.",
            arcs=unused,
        )
        returns.notes.append((returns.files[0], note))
    return TransitionResults(carries=tuple(carries), **describe_answer_files(study, returns))


def _weight(expert: str, weights: Mapping[str, float]) -> float:
    if not weights:
        return 1.0
    if (name := find_name(expert, weights)) is None:
        raise HandrailError(
            msg("There is no weight for {expert!r}.", expert=expert)
            if expert
            else "A response has no name to weigh.",
            "Give each expert a weight. For a survey export, also name its `name_column`.",
        )
    return weights[name]


def _entry(text: str, terms: Terms) -> FuzzyNumber:
    with suppress(ValueError):
        return FuzzyNumber(*[float(text[:-1]) / 100 if text.endswith("%") else float(text)] * 3)
    with suppress(HandrailError):
        return terms.number(terms.read(text))
    raise HandrailError(
        msg("{text!r} is neither a number from 0 to 1 nor a term.", text=text),
        suggest(text, terms.scale),
    )


def _question(header: str, nodes: Sequence[str], other_names: OtherNames) -> Key | None:
    """From the form's question in either language, or from `A -> B after yes`."""
    header = with_plain_quotes(header)
    found = re.search(
        rf'(?i)"(?P<parent>.+)" ?(?P<after>{"|".join(_STATES)})(?![a-z])'
        r'.*?"(?P<child>.+)"',
        header,
    )
    found = found or re.fullmatch(
        r"(?i)(?P<parent>.+?)\s*(?:->|→)\s*(?P<child>.+?)\s+after\s+(?P<after>yes|no)",
        unnumbered(header),
    )
    if not found:
        return None
    after = _STATES[found["after"].lower()]
    ends = found.group("parent", "child")
    return (*(as_asked(end, nodes, other_names) or end for end in ends), after)


def transitions_form(
    study: Document[TimeKeys],
    definitions: Mapping[str, str],
    other_names: OtherNames,
    good: Container[str],
    language: str,
) -> Form:
    """`good` holds the nodes whose yes means that they have not failed."""
    if study.content.time is None:
        raise HandrailError(
            "The study lists no arcs across slices to ask about.",
            "Add them, as in `time: {transitions: {arcs: [A -> A, D -> A]}}`.",
            file=study.source.path,
        )
    settings = study.content.time.transitions
    terms = _terms(study, settings, language)
    words, question, states = _WORDS[language]
    arcs = _by_arc(study, "arcs", settings.arcs, list(definitions), other_names)
    questions: dict[Key, str] = {
        (*arc, after): question.format(
            parent=arc[0], child=arc[1], state=state, yes=states[arc[1] in good][0]
        )
        for arc in arcs
        for after, state in zip(_AFTER, states[arc[0] in good], strict=True)
    }
    instructions = tuple(line.format(terms=", ".join(terms.offered)) for line in words.instructions)
    used = {name: definitions[name] for arc in arcs for name in arc if definitions[name]}
    return Form(replace(words, instructions=instructions), questions, terms, used)
