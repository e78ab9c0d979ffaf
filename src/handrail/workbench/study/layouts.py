"""What a long block shows first, and the ways to fill it in that exclude each other.

A block that is not listed here still gets all its controls.
"""

from dataclasses import dataclass, field

from handrail.analyses.rates.settings import Rates
from handrail.analyses.validation.settings import Holdout
from handrail.authoring.settings.values import Value
from handrail.formats.tree_yaml import WrittenGate
from handrail.model.language import t
from handrail.study.settings.common import CellTest
from handrail.study.settings.factors import FactorSource, Outcome
from handrail.study.settings.network import Structure

Ways = dict[str, tuple[str, ...]]
"""The words for each way, with its keys. The first key is the one that it cannot do without."""
_FEW = 7


@dataclass(frozen=True)
class Layout:
    first: tuple[str, ...] = ()
    question: str = ""
    ways: Ways = field(default_factory=dict)
    then: tuple[str, ...] = ()


def layout_of(value: Value) -> Layout:
    setting, numbers = value.setting, {t("A threshold or a range"): ("at_least", "at_most")}
    tests: Ways = {
        t("Some of its values"): ("is",),
        t("Items in its lists (keywords)"): ("has_item",),
        t("Words in its text"): ("has",),
        **numbers,
    }
    bins: Ways = {
        t("Bins with my own boundaries"): ("cuts",),
        t("Equally full bins"): ("quantiles",),
        t("Equally wide bins"): ("equal_bins",),
        t("Bins between two ends"): ("edges",),
    }
    scales: Ways = {
        t("An amount, such as days lost"): ("amount", "at_least"),
        t("Grades, from mild to severe"): ("grades", "is"),
    }
    keys = tuple(setting.fields)
    if setting.model is WrittenGate:
        gates = [key for key in keys if key not in ("event", "label", "at_least", "of")]
        ways: Ways = {setting.fields[key].label: (key,) for key in ("event", *gates)}
        return Layout((), t("Formula"), ways | {t("A vote"): ("of", "at_least")})
    how = t("Go by")
    if setting.model is FactorSource and value["quantity"].is_given:
        return Layout(("quantity", "unit"), how, {**bins, **numbers}, ("dimension",))
    layouts: dict[object, Layout] = {
        CellTest: Layout((), how, tests),
        Outcome: Layout(("column",), how, tests | scales, ("name",)),
        FactorSource: Layout(
            ("column",), how, {t("Its values as they are"): (), **tests, **bins}, ("dimension",)
        ),
        Holdout: Layout(("share", "file", "column"), how, tests),
        Rates: Layout(("file", "amount", "period", "unit", "per", "group", "by")),
        Structure: Layout(("tiers", "require", "forbid")),
    }
    return layouts.get(setting.model) or Layout(keys if len(keys) <= _FEW else keys[:4])
