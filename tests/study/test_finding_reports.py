"""R5: a decision follows its report, and never moves to another accident."""

import os
import shutil
from dataclasses import replace

import pandas as pd
import pytest
from released.inputs import BOOK, HEADER, stories, write_pdf_form, write_word_form
from studies import analysed, findings, write_study

from handrail.analyses.study_file import read_study
from handrail.formats.decision_log import add_decisions
from handrail.formats.first_reading import first_reading
from handrail.model.decisions import Decision
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study
from handrail.study.decisions.applying import random_sample
from handrail.study.decisions.report_finder import report_key

SETTINGS = "codebook: book.yaml\ncoding: {train: false}"
LONG_HEADER = " ".join(stories(5, seed=9)) + " " + HEADER
both_kinds = pytest.mark.parametrize("fingerprinted", [True, False])


def table(folder, texts, ids=None, reports="id: id, text: text", **columns):
    ids = range(1, len(texts) + 1) if ids is None else ids
    write_study(folder, {"id": ids, "text": texts, **columns}, SETTINGS, reports)
    (folder / "book.yaml").write_text(BOOK, "utf-8")
    return folder


def documents(folder):
    (folder / "reports").mkdir()
    (folder / "book.yaml").write_text(BOOK, "utf-8")
    (folder / "study.yaml").write_text(f"reports: reports\n{SETTINGS}")
    return folder / "reports"


def coded(folder):
    return code_study(read_study(folder), no_progress)


def store(folder, keys, fingerprinted=True, present=True, at="2024-06-01T12:00:00+00:00"):
    """Each key in a coder's name of its own, by which its decision is told from the others."""
    decisions = [
        Decision(
            report=key if fingerprinted else replace(key, fingerprint=None),
            factor="S1 Ice",
            present=present,
            by=str(row),
            at=at,
        )
        for row, key in keys.items()
    ]
    add_decisions(folder / "decisions.jsonl", decisions, folder / "lock")


def check(folder, fingerprinted=True, rows=None, **options):
    found = coded(folder)
    rows = range(len(found.machine)) if rows is None else rows
    store(folder, {row: found.finder.key(row) for row in rows}, fingerprinted, **options)


def followed(folder):
    """For each row that was decided on, the row that has its decision now."""
    votes = coded(folder).decided.votes
    return dict(zip(votes["coder"].astype(int), votes["report"], strict=True))


def in_place(count):
    return {row: row for row in range(count)}


def formulas(year, shift=0):
    places = ["Leeds", "York", "Hull", "Bath", "Derby", "Stoke", "Luton"]
    return [
        f"On {n + 1} March {year}, a roofer at the {places[(n + shift) % 7]} site fell from "
        f"a {('ladder', 'scaffold', 'roof')[n % 3]} and was taken to hospital."
        for n in range(30)
    ]


NEXT_YEARS = {
    "header": lambda seed: [HEADER + story for story in stories(30, seed=seed)],
    "long header": lambda seed: [LONG_HEADER + story for story in stories(30, seed=seed)],
    "chinese": lambda seed: ["生产安全事故报告表。" * 12 + one for one in stories(30, "zh", seed)],
    "another year": lambda seed: formulas(2022 + seed),
    "another place": lambda seed: formulas(2022, seed),
    "header and formula": lambda seed: [HEADER + text for text in formulas(2022 + seed)],
    "same numbers": lambda seed: [
        f"{LONG_HEADER}Report {n} of site {n}. He {('slid on ice', 'was hit by a crane')[seed]}."
        for n in range(30)
    ],
    "log": lambda seed: [
        f"{2001 + seed}年5月{n + 1}日，某矿发生顶板事故，死亡1人。" for n in range(30)
    ],
    "blank forms": lambda seed: [HEADER] * 24 + stories(6, seed=seed),
    "stock phrases": lambda seed: ["Fell from ladder"] * 24 + stories(6, seed=seed),
}


@both_kinds
@pytest.mark.parametrize("kind", NEXT_YEARS)
def test_next_years_file_with_the_same_ids_takes_no_decision(tmp_path, kind, fingerprinted):
    check(table(tmp_path, NEXT_YEARS[kind](0)), fingerprinted)
    assert followed(tmp_path) == in_place(30)
    assert followed(table(tmp_path, NEXT_YEARS[kind](1))) == {}


def test_the_audit_counts_what_is_not_applied_and_this_years_checks_apply(tmp_path):
    check(table(tmp_path, NEXT_YEARS["blank forms"](0)))
    check(table(tmp_path, NEXT_YEARS["blank forms"](1)), rows=range(5))
    assert followed(tmp_path) == in_place(5)
    assert "30 coding decisions" in findings(analysed(tmp_path))["unmatched-decisions"].message


CORRECTIONS = {
    "typos": lambda text: (
        text.replace("fitter", "fiter").replace("fell", "feel").replace("搬", "般")
    ),
    "at the end": lambda text: text + " He went home after 2 days.",
    "in front": lambda text: "Amended on 3 May. " + text,
    "within": lambda text: text.replace(". ", ". It was dark. ", 1).replace(
        "，", "，当时天黑，", 1
    ),
    "line breaks": lambda text: text.replace(" the ", "\nthe ").replace("的", "的\n "),
}


@both_kinds
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("correction", CORRECTIONS)
def test_decisions_follow_corrected_texts(tmp_path, correction, language, fingerprinted):
    check(table(tmp_path, texts := stories(30, language)), fingerprinted)
    found = followed(table(tmp_path, list(map(CORRECTIONS[correction], texts))))
    assert found.items() <= in_place(30).items()
    # An opening may hold too little that is particular to survive two typos.
    assert len(found) >= (27 if correction == "typos" and not fingerprinted else 30)


@both_kinds
@pytest.mark.parametrize("correction", ["typos", "at the end", "in front", "within"])
def test_behind_a_header_only_a_fingerprint_follows_many_typos(tmp_path, correction, fingerprinted):
    check(table(tmp_path, texts := NEXT_YEARS["long header"](0)), fingerprinted)
    expected = {} if correction == "typos" and not fingerprinted else in_place(30)
    assert followed(table(tmp_path, list(map(CORRECTIONS[correction], texts)))) == expected


@pytest.mark.parametrize("correction", ["typos", "at the end"])
def test_decisions_follow_corrected_formulas(tmp_path, correction):
    check(table(tmp_path, texts := NEXT_YEARS["header and formula"](0)))
    assert followed(table(tmp_path, list(map(CORRECTIONS[correction], texts)))) == in_place(30)


@pytest.mark.parametrize(
    ("typed", "is_followed"),
    [("tkaen", True), ("takn", True), ("takken", True), ("tacen", True), ("rushed", False)],
)
def test_behind_a_header_any_decision_follows_one_typo(tmp_path, typed, is_followed):
    texts = NEXT_YEARS["header and formula"](0)
    check(table(tmp_path, [*texts[:29], texts[29].replace("taken", typed)]), fingerprinted=False)
    assert followed(table(tmp_path, texts)) == in_place(29 + is_followed)


def test_another_digit_is_no_typo(tmp_path):
    check(table(tmp_path, texts := NEXT_YEARS["header and formula"](0)), fingerprinted=False)
    assert followed(table(tmp_path, [*texts[:29], texts[29].replace("2022", "2023")])) == in_place(
        29
    )


@both_kinds
def test_without_ids_a_corrected_text_is_known_by_its_opening(tmp_path, fingerprinted):
    texts = [" ".join(stories(3, seed=n)) for n in range(30)]
    check(table(tmp_path, texts, reports="text: text"), fingerprinted)
    mended = [f"{text} He went home." for text in texts]
    assert followed(table(tmp_path, mended, reports="text: text")) == in_place(30)
    others = [" ".join(stories(3, seed=n)) for n in range(30, 60)]
    assert followed(table(tmp_path, others, reports="text: text")) == {}


@both_kinds
def test_a_rewritten_stock_phrase_does_not_pass_its_decision_to_its_twin(tmp_path, fingerprinted):
    texts = [*stories(28), "Fell from ladder", "Fell from ladder"]
    check(table(tmp_path, texts), fingerprinted)
    assert followed(table(tmp_path, [*texts[:29], "Struck by a truck"])) == in_place(29)


def test_a_corrected_or_cut_text_is_followed_among_replaced_ones(tmp_path):
    texts = [" ".join(stories(3, seed=n)) + f" He fell {n} feet." for n in range(10)]
    check(table(tmp_path, texts))
    assert followed(table(tmp_path, [texts[0] + " More.", *stories(9, seed=99)])) == {0: 0}
    changed = [texts[0].replace("0 feet", "12 feet"), texts[1][:250], *texts[2:]]
    assert followed(table(tmp_path, changed)) == in_place(10)


@both_kinds
def test_a_lone_document_is_not_taken_for_another_on_the_same_form(tmp_path, fingerprinted):
    file = documents(tmp_path) / "1.txt"
    file.write_text(text := LONG_HEADER + " ".join(stories(2)))
    check(tmp_path, fingerprinted)
    file.write_text(text + " He went home.")
    assert followed(tmp_path) == {0: 0}
    file.write_text(LONG_HEADER + " ".join(stories(2, seed=1)))
    assert followed(tmp_path) == {}


@both_kinds
def test_real_investigations_saved_in_turn_as_one_file(tmp_path, shared, fingerprinted):
    file = documents(tmp_path) / "1.pdf"
    for source in sorted((shared / "data/ntsb_pdf").iterdir()):
        shutil.copy(source, file)
        assert followed(tmp_path) == {}
        check(tmp_path, fingerprinted)
        assert followed(tmp_path) == {0: 0}


def test_a_form_of_which_only_the_labels_were_read_must_be_older_than_the_decision(tmp_path):
    files = [documents(tmp_path) / "0.pdf", *(tmp_path / f"reports/{n}.pdf" for n in (1, 2, 3))]
    for file, story in zip(files, stories(4), strict=True):
        write_pdf_form(file, "", story)
    keys = {row: report_key(file.name, first_reading(file)) for row, file in enumerate(files)}
    store(tmp_path, keys, fingerprinted=False)
    os.utime(files[2], (1e9, 1e9))
    assert followed(tmp_path) == {2: 2}


@pytest.mark.parametrize("count", [1, 2, 12])
def test_a_form_with_a_short_story_is_known_by_its_first_reading(tmp_path, count):
    folder = documents(tmp_path)
    files = [folder / f"{n:02}.docx" for n in range(count)]
    for n, file in enumerate(files):
        write_word_form(file, f"Worker {n} fell from the roof.")
    keys = {row: report_key(file.name, first_reading(file)) for row, file in enumerate(files)}
    store(tmp_path, keys, fingerprinted=False)
    assert coded(tmp_path).finder.key(0).digest != keys[0].digest
    assert followed(tmp_path) == in_place(count)
    for n, file in enumerate(files):
        write_word_form(file, f"Worker {n} fell from a ladder.")
    assert followed(tmp_path) == {}


def coded_table(folder, days, reports="id: id, date: date", ice=("no",) * 30):
    columns = {"id": range(30), "date": days, "ice": ice, "wind": ["yes", "no"] * 15}
    return write_study(folder, columns, "codebook: none\nfactors: {S1 Ice: ice}", reports)


def days(year, form="%Y-%m-%d"):
    return pd.date_range(f"{year}-03-01", periods=30).strftime(form)


@pytest.mark.parametrize("reports", ["id: id, date: date", "date: date"])
def test_a_row_without_text_is_known_by_its_cells(tmp_path, reports):
    check(coded_table(tmp_path, days(2022), reports), rows=range(10))
    coded_table(tmp_path, days(2022, "%m/%d/%Y"), reports, ice=["yes", *["no"] * 29])
    assert followed(tmp_path) == in_place(10)
    assert followed(coded_table(tmp_path, days(2023), reports)) == {}


def test_a_bare_id_is_not_that_of_an_accident_after_the_decision(tmp_path):
    check(coded_table(tmp_path, days(2022)), fingerprinted=False)
    assert followed(tmp_path) == in_place(30)
    assert followed(coded_table(tmp_path, days(2025))) == {}


@both_kinds
@pytest.mark.parametrize("reports", ["id: id, ", ""])
def test_decisions_survive_a_further_column_and_new_numbers(tmp_path, reports, fingerprinted):
    texts, causes = NEXT_YEARS["header"](0), ["Haste", None, "No rule"] * 10
    check(table(tmp_path, texts, reports=f"{reports}text: text"), fingerprinted)
    table(tmp_path, texts[::-1], reports=f"{reports}text: [cause, text]", cause=causes)
    assert followed(tmp_path) == {row: 29 - row for row in range(30)}


@both_kinds
def test_of_joined_rows_any_yes_counts_and_a_no_must_cover_all(tmp_path, fingerprinted):
    pieces = [f"{story} It was icy." for story in stories(10)]
    pieces[7] = pieces[6]
    ids = [f"A{row // 2}" for row in range(10)]
    table(tmp_path, pieces, ids)
    for present, rows in ((True, [0]), (False, [1, 2, 3, 4, 6])):
        for row in rows:
            store(tmp_path, {0: report_key(ids[row], pieces[row])}, fingerprinted, present)
    results = analysed(tmp_path)
    assert results.table["S1 Ice"].tolist() == ["yes", "no", "yes", "no", "yes"]
    assert (results.coding.decisions, results.coding.unmatched_decisions) == (3, 1)
    assert "only some of the rows" in findings(results)["unmatched-decisions"].message


def sample(folder):
    found = coded(folder)
    return set(random_sample(found.finder.random_order, found.decided.final["report"]).tolist())


@both_kinds
@pytest.mark.parametrize("every", [1, 3, 50])
def test_a_random_sample_stays_one_after_corrections(tmp_path, every, fingerprinted):
    table(tmp_path, texts := stories(400))
    first = coded(tmp_path).finder.random_order[:40].tolist()
    check(tmp_path, fingerprinted, first)
    table(tmp_path, [text + " He went home." * (n % every == 0) for n, text in enumerate(texts)])
    assert sample(tmp_path) == set(first)
    more = [row for row in coded(tmp_path).finder.random_order.tolist() if row not in first][:40]
    check(tmp_path, rows=more)
    assert sample(tmp_path) == {*first, *more}


def test_a_sample_of_the_former_reports_is_none_of_three_times_as_many(tmp_path):
    table(tmp_path, texts := stories(200))
    check(tmp_path, rows=coded(tmp_path).finder.random_order[:40].tolist())
    table(tmp_path, [text + " He went home." for text in texts] + stories(400, seed=1))
    assert len(followed(tmp_path)) == 40
    assert len(sample(tmp_path)) < 20
