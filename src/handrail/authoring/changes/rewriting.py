"""Rewriting the names in a study file's mapping, by the shapes that its settings take.

A shape is a function of a setting's value. It returns the new value, which for a list or a mapping
is the same object, or None if nothing is left of it.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NoReturn

from handrail.authoring.changes.study_names import Kind, Named, StudyNames
from handrail.formats.yaml_files import KeyPath
from handrail.learn.panel import previous
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t

_ARROW = re.compile(r"\s*(?:->|→)\s*")


class Rewriting:
    """One pass over the settings. A name that `moves` to None is taken out."""

    def __init__(self, names: StudyNames, moves: Mapping[Named, str | None]) -> None:
        self.before, self.after, self.moves = names, names.after(moves), moves
        self.found: list[tuple[KeyPath, Named]] = []
        self.emptied: list[str] = []
        """The groups and gates that have nothing left under them."""
        self.notes: list[str] = []

    def name(self, typed: Any, kinds: Sequence[Kind], keys: KeyPath) -> Any:
        """The name to write. One that still means the right thing, such as a code, stays."""
        named, item = self.before.meant(typed, kinds), ""
        if named is None and str(typed).startswith(lag := previous("")):  # in a panel's arcs
            new = self.name(typed.removeprefix(lag), kinds, keys)
            return new and previous(new)
        if named is None and ": " in str(typed):  # a factor from a column of lists
            column, _, rest = str(typed).partition(": ")
            named, item = self.before.meant(column, ["node"]), f": {rest}"
        if named is None or (item and named not in self.moves):
            return typed
        if named in self.moves:
            self.found.append((keys, named))
        if (new := self.moves.get(named, named.name)) is None:
            return None
        return typed if self.after.meant(typed, kinds) == (named.kind, new) else new + item

    def merged_with(self, named: Named | None) -> list[Named]:
        """All that become one with it, itself included. Empty if it is not merged."""
        if named is None or (new := self.moves.get(named)) is None:
            return []
        sources = [one for one, to in self.moves.items() if (one.kind, to) == (named.kind, new)]
        return sources if sources[1:] else []

    def partly(self, since: int) -> str | None:
        """A merged factor of which the names found since then hold some parts and not all."""
        named = {one for _, one in self.found[since:] if one.kind == "node"}
        return next((self.moves[x] for x in named if not named >= set(self.merged_with(x))), None)

    def identity(self, value: Any) -> Hashable:
        """The same for two spellings of a name or of an arc."""
        if isinstance(value, dict):
            return repr(value)
        parts = value if isinstance(value, list) else _ARROW.split(str(value))
        return tuple(self.after.meant(one, ["node", "dimension"]) or str(one) for one in parts)

    def refuse(self, keys: KeyPath, cause: str, remedy: str) -> NoReturn:
        error = HandrailError(cause, remedy)
        error.keys = keys
        raise error


Shape = Callable[[Rewriting, Any, KeyPath], Any]
Join = Callable[[Any, Any], Any]


def unchanged(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
    return value


def name(*kinds: Kind) -> Shape:
    return lambda rewriting, value, keys: rewriting.name(value, kinds, keys)


def arc(*, loops: bool = False) -> Shape:
    """Unless it `loops`, an arc between two factors that are merged is taken out."""

    def rewritten(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
        typed = value if isinstance(value, list) else _ARROW.split(str(value).strip())
        if len(typed) != 2:
            return value
        since = len(rewriting.found)
        ends = [rewriting.name(end, ["node"], keys) for end in typed]
        if None in ends:
            return None
        if rewriting.found[since:] and not loops and len(set(map(rewriting.identity, ends))) < 2:
            note = t("The arc {arc} is gone, as its ends are one.", arc=" → ".join(map(str, typed)))
            rewriting.notes.append(note)
            return None
        if ends == list(typed):
            return value
        as_pair = isinstance(value, list) or any(_ARROW.search(str(end)) for end in ends)
        return ends if as_pair and not loops else " -> ".join(map(str, ends))

    return rewritten


def many(shape: Shape, *, counted: bool = False) -> Shape:
    """A list, or a lone item. What a merge makes twice stays once, unless items are `counted`."""

    def rewritten(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
        if not isinstance(value, list):
            return shape(rewriting, value, keys)
        seen, gone = set(), []
        for at, item in enumerate(value):
            since = len(rewriting.found)
            if item is None or (new := shape(rewriting, item, (*keys, at))) is None:
                gone.append(at)
                continue
            merged = any(rewriting.merged_with(one) for _, one in rewriting.found[since:])
            if merged and rewriting.identity(new) in seen:
                if counted:
                    rewriting.refuse(
                        keys,
                        msg(
                            "A gate of the fault tree needs the parts of {name!r} apart.", name=new
                        ),
                        "Change that gate first.",
                    )
                gone.append(at)
            elif new is not item:
                value[at] = new
            seen.add(rewriting.identity(new))
        for at in reversed(gone):
            del value[at]
        return value if value or not gone else None

    return rewritten


def keyed(key_shape: Shape, shape: Shape = unchanged, join: Join | None = None) -> Shape:
    """A mapping. Keys that a merge makes one need equal values, or a way to `join` them."""

    def rewritten(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
        if not isinstance(value, dict):
            return value
        pairs: dict[Hashable, tuple[Any, Any]] = {}
        for key, item in value.items():
            since, place = len(rewriting.found), (*keys, str(key))
            if (new_key := key_shape(rewriting, key, place)) is None:
                continue
            identity = rewriting.identity(new_key) if rewriting.found[since:] else (new_key,)
            if item is not None and (item := shape(rewriting, item, place)) is None:
                continue
            if identity in pairs and (earlier := pairs[identity][1]) != item:
                if join is None:
                    rewriting.refuse(
                        place,
                        msg(
                            "The study gives the parts of {name!r} different values.", name=new_key
                        ),
                        "Make the values the same, or remove one, and merge again.",
                    )
                item = join(earlier, item)
            pairs[identity] = pairs.get(identity, (new_key,))[0], item
        if value and not pairs:
            return None
        if list(pairs.values()) != list(value.items()):
            value.clear()
            for key, item in pairs.values():
                value[key] = item
        return value

    return rewritten


def each(shape: Shape) -> Shape:
    """A mapping whose keys are the user's own words."""
    return keyed(unchanged, shape)


def block(
    fields: Mapping[str, Shape],
    *,
    short: str | None = None,
    needs: Iterable[str] = (),
    takes_along: Mapping[str, str] | None = None,
) -> Shape:
    """A section. A bare value stands for the field `short`. It goes with the last that it `needs`.

    A field that goes `takes_along` another, which means nothing without it.
    """

    def rewritten(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
        if not isinstance(value, dict):
            return fields[short](rewriting, value, keys) if short else value
        size = len(value)
        for key, shape in fields.items():
            if (item := value.get(key)) is None:
                continue
            if (new := shape(rewriting, item, (*keys, key))) is None:
                del value[key]
                value.pop((takes_along or {}).get(key), None)
            elif new is not item:
                value[key] = new
        return value if len(value) == size or any(key in value for key in needs or value) else None

    return rewritten
