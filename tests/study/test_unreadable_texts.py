"""R9: what the codebook cannot read is left out and counted. All texts are model-written."""

import pandas as pd
import pytest
from studies import CARELESS, D1, HARNESS, analysed, factor, write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.starting.from_table import start_study
from handrail.formats.decision_log import add_decisions
from handrail.model.decisions import Decision
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study

SPANISH = [
    "El trabajador no llevaba arnés y cayó desde el andamio.",
    "Caída de escalera",
    "EL EMPLEADO RESBALO EN EL TECHO MOJADO Y CAYO AL SUELO",
    "Employee #1 se apoyó en la pared y perdió el equilibrio.",
]
OTHERS = [
    "Der Dachdecker stürzte vom Gerüst.",
    "作業員が足場から転落した。",
    "Рабочий упал с лесов",
    "工人未系安全带从脚手架坠落".encode().decode("latin-1"),
]
READABLE = [
    HARNESS,
    CARELESS,
    "Laceration L index finger",
    "EE slip, no PPE",
    "工人未系安全带坠落。",
]
OTHER_LANGUAGE = "in a language other than the codebook's, or garbled"
CAUSES = "直接原因：\n工人未系安全带，在脚手架上作业时失足坠落。\n间接原因：\n安全教育培训不到位。"


def left_out(folder):
    corpus = code_study(read_study(folder), no_progress).corpus
    assert corpus.read == len(corpus.ids) + sum(one.count for one in corpus.skipped)
    return {one.reason: one.count for one in corpus.skipped}


def test_other_languages_do_not_dilute_the_shares(tmp_path):
    results = analysed(tmp_path, {"text": [*READABLE, *SPANISH, *OTHERS]})
    assert [(one.reason, one.count) for one in results.reports.skipped] == [(OTHER_LANGUAGE, 8)]
    assert (factor(results, D1).count, factor(results, D1).total) == (3, 5)


def test_a_file_that_cannot_be_read_at_all_is_refused_unless_kept(tmp_path):
    with pytest.raises(HandrailError, match=r"Every report is in a language.*`unreadable: keep`"):
        left_out(write_study(tmp_path, {"text": SPANISH}))
    assert left_out(write_study(tmp_path, {"text": SPANISH}, reports="unreadable: keep")) == {}


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (
            "[sin arnés, andamio, escalera, resbaló, techo mojado]",
            {"in English": 2, "in Chinese": 1},
        ),
        ("[harness]", {"in a language": 4, "in Chinese": 1}),
        ("[安全带]", {"in a language": 4, "in English": 2}),
    ],
)
def test_a_codebook_of_ones_own_reads_the_language_of_its_cues(tmp_path, cues, expected):
    texts = [HARNESS, CARELESS, *SPANISH, READABLE[-1]]
    write_study(tmp_path, {"text": texts}, "codebook: own.yaml")
    book = f"dimensions: {{d: D}}\nfactors: {{F: {{dimension: d, mentions: {cues}}}}}"
    (tmp_path / "own.yaml").write_text(book, encoding="utf-8")
    found = left_out(tmp_path)
    assert {
        key: found.pop(next(x for x in found if x.startswith(key))) for key in expected
    } == expected
    assert not found


def test_a_report_that_someone_has_coded_stays(tmp_path):
    write_study(tmp_path, {"text": [HARNESS, *SPANISH]}, reports="unreadable: keep")
    key = code_study(read_study(tmp_path), no_progress).finder.key(1)
    decision = Decision(report=key, factor=D1, present=True, by="a", at="")
    add_decisions(tmp_path / "decisions.jsonl", [decision], tmp_path / "lock")
    assert left_out(write_study(tmp_path, {"text": [HARNESS, *SPANISH]})) == {OTHER_LANGUAGE: 3}


def test_a_stand_in_is_no_text(tmp_path):
    texts = [HARNESS, "N/A", "See attached report.", "详见附件", "???", "-", "Fell."]
    assert left_out(write_study(tmp_path, {"text": texts}, reports="text: text")) == {"no text": 5}


def test_a_bulletin_is_counted_apart_among_investigations_alone(tmp_path):
    bulletins = [f"2020年3月{n}日，某工地发生高处坠落事故，造成1人死亡。" for n in range(1, 4)]
    bulletins[0] += "事故原因正在调查中。"
    brief = ["某工地发生坠落事故。原因：梯子放在斜坡上。", "一名工人未系安全带坠落。"]
    full = [
        f"2021年5月{n}日，某工地发生事故。{'工人在三层作业。' * 8}\n{CAUSES}" for n in range(1, 11)
    ]
    assert left_out(write_study(tmp_path, {"text": [*full, *bulletins, *brief]})) == {
        "a bare bulletin among full investigations, which names no cause": 3
    }
    assert left_out(write_study(tmp_path, {"text": [*bulletins * 3, *brief]})) == {}


@pytest.mark.parametrize(("text", "language"), [(CAUSES, "zh"), (HARNESS, "en")])
def test_a_chinese_corpus_gets_a_chinese_report(tmp_path, text, language):
    pd.DataFrame({"id": range(5), "text": [text] * 5}).to_csv(tmp_path / "t.csv", index=False)
    assert read_study(start_study(tmp_path, tmp_path / "t.csv").file).content.language == language
