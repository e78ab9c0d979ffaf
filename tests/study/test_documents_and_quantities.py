import json

import pytest
from studies import CARELESS, D1, E1, HARNESS, NOTHING, analysed, factor

import handrail as hr
from handrail.authoring.starting.from_table import start_study
from handrail.cli import main
from handrail.model.errors import HandrailError


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "reports"
    folder.mkdir()
    texts = {
        "a.txt": f"History\n\n{CARELESS}\n\nProbable Cause\n\n{HARNESS}",
        "b.txt": "一、事故经过\n工人不慎坠落。\n二、直接原因\n未系安全带。",
        "c.txt": f"{CARELESS}\n\nRecommendations\n\nDo not work without a harness.",
        "photo.jpg": "",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_a_folder_of_documents_is_a_study_and_advice_is_no_fact(folder, tmp_path):
    start_study(tmp_path / "study", folder, "falls")
    results = analysed(tmp_path / "study")
    assert results.table[D1].to_dict() == {"a.txt": "yes", "b.txt": "yes", "c.txt": "no"}
    assert (results.reports.read, results.reports.skipped[0].examples) == (4, ("photo.jpg",))


def test_only_named_sections_are_coded(folder, tmp_path):
    start_study(tmp_path / "study", folder, "falls", sections=["probable cause", "直接原因"])
    results = analysed(tmp_path / "study")
    assert (factor(results, D1).count, factor(results, E1).count) == (2, 0)
    assert results.reports.skipped[-1].examples == ("c.txt",)
    start_study(tmp_path / "other", folder, "falls", sections=["Probably Cause"])
    with pytest.raises(HandrailError, match="Did you mean 'Probable Cause'"):
        analysed(tmp_path / "other")


def test_code_works_without_a_study(folder, capsys):
    main(["code", str(folder), "--codebook", "falls", "--json"])
    counts = {row["name"]: row["count"] for row in json.loads(capsys.readouterr().out)["factors"]}
    assert counts[D1] == 2
    assert not (folder / ".handrail").exists()


def test_a_proposed_draft_codes_the_reports_and_is_never_overwritten(tmp_path, capsys):
    texts = [f"On day {n} the cart rolled because the brake was defective." for n in range(12)]
    (tmp_path / "reports.csv").write_text("\n".join(["narrative", *texts, NOTHING]))
    command = ["code", str(tmp_path / "reports.csv"), "--propose", str(tmp_path / "draft.yaml")]
    main(command)
    assert hr.code(hr.read_codebook(tmp_path / "draft.yaml"), texts).table.any(axis=1).all()
    with pytest.raises(SystemExit):
        main(command)
    assert "exists" in capsys.readouterr().err


def test_a_stated_height_is_binned_and_silence_is_its_own_state(tmp_path):
    results = analysed(
        tmp_path,
        {
            "narrative": [
                "He fell 20 ft to the ground.",
                "He fell 2 metres.",
                "工人从9米高处坠落。",
                NOTHING,
            ]
        },
        """
        factors:
          height: {quantity: fall height, unit: ft, cuts: 20}
          high: {quantity: fall height, at_least: 7}
        """,
    )
    high, low = "20 or more (ft)", "under 20 (ft)"
    assert results.table["height"].tolist() == [high, low, high, "not stated"]
    assert results.table["high"].tolist() == ["no", "no", "yes", "no"]
    (quote,) = factor(results, f"height: {low}").quotes
    assert "2 metres" in quote.passage[quote.start : quote.end]


def test_duplicates_can_be_dropped_and_are_then_accounted_for(tmp_path):
    results = analysed(
        tmp_path, {"narrative": [CARELESS, HARNESS, CARELESS]}, reports="duplicates: drop"
    )
    assert (results.reports.used, results.reports.skipped[0].examples) == (2, ("line 4",))
