"""Previews and lists to pick from, against counts by hand and against a run."""

import pandas as pd
import pytest

from handrail.analyses.study_file import read_study
from handrail.authoring.settings.column_factors import (
    add_factor,
    codes_by_default,
    first_source,
    remove_factor,
)
from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.options import options_for
from handrail.authoring.settings.previews import Previews
from handrail.authoring.settings.values import Value
from handrail.authoring.settings.wanted import wanted_for
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study

REPORTS = pd.DataFrame(
    {
        "when": [f"{2020 + row % 2}-03-14" for row in range(30)],
        "story": [f"Worker {row} was not wearing a harness and fell." for row in range(29)] + [""],
        "harm": ["Fatal"] * 5 + ["FATAL "] + ["minor"] * 22 + [""] * 2,
        "tags": ["wind; ice", "wind", "ice; dark", "dark; wind", "dark"] * 6,
        "age": range(20, 50),
        "q": ["1", "2", "2"] * 10,
    }
)


@pytest.fixture
def drafted(tmp_path):
    def make(more="", reports=""):
        REPORTS.to_csv(tmp_path / "a.csv", index=False)
        text = f"reports: {{file: a.csv, text: story, date: when{reports}}}\n{more}"
        (tmp_path / "study.yaml").write_text(text)
        return Previews(Draft(tmp_path / "study.yaml"), {})

    return make


def offered(previews, path):
    value = previews.draft.root.find(path.split("."))
    item = Value(value.setting.item, None, value) if value.setting.item else value
    return options_for(previews, wanted_for(item))


def test_the_previews_are_the_counts_of_a_run(drafted):
    previews = drafted(
        "codebook: falls\ndesign: severity\noutcome: {column: harm, is: fatal}\n"
        "factors: {Age: {column: age, cuts: 30}, Tag: tags}\n",
        ", where: {age: {at_least: 22}}",
    )
    kept = previews.kept()
    assert (kept.kept, kept.read) == (27, 30)
    assert [note.split(" left out")[0] for note in kept.notes] == ["2", "1"]
    assert previews.first_rows().rows[0][1][:2] == [REPORTS["when"][2], REPORTS["story"][2]]
    assert previews.outcome()[0].states == [("yes", 4), ("no", 22), ("not known", 1)]
    assert previews.factor_counts(0)[0].states == [("under 30", 8), ("30 or more", 19)]
    coded = code_study(read_study(previews.draft.file), no_progress)
    items = {one.name: one.states[0][1] for one in previews.factor_counts(1)}
    assert items == {name: coded.factors[name].found.sum() for name in items}
    assert (len(coded.corpus.table), items["Tag: ice"]) == (27, 11)


def test_a_fault_hides_only_the_previews_that_depend_on_it(drafted):
    previews = drafted("resamples: lots\nfactors: {A: q, B: nowhere}\n", ", id: nowhere")
    with pytest.raises(HandrailError, match="nowhere"):
        previews.kept()
    assert len(previews.first_rows().rows) == 5
    assert list(offered(previews, "reports.id")) == [*REPORTS.columns, "year"]
    previews.draft.root["reports"]["id"].set(None)
    previews = Previews(previews.draft, {})
    assert previews.factor_counts(0)[0].states == [("1", 10), ("2", 20)]


def test_a_preview_follows_its_file(drafted):
    previews = drafted("codebook: none\n")
    assert previews.kept().read == 30
    REPORTS.head(12).to_csv(previews.draft.file.with_name("a.csv"), index=False)
    assert previews.kept().read == 12


def test_values_are_offered_with_the_counts_that_a_test_would_give(drafted):
    previews = drafted(
        "codebook: none\noutcome: harm\nfactors: {Q: {column: q, values: {1: wet, 2: dry}}}\n",
        ", where: {tags: {has_item: ice}}",
    )
    assert offered(previews, "outcome.is") == {"minor": "minor (9)", "Fatal": "Fatal (3)"}
    assert offered(previews, "reports.where.tags.has_item")["ice"] == "ice (12)"
    assert list(offered(previews, "factors.Q.is").values()) == ["dry (8)", "wet (4)"]


def test_items_are_counted_as_the_filter_finds_them(drafted):
    previews = drafted("codebook: none\n", ", where: {kind: {has_item: roof}}")
    kinds = ["roof"] * 26 + ["Roof.", "gas，roof", "gas", "roof fall"]
    REPORTS.assign(kind=kinds).to_csv(previews.draft.file.with_name("a.csv"), index=False)
    assert offered(previews, "reports.where.kind.has_item")["roof"] == "roof (28)"
    assert previews.kept().kept == 28


def test_factors_dimensions_states_sheets_and_files_are_offered(drafted):
    previews = drafted(
        "codebook: [events, falls]\nfactors: {Age: {column: age, cuts: 30, dimension: person}}\n"
        "sensitivity: {target: Age}\nrates: {file: hours.xlsx, sheet: new}\nstructure: {tiers: a}\n"
    )
    with pd.ExcelWriter(previews.draft.file.with_name("hours.xlsx")) as book:
        for sheet, column in (("old", "days"), ("new", "hours")):
            table = pd.DataFrame({"site": ["a", "b"], column: [5, 6]})
            table.to_excel(book, sheet_name=sheet, index=False)
    tiers = offered(previews, "structure.tiers.0")
    assert {"person", "management", "event", "D1", "Age"} <= set(tiers)
    assert "Collapse" in offered(previews, "scenarios.factors").keys() - tiers.keys()
    assert list(offered(previews, "sensitivity.state")) == ["under 30", "30 or more"]
    assert list(offered(previews, "rates.sheet")) == ["old", "new"]
    assert list(offered(previews, "rates.amount")) == ["site", "hours"]
    assert list(offered(previews, "rates.file")) == ["a.csv", "hours.xlsx"]


def test_the_first_factor_and_the_last_leave_the_coding_of_texts_as_it_was(drafted):
    previews = drafted()
    root, source = previews.draft.root, first_source(previews, "age")
    add_factor(root, "age", source, codes_by_default(previews))
    assert add_factor(root, "age", first_source(previews, "q"), False).key == "age 2"
    assert (root["codebook"].written(), source["quantiles"]) == ("two-four", "3")
    root = drafted("factors: {Q: q}\n").draft.root
    remove_factor(root, root["factors"]["Q"])
    assert root["codebook"].written() == "none"
