"""Every setting has words, and goes from the study file to a form and back unchanged."""

import re
from io import BytesIO
from pathlib import Path
from typing import Annotated, Literal

import pytest
from docs.keys import keys_of, records_below
from ruamel.yaml import YAML

from handrail.analyses.study_file import Settings, read_study
from handrail.authoring.changes.change import Change
from handrail.authoring.dropped_files import DroppedFiles
from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.schema import STUDY, Setting, every_setting, innermost
from handrail.authoring.settings.short_forms import from_percent, in_percent, series_in
from handrail.authoring.settings.wording import in_plain_words, setting_at_fault, settings_with
from handrail.formats.setting_marks import Column, Mark
from handrail.formats.yaml_files import YamlSection
from handrail.model.errors import HandrailError
from handrail.model.language import catalogue, speaking

ROOT = Path(__file__).parents[2]
STUDIES = [*ROOT.glob("examples/*/study.yaml"), *ROOT.glob("src/handrail/demos/*/study.yaml")]
UNUSUAL = """
reports: {file: a.csv, separator: "\\t", decimal: ",", where: {kind: [a, "01"]}, text: story}
coding: {labels: kind, language_model: {address: x, model: y, request_fields: {a: {b: false}}}}
factors: {Sex: {column: q, values: {}}, "1": {column: "no", values: {"01": "true", 1.10: "~"}}}
exposure: {shares: {D1: 20%, D2: "0,05"}, mention_rate: 0.6}
barriers: {D1: none, D2: {name: Rail, side: preventing}}
experts: {survey: s.csv, group_column: g, groups: {first: , second: b.csv}, candidates: [a → b]}
structure: {tiers: [[a, b]], require: [[a, b]]}
patterns: {choose_factors: rules, max_size: 3}
forward: [{D1: yes}, {E1: no}]
validation: {holdout: 0.2}
comparison: false
sensitivity: false
masking: false
outputs: {figures: []}
rates: {file: h.csv, amount: hours, group: site}
time: {transitions: {arcs: [A -> A], answers: x}, findings: found.csv, plans: {p: {3: cleared}}}
fault_tree:
  gates: {top: {at_least: 2, of: [a, {not: b}, {and: [c, d]}]}}
  events: {a: 0.1, b: true, c: {weibull: {scale: 2, shape: 1}}}
"""


def draft_of(tmp_path, text):
    (file := tmp_path / "study.yaml").write_text(text, "utf-8")
    return Draft(file)


def saved(draft):
    """The edit alone, without the trial."""
    draft.apply(change := Change(draft.file))
    for file, content in change.contents().items():
        file.write_bytes(content)
    return draft.file.read_text("utf-8")


def test_the_form_has_each_key_of_each_block():
    in_form = {line[-1] for line in every_setting()}
    records = records_below([Settings])
    assert len(in_form) == sum(len(keys_of([record])) for record in records) > 250


@pytest.mark.parametrize("code", ["en", "zh"])
def test_each_setting_has_a_label_help_and_words_for_its_choices(code):
    with speaking(code):
        for *_, setting in every_setting():
            assert [key for key in setting.sentences if key not in catalogue("zh")] == []
            assert setting.help, setting.key
            assert 0 < len(setting.label) < 50, setting.key
            said = " ".join([setting.label, setting.help, *setting.words.values()])
            assert not re.search(r"[`{}\[\]_]|YAML", said), setting.key
            if (item := innermost(setting)).kind == "choice":
                assert set(item.choices) == set(setting.words), setting.key


def test_a_new_setting_is_described_by_its_type_and_docstring():
    class Shifts(YamlSection):
        by: dict[Column, Annotated[float, Mark.SHARE]] | None = None
        """Shares by column. Of each shift."""
        start: Literal["am", "pm"] = "am"
        """First shift. When the day begins.

        am: Morning
        pm: Evening
        """

    by, start = Setting("block", model=Shifts).fields.values()
    assert (by.kind, by.label, by.help) == ("mapping", "Shares by column", "Of each shift.")
    assert (by.name.marks, by.item.marks, by.has_switch) == ((Mark.COLUMN,), (Mark.SHARE,), True)
    assert start.words == {"am": "Morning", "pm": "Evening"}


def copy_values(source, target):
    """Fill in a form as its controls do."""
    target.text, target.on = source.text, source.on
    if source.setting.kind != "block":
        target.parts.clear()
    for part in source.parts:
        own = target[part.key] if source.setting.kind == "block" else target.add(key=part.key)
        copy_values(part, own)


@pytest.mark.parametrize(
    "text",
    [*(file.read_text("utf-8") for file in STUDIES), UNUSUAL],
    ids=[*(file.parent.name for file in STUDIES), "unusual"],
)
def test_a_study_filled_in_from_nothing_has_the_same_settings(tmp_path, text):
    (other := tmp_path / "other").mkdir()
    example, draft = draft_of(other, text), draft_of(tmp_path, "reports: x.csv\n")
    assert example.changed() == []
    assert [value.path for value in example.root.walk() if value.stray is not None] == []
    copy_values(example.root, draft.root)
    saved(draft)
    made, wanted = read_study(draft.file), read_study(example.file)
    assert made.content.model_dump() == wanted.content.model_dump()
    for key in ("sensitivity", "masking"):
        assert ((key,) in made.source.lines) == ((key,) in wanted.source.lines)


def test_only_what_changed_is_written_and_a_default_leaves(tmp_path):
    before = (
        "# Ours\nformat: 1\nreports:\n  file: 'a.csv'  # from head office\n  duplicates: drop\n"
        "  id: no\npatterns: {support: 0.2}\nresamples: 50  # quick\n"
    )
    draft = draft_of(tmp_path, before)
    draft.root["reports"]["duplicates"].text = "keep"
    draft.root["patterns"]["support"].text = from_percent("5")
    draft.root["resamples"].text = "60"
    gone = before.replace("  duplicates: drop\n", "").replace("patterns: {support: 0.2}\n", "")
    assert saved(draft) == gone.replace("50", "60")


@pytest.mark.parametrize("example", ["face-falls", "gas-pipelines"])
def test_any_typed_text_is_read_back_as_typed(tmp_path, example):
    draft = draft_of(tmp_path, (ROOT / "examples" / example / "study.yaml").read_text("utf-8"))
    odd = ["a: b # c", "~", "null", "007", "1.50", "*x", "'", "[1, 2]", "<<", "名：甲", "a\n\tb: c"]
    draft.root["note"].text = draft.root["title"].text = "\n".join(odd)
    draft.root["reports"]["missing"].set(odd)
    for text in odd:
        draft.root["reports"]["values"].add(text, text)
    saved(draft)
    settings = read_study(draft.file).content
    assert (settings.note, list(settings.reports.missing)) == ("\n".join(odd), odd)
    assert settings.reports.values == dict(zip(odd, odd, strict=True))


def test_a_short_form_grows_and_an_alias_changes_in_one_place(tmp_path):
    text = "reports: a.csv\nfactors:\n  A: {column: a, values: &c {1: yes}}\n"
    draft = draft_of(
        tmp_path, text + "  B: {column: b, values: *c}\n  C: {column: c, values: *c}\n"
    )
    draft.root["reports"]["id"].text = "number"
    draft.root.find(["factors", "A", "values"]).add("no", "2")
    saved(draft)
    settings = read_study(draft.file).content
    assert (settings.reports.file, settings.reports.id) == ("a.csv", "number")
    values = [sources[0].values for sources in settings.factors.values()]
    assert values == [{"1": "yes", "2": "no"}, {"1": "yes"}, {"1": "yes"}]


def test_comments_stay_with_their_settings(tmp_path):
    draft = draft_of(
        tmp_path,
        "reports:\n  file: a.csv\n  id: n\n\n# About the book\ncodebook: falls\n\n"
        "structure:\n  tiers:\n    - [a]  # deep\n    - [b]  # near\n\n# About the seed\nseed: 4\n",
    )
    draft.root["reports"]["id"].text = ""
    draft.root["reports"]["date"].text = "day"
    draft.root["structure"]["tiers"].parts.reverse()
    assert re.sub(" +#", " #", saved(draft)) == (
        "reports:\n  file: a.csv\n  date: day\n\n# About the book\ncodebook: falls\n\n"
        "structure:\n  tiers:\n    - [b] # near\n    - [a] # deep\n\n# About the seed\nseed: 4\n"
    )


@pytest.mark.parametrize(
    ("path", "typed", "said"),
    [
        (
            "resamples",
            "5",
            "Resamples: 5 is out of range. It must be at least 20, and at most 10000.",
        ),
        ("resamples", "1,000", "Resamples: “1,000” is not a number."),
        ("resamples", "20.5", "Resamples: 20.5 is not a whole number."),
        (
            "patterns.support",
            from_percent("150"),
            "Patterns › Least support: 150% is out of range.",
        ),
        ("base_rate", from_percent("0,5"), "Base rate: “0,5” is not a number."),
        ("reports.file", " ", "Reports › File of reports: This is still empty."),
    ],
)
def test_a_wrong_value_is_refused_by_its_label(tmp_path, path, typed, said):
    draft = draft_of(tmp_path, "reports: a.csv\n")
    draft.root.find(path.split(".")).text = typed
    with pytest.raises(HandrailError) as refusal:
        saved(draft)
    assert in_plain_words(refusal.value).startswith(said)
    assert draft.file.read_text() == "reports: a.csv\n"


def test_two_entries_of_one_name_and_clashing_forms_are_refused(tmp_path):
    draft = draft_of(tmp_path, UNUSUAL)
    twin = draft.root["factors"].add("other", "Sex")
    with pytest.raises(HandrailError, match="twice"):
        saved(draft)
    twin.remove()
    draft.root["time"]["findings"]["entries"].add({"A": "yes"}, "3")
    with pytest.raises(HandrailError, match="together"):
        saved(draft)


def test_numbers_are_read_as_people_type_them():
    assert [from_percent(x) for x in ("７．５％", "100", "0。1", "x")] == [
        "0.075",
        "1",
        "0.001",
        "x",
    ]
    assert [in_percent(x) for x in ("0.07", "1", "")] == ["7", "100", ""]
    assert series_in("10,20， 30, 1,500") == ["10", "20", "30", "1,500"]


def test_another_tabs_change_is_kept_unless_both_changed_one_setting(tmp_path):
    first = draft_of(tmp_path, "reports: a.csv\n")
    second, third = Draft(first.file), Draft(first.file)
    first.root["title"].text, second.root["seed"].text, third.root["title"].text = "A", "3", "B"
    saved(first)
    assert saved(second) == "reports: a.csv\ntitle: A\nseed: 3\n"
    with pytest.raises(HandrailError, match="another tab"):
        saved(third)


def test_typing_during_a_save_stays(tmp_path):
    draft = draft_of(tmp_path, "reports: a.csv\n")
    draft.root["title"].text = "A"
    snapshot = draft.snapshot()
    draft.root["note"].text = "later"
    saved(snapshot)
    draft.follow_file(snapshot)
    assert draft.changed() == ["note"]


NAMED = """reports: a.csv
codebook: falls
factors:
  Wet: rain
  Night: dark
  D1: {column: harness, is: none}
structure: {require: [Wet -> D1, Night -> D1]}
diagnosis: [Wet, Night, D1]
"""


def test_renaming_and_removing_factors_carries_their_references(tmp_path):
    draft = draft_of(tmp_path, NAMED)
    wet, night, coded = draft.root["factors"].parts
    wet.name.text = "Rain"
    night.remove()
    coded.remove()
    settings = YAML(typ="base").load(saved(draft))
    assert settings["factors"] == {"Rain": "rain"}
    assert settings["structure"] == {"require": ["Rain -> D1"]}
    assert settings["diagnosis"] == ["Rain", "D1"]


def test_a_dropped_file_stays_inside_the_study_and_replaces_nothing(tmp_path):
    draft, dropped = draft_of(tmp_path, "reports: a.csv\n"), DroppedFiles()
    for given in "..\\../study.yaml", "unused.csv":
        dropped.add(given, BytesIO(b"mine"))
    name, _ = (draft.hold(file.path) for file in dropped.files)
    dropped.clear()
    draft.root["masking"].set({"names_file": name})
    saved(draft)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["study-2.yaml", "study.yaml"]


@pytest.mark.parametrize(
    ("text", "said", "keys"),
    [
        (
            "reports: a.csv\ndesign: cohort\n",
            "Design: The design “All sites, shifts or periods, with an accident or not” needs",
            ("design",),
        ),
        (
            "reports: a.csv\nfactors: {Age: {column: age, edges: 3}}\n",
            "Factors from columns › Age: One edge makes no bin. Give both ends, or use “Boundaries",
            ("factors", "Age", 0),
        ),
    ],
)
def test_a_fault_is_told_by_labels_with_no_path_or_line(tmp_path, text, said, keys):
    with pytest.raises(HandrailError) as fault:
        read_study(draft_of(tmp_path, text).file)
    assert in_plain_words(fault.value).startswith(said)
    assert not re.search(r"`|line \d|study\.yaml", in_plain_words(fault.value))
    assert setting_at_fault(fault.value) == keys


def test_a_fault_in_another_file_points_to_the_setting_that_names_it(tmp_path):
    draft_of(tmp_path, "reports: a.csv\n")
    error = HandrailError("It is empty.", file=tmp_path / "a.csv", place="line 2")
    assert in_plain_words(error) == "a.csv, line 2: It is empty."
    assert setting_at_fault(error) == ("reports", "file")
    error.file, error.keys = tmp_path / "book.yaml", ("factors", "Slip")
    assert (in_plain_words(error), setting_at_fault(error)) == ("Codebook › Slip: It is empty.", ())


def test_a_setting_is_found_by_its_words_in_either_language():
    assert settings_with("HEADER row")[0][-1] is STUDY.fields["reports"].fields["header_row"]
    with speaking("zh"):
        assert [one.key for one in settings_with("乱码")[0]] == ["reports", "encoding"]
