"""Finding the links that texts state."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags, Ints
from handrail.model.progress import StepCounter
from handrail.text import grammar
from handrail.text.facts.factuality import FactualityTags
from handrail.text.facts.scopes import Factuality
from handrail.text.links import chinese, english
from handrail.text.links.connectives import Kind, connectives_of
from handrail.text.links.phrases import BODY
from handrail.text.links.sentence import Connective, Link, Sentence
from handrail.text.links.word_classes import classes_of, in_context
from handrail.text.scanning import scan
from handrail.text.tokens import IDEOGRAPH, Bytes, Tokens, batches, checked_texts

COLUMNS = ["report", "cause_start", "cause_end", "effect_start", "effect_end"]

_NOT_STATED = (Factuality.NO_FACT, Factuality.DISMISSED)
# These words mostly link nothing, so they do not end the phrases of other links.
_WEAK = (Kind.FROM, Kind.STARTED, Kind.CAUSE_WAS, Kind.SINCE, Kind.SO, Kind.ZH_BECAUSE)
_PARTICIPLES = (Kind.HARMING, Kind.HANDLING, Kind.STRIKING)
# In tokens. It keeps the time linear in a text without full stops.
_LONGEST_SENTENCE = 400


def stated_links(texts: Iterable[object], progress: StepCounter | None = None) -> pd.DataFrame:
    """Find each cause and effect that a text joins in so many words, in English or Chinese.

    A link needs a word or construction such as "causing", "due to", "died of", 导致 or 由于. Mere
    order is no link, nor is one that is denied, supposed or recommended.

    Parameters
    ----------
    texts
        The reports, as a list or a column of a table. A missing value counts as an empty text.
    progress
        Called from time to time with the number of reports done and their total.

    Returns
    -------
    pandas.DataFrame
        A row per link: report (the position in the texts, from 0), cause_start, cause_end,
        effect_start and effect_end, in code points of the text as given. Several causes of one
        effect have a row each.

    Examples
    --------
    >>> import handrail as hr
    >>> text = "The plank broke, causing him to fall. Wind did not cause the fall."
    >>> for link in hr.stated_links([text]).itertuples():
    ...     print(text[link.cause_start : link.cause_end], "->", end=" ")
    ...     print(text[link.effect_start : link.effect_end])
    The plank broke -> him to fall
    """
    return scan(find_links, checked_texts(texts), progress)[COLUMNS]


def find_links(texts: list[str]) -> pd.DataFrame:
    """The rows of `stated_links`, with the sentence_start and sentence_end that hold both spans."""
    rows = np.concatenate([np.empty((0, 7), np.int64), *map(links_of, batches(texts))])
    return pd.DataFrame(rows, columns=[*COLUMNS, "sentence_start", "sentence_end"])


def links_of(tokens: Tokens) -> Ints:
    opens = grammar.sentence_openers(tokens)
    places = np.arange(len(opens))
    opens |= (places - np.maximum.accumulate(places * opens)) % _LONGEST_SENTENCE == 0
    words = connectives_of(tokens, opens)
    if not len(words):
        return np.empty((0, 7), np.int64)
    roles = grammar.roles_of(tokens, opens)
    classes = classes_of(tokens, opens, roles)
    found, last = [], None
    for base, at in _sentences(tokens, opens, classes, words):
        if last and last[0] > base:
            at.earlier_effect = last[0] - base, last[1] - base
        links = _read(at)
        found += [
            [base + place for place in (*link.cause, *link.effect, link.connective.start)]
            for link in links
        ]
        # "This caused" in the next sentence goes on from the effect that ends this one.
        ends = links and not at.find("[va]", max(links[-1].cause + links[-1].effect), at.ceiling)
        last = found[-1][2:4] if ends else None
    rows = np.array(found, np.int64).reshape(-1, 5)
    rows = rows[_is_stated(tokens, opens, roles, classes, rows[:, 4])]
    floor = grammar.sentences_around(opens, rows[:, [0, 2]].min(axis=1))[0]
    ceiling = grammar.sentences_around(opens, rows[:, 4])[1]
    report, origin = tokens.locate(floor)
    spans = ((rows[:, 0], rows[:, 1]), (rows[:, 2], rows[:, 3]), (floor, ceiling))
    offsets = [at for start, end in spans for at in (tokens.starts[start], tokens.ends[end - 1])]
    return np.column_stack([report, *(offset - origin for offset in offsets)])


def _is_stated(tokens: Tokens, opens: Flags, roles: Bytes, classes: str, words: Ints) -> Flags:
    """Whether each connective is outside every rule, guess, recommendation and dismissal."""
    unstated = np.isin(FactualityTags(tokens, opens, roles, words).factuality, _NOT_STATED)
    # Those scopes end at "caused" and 导致, so the word before decides too: "may have caused".
    before = words - 1
    past = np.array([classes[word] in "vV" for word in words.tolist()], np.bool_)
    in_verb = past | (roles[before] == grammar.AUXILIARY) | (tokens.kinds[before] == IDEOGRAPH)
    modal = np.isin(roles[before], (grammar.MAYBE, grammar.DUTY, grammar.DOUBT))
    return np.asarray(~unstated[words] & (opens[words] | ~(modal | in_verb & unstated[before])))


def _sentences(
    tokens: Tokens, opens: Flags, classes: str, words: Ints
) -> Iterator[tuple[int, Sentence]]:
    """Each sentence with a connective, and the token of the batch from which it counts."""
    floors, ceilings = grammar.sentences_around(opens, words[:, 1])
    before = grammar.sentences_around(opens, np.maximum(floors - 1, 0))[0]
    origins = np.where(tokens.opens_report[floors], floors, before) - 1
    rows = np.column_stack(
        [origins, floors, ceilings, words[:, 0], words[:, 1:] - origins[:, None]]
    )
    starts, ends = np.append(0, tokens.starts), np.append(0, tokens.ends)
    for (origin, floor, ceiling), group in groupby(rows.tolist(), lambda row: row[:3]):
        letters = f";{in_context(classes[origin + 1 : floor])}{in_context(classes[floor:ceiling])};"
        by_token = (
            letters,
            f";{classes[origin + 1 : ceiling]}",
            starts[origin + 1 :],
            ends[origin + 1 :],
        )
        connectives = [Connective(*row[3:]) for row in group]
        yield origin, Sentence(*by_token, floor - origin, ceiling - origin, connectives)


def _read(at: Sentence) -> list[Link]:
    words = [
        word
        for last, word in zip([None, *at.connectives], at.connectives, strict=False)
        if at.classes[word.start] != "y" and not (last and _is_effect_of(at, last, word))
    ]
    at.borders = [word.start for word in words if _ends_phrases(at, word)]
    for word in words:
        language = english if word.kind in english.RULES else chinese
        for cause, effect in language.RULES[word.kind](at, word):
            apart = cause[0] < cause[1] <= effect[0] < effect[1]
            apart |= effect[0] < effect[1] <= cause[0] < cause[1]
            new = all((cause, effect) != link[:2] for link in at.links[-3:])
            if apart and new and not language.is_denied(at, word, cause, effect):
                at.links.append(Link(cause, effect, word))
    return at.links


def _is_effect_of(at: Sentence, last: Connective, word: Connective) -> bool:
    """Whether a participle only ends a phrase, as in "resulting in the motor striking him"."""
    return (
        word.kind in (*_PARTICIPLES, Kind.SUFFERING)
        and last.kind in (Kind.CAUSING, Kind.CAUSED, Kind.CAUSED_BY, Kind.DUE_TO)
        and bool(at.begins("d?[nb0]{0,3}$", last.end, word.start))
    )


def _ends_phrases(at: Sentence, word: Connective) -> bool:
    if word.kind == Kind.LET:
        return bool(at.begins("g(?:[^T,;]{1,8}T[nae]|tdn)", word.start))
    if word.kind == Kind.HARMED_BY:
        return at.ends_with("Ta", word.start) < 0  # "causing it to be destroyed by fire"
    if word.kind == Kind.SUFFERING:
        return at.classes[word.start - 1] == ","
    if word.kind in _PARTICIPLES:
        pattern = "(?!m)" if word.kind == Kind.HARMING else BODY
        return at.classes[word.start - 1] not in "dfpTa" and bool(at.begins(pattern, word.end))
    return word.kind not in _WEAK
