"""Adding columns to a draft as factors, each read in the way that suits its cells."""

from contextlib import suppress
from itertools import chain, count
from typing import Any

from handrail.authoring.settings.options import cells_of
from handrail.authoring.settings.previews import Previews
from handrail.authoring.settings.values import Value
from handrail.authoring.starting.coded_tables import suggestion
from handrail.model.errors import HandrailError
from handrail.study.settings import DEFAULT_CODEBOOK


def first_source(previews: Previews, column: str) -> dict[str, Any]:
    """Numbers are binned. Which values count is never guessed."""
    with suppress(HandrailError):
        if bins := suggestion(cells_of(previews, column), {}).get("quantiles"):
            return {"column": column, "quantiles": str(bins)}
    return {"column": column}


def codes_by_default(previews: Previews) -> bool:
    """Whether texts are coded with the default codebook, which a first factor would turn off."""
    root = previews.draft.root
    if root["codebook"].is_given or root["factors"].is_given or not root["panel"].is_off:
        return False
    with suppress(HandrailError):
        return bool(previews.corpus().text_columns)
    return False


def add_factor(root: Value, name: str, source: dict[str, Any], keep_default_book: bool) -> Value:
    if keep_default_book:
        root["codebook"].set(DEFAULT_CODEBOOK)
    taken = {row.key for row in root["factors"].parts}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return root["factors"].add(source, next(one for one in names if one not in taken))


def remove_factor(root: Value, row: Value) -> None:
    """Without its last factor, a study that has no codebook would get the default one."""
    row.remove()
    if (
        row.origin
        and not (root["factors"].parts or root["codebook"].is_given)
        and root["panel"].is_off
    ):
        root["codebook"].set("none")
