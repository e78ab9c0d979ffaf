"""Adding, changing and removing measures, and setting their budget."""

from collections.abc import Sequence
from dataclasses import dataclass

from handrail.analyses.measures.settings import MeasureKeys
from handrail.authoring.changes.change import Change
from handrail.authoring.structures.choices import Choices
from handrail.authoring.structures.typed import amount, amount_text, new_name, share, share_text
from handrail.authoring.structures.writing import entry, keys_of, put
from handrail.formats.yaml_edits import block, one_line
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError
from handrail.model.graph import repeated
from handrail.model.language import msg, t


@dataclass(frozen=True)
class TypedEffect:
    factor: str = ""
    least: str = ""
    most: str = ""
    """Empty where the share is one value."""


@dataclass(frozen=True)
class TypedMeasure:
    name: str = ""
    cost: str = ""
    effects: Sequence[TypedEffect] = (TypedEffect(),)


def listed_measures(study: Document[MeasureKeys], choices: Choices) -> list[TypedMeasure]:
    settings = study.content.measures
    return [
        TypedMeasure(
            name,
            amount_text(option.cost),
            [
                TypedEffect(choices.meant(factor, choices.removable), *map(share_text, ends[:2]))
                for factor, ends in option.removes.items()
            ],
        )
        for name, option in (settings.options.items() if settings else ())
    ]


def save_measure(change: Change, choices: Choices, name: str | None, measure: TypedMeasure) -> None:
    """Change the measure of that name or, without a name, add one."""
    listed = {one.name: one for one in listed_measures(change.study, choices)}
    title = new_name(measure.name, (other for other in listed if other != name))
    cost = amount(measure.cost, t("Cost"))
    effects = [one for one in measure.effects if one != TypedEffect()]
    if not effects or not all(one.factor for one in effects):
        raise HandrailError("No factor is chosen.", "Choose the factor that the measure acts on.")
    if twice := repeated(one.factor for one in effects):
        raise HandrailError(msg("“{name}” is listed twice.", name=twice[0]), "Remove one of them.")
    shares = {one: _ends(one) for one in effects}

    options = block(block(change.settings, "measures"), "options")
    written = options.setdefault(entry(options, listed, name, title), one_line({}))
    put(written, "cost", cost)
    before = listed[name].effects if name else []
    removes = block(written, "removes")
    keys = keys_of(removes, (one.factor for one in before))
    for one in effects:
        if one not in before:
            put(removes, keys.get(one.factor, one.factor), shares[one])
    for factor in keys.keys() - {one.factor for one in effects}:
        put(removes, keys[factor], None)


def remove_measure(change: Change, name: str) -> None:
    """The budget, the currency and the objective stay, for the measures to come."""
    options = change.settings["measures"]["options"]
    put(options, keys_of(options, change.study.content.measures.options)[name], None)


def set_budget(change: Change, text: str) -> None:
    """An empty text means no limit."""
    set_measures_key(change, "budget", amount(text, t("Budget")) if text.strip() else None)


def set_measures_key(change: Change, key: str, value: object) -> None:
    if change.study.content.measures or value not in (None, ""):
        put(block(change.settings, "measures"), key, value)


def keep_objective(change: Change, choices: Choices) -> None:
    """A first timeline or fault tree would become what the measures are judged by, unasked."""
    settings = change.study.content.measures
    if settings and settings.options and not settings.objective and choices.objectives:
        set_measures_key(change, "objective", choices.objectives[0])
        change.notes.append(t("Measures are judged as before. The Measures page can change that."))


def drop_objective(change: Change, objective: str) -> None:
    """With the timeline or the fault tree that it needs."""
    if (settings := change.study.content.measures) and settings.objective in (None, objective):
        set_measures_key(change, "objective", None)
        if settings.options:
            change.notes.append(t("On the Measures page, check what measures are now judged by."))


def _ends(effect: TypedEffect) -> float | list[float]:
    least = share(effect.least, t("Removes, %"))
    most = share(effect.most, t("Up to, %")) if effect.most.strip() else least
    if most < least:
        raise HandrailError(
            msg("The range for “{name}” runs backwards.", name=effect.factor),
            "Give the smaller share first.",
        )
    return [least, most] if least < most else least
