"""From passages to concepts: what several wordings have in common."""

import re
import sys
from collections.abc import Sequence
from functools import partial

import pandas as pd

from handrail.text.open_coding.boilerplate import boilerplate_of, without
from handrail.text.open_coding.passages import FAULTS, Role
from handrail.text.open_coding.reading import find_faults
from handrail.text.open_coding.vocabulary import meaning, root
from handrail.text.scanning import Finder

# Model-written. In Chinese, what was lacking is one concept if it has a word of the same group.
_LACKS = re.compile(
    """(培训|教育)|(检查|排查|巡查|检测|监测)|(监管|监督|监察|督促)|(意识|认识|重视|素质)
    |(责任|职责|履职)|(制度|规程|规定|方案)|(许可|审批|资质|资格)|(管理|管控)""",
    re.VERBOSE,
)


def concept_key(role: str, topic: str) -> str:
    """The same for "the plank broke" and "a board snapped", or "no training" and "not trained"."""
    if role not in FAULTS:
        return f"{role if role == Role.EVENT and not topic.isascii() else ''} {meaning(topic)}"
    if role not in (Role.LACKING, Role.UNDONE):
        return f"{role} {meaning(topic)}"
    if found := _LACKS.search(topic):
        return f"{Role.LACKING} {found.lastindex}"
    return f"{Role.LACKING} {' '.join(map(root, meaning(topic).split()))}"


def is_general_lack(topic: str) -> bool:
    return bool(_LACKS.search(topic))


def keyed(passages: pd.DataFrame) -> pd.DataFrame:
    """With each passage's concept as `key`."""
    kinds = passages[["role", "topic"]].drop_duplicates()
    keys = pd.array(list(map(concept_key, kinds["role"], kinds["topic"])), dtype="str")
    return passages.merge(kinds.assign(key=keys), how="left")


def fault_finder(reports: Sequence[str]) -> Finder:
    """Finds each fault's key and wording, outside these reports' boilerplate."""
    return partial(_wordings, boilerplate_of(reports))


def _wordings(boilerplate: tuple[str, ...], reports: list[str]) -> pd.DataFrame:
    faults = find_faults(without(boilerplate, reports))
    # A fault is read with "relief valve" and then with "valve": the wider concept is kept.
    faults = keyed(faults.drop_duplicates(["report", "end", "role"], keep="last"))
    # Interned to save memory: a million reports use the same few thousand words.
    words = {name: faults[name].map(sys.intern).astype("str") for name in ("key", "wording")}
    return faults[["report"]].assign(**words)


def concepts_of(wordings: pd.DataFrame) -> pd.DataFrame:
    """A row for each concept of each report: report, and concept by its usual wording."""
    usual = wordings.groupby(["key", "wording"]).size().sort_values(ascending=False, kind="stable")
    names = usual.index.to_frame(index=False).drop_duplicates("key").set_index("key")["wording"]
    named = wordings.assign(concept=wordings["key"].map(names.str.capitalize()).astype("str"))
    return named[["report", "concept"]].drop_duplicates(ignore_index=True)
