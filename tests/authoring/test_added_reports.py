"""Next year's reports: read under the first file's, and reviewed before they are saved."""

from io import BytesIO

import pandas as pd
import pytest

from handrail.analyses.study_file import read_study
from handrail.authoring.adding.pending_reports import PendingReports, take_out
from handrail.authoring.changes.applying import apply_change, undo_change
from handrail.formats.decision_log import add_decisions, read_decisions
from handrail.formats.several_sheets import left_blank
from handrail.model.decisions import Decision
from handrail.model.errors import HandrailError
from handrail.model.language import addressing
from handrail.study.decisions.applying import random_sample
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.reports.corpus import read_corpus
from handrail.study.settings import decisions_lock


def text(number):
    return f"Worker {number} fell {number + 2} feet from a ladder that the crew had left untied."


def rows(numbers, date="2023-03-25", **columns):
    cells = {"id": [f"A{n}" for n in numbers], "date": date, "story": list(map(text, numbers))}
    return pd.DataFrame(cells | {"kind": "fall"} | columns)


def study_of(folder, first, reports="id: id, text: story, date: date", rest="codebook: falls"):
    first.to_csv(folder / "first.csv", index=False)
    (folder / "study.yaml").write_text(f"reports: {{file: first.csv, {reports}}}\n{rest}\n")
    return folder / "study.yaml"


def corpus(file):
    return read_corpus(read_study(file), needs_text=False)


def dropped(table, name="next.csv", **options):
    pending = PendingReports()
    pending.dropped.add(name, BytesIO(table.to_csv(index=False, **options).encode()))
    return pending


def save(pending, file):
    shown = pending.review(file)
    return apply_change(file, "Add", lambda change: pending.add_to(change, shown))


def test_each_file_is_read_in_its_own_way(tmp_path):
    added = "added: [{file: next.csv, date_order: mdy, columns: {story: 经过}}]"
    file = study_of(
        tmp_path, rows([1, 2], "25/03/2023"), f"id: id, text: story, date: date, {added}"
    )
    later = rows([3], "03/04/2024").rename(columns={"story": "经过", "id": " ID"})
    later.to_csv(tmp_path / "next.csv", index=False, sep=";", encoding="gb18030")
    found = corpus(file)
    assert found.ids.tolist() == ["A1", "A2", "A3"]
    assert found.full_texts.tolist() == [text(1), text(2), text(3)]
    assert found.dates.dt.strftime("%Y %m %d").tolist() == ["2023 03 25"] * 2 + ["2024 03 04"]
    assert [one.name for one in found.files] == ["first.csv", "next.csv"]
    assert found.title == "Accidents in first.csv and next.csv"


def test_reports_without_ids_keep_their_names_and_new_ones_name_their_file(tmp_path):
    file = study_of(tmp_path, rows([1, 2])[["story"]], "text: story, added: next.csv")
    rows([2, 3])[["story"]].to_csv(tmp_path / "next.csv", index=False)
    assert corpus(file).ids.tolist() == ["line 2", "line 3", "next.csv, line 3"]


def test_numbers_that_start_anew_are_other_accidents_and_are_not_joined(tmp_path):
    file = study_of(tmp_path, rows(range(10)), "id: id, text: story, date: date, added: next.csv")
    rows(range(10), story=list(map(text, range(20, 30)))).to_csv(tmp_path / "next.csv", index=False)
    assert corpus(file).full_texts.tolist() == list(map(text, [*range(10), *range(20, 30)]))


def test_rows_of_codes_that_are_equal_by_chance_all_count(tmp_path):
    codes = pd.DataFrame({"wet": list("yyny"), "dark": list("nyyy")})
    file = study_of(tmp_path, codes, "added: next.csv", "factors: {Wet: wet}")
    codes[::-1].to_csv(tmp_path / "next.csv", index=False)
    assert len(corpus(file).ids) == 8
    pd.concat([codes, codes.head(1)]).to_csv(tmp_path / "next.csv", index=False)
    assert len(corpus(file).ids) == 5


def test_a_column_of_ticks_that_a_file_lacks_is_not_known_there(tmp_path):
    file = study_of(tmp_path, rows([1, 2], wet=["x", None]), "text: story, added: next.csv")
    rows([3]).to_csv(tmp_path / "next.csv", index=False)
    assert left_blank(corpus(file).table["wet"]).tolist() == [False, True, False]


def test_repeats_are_counted_and_asked_about_and_undo_restores_the_bytes(tmp_path):
    file = study_of(tmp_path, rows(range(10)))
    before = {one: one.read_bytes() for one in (file, tmp_path / "first.csv")}
    later = pd.concat([rows(range(7, 15)), rows([0], story=text(90)), rows([91], story=text(1))])
    pending = dropped(later)
    (one,) = (review := pending.review(file)).files
    assert (one.read, one.copies, one.same_id, len(one.same_text)) == (10, 3, ["A0"], 1)
    assert not review.is_ready
    with pytest.raises(HandrailError, match="Not added"):
        save(pending, file)
    pending.dropped.choices["next.csv"] |= {"same_id": "keep", "same_text": "drop"}
    assert pending.review(file).effects.after == 16
    save(pending, file)
    assert corpus(file).full_texts.tolist() == list(map(text, [*range(15), 90]))
    assert (tmp_path / "added/next.csv").read_text() == later.to_csv(index=False)
    assert dropped(rows(range(15))).review(file).added == 0
    apply_change(file, "Take out", lambda change: take_out(change, "added/next.csv"))
    assert len(corpus(file).ids) == 10
    undo_change(file), undo_change(file)
    assert {one: one.read_bytes() for one in before} == before


def test_a_missing_text_and_an_open_order_of_dates_are_asked_for_by_their_controls(tmp_path):
    file = study_of(tmp_path, rows(range(10)))
    pending = dropped(rows([11], "03/04/2024").rename(columns={"story": "narrative"}))
    with addressing("en", in_browser=True):
        (one,) = pending.review(file).files
        assert (one.needed, one.extra) == (["story"], ["narrative"])
        assert "`" not in str(one.fault)
        pending.dropped.choices["next.csv"]["columns"]["story"] = "narrative"
        (one,) = pending.review(file).files
        assert one.asks_date_order
        assert "Dates are written as" in str(one.fault)
    pending.dropped.choices["next.csv"]["date_order"] = "dmy"
    save(pending, file)
    assert corpus(file).dates.iloc[-1] == pd.Timestamp(2024, 4, 3)


def test_a_filter_that_drops_all_new_reports_and_a_new_spelling_are_found(tmp_path):
    file = study_of(tmp_path, rows(range(10)), "id: id, text: story, where: {kind: fall}")
    review = dropped(rows([11, 12], kind="Falls")).review(file)
    assert (review.effects.after, list(review.effects.left_out.values())) == (10, [2])
    assert review.files[0].new_values == {"kind": ["Falls"]}


def test_decisions_stay_and_the_sample_is_whole_once_the_counted_new_reports_are_checked(tmp_path):
    file = study_of(tmp_path, rows(range(100)))
    finder = ReportFinder(old := corpus(file))
    checked = finder.random_order[:40].tolist()
    said = {"factor": "D1", "codebook": "falls", "present": True, "by": "coder A", "at": ""}
    made = [Decision(report=finder.key(row), **said) for row in checked]
    add_decisions(log := tmp_path / "decisions.jsonl", made, decisions_lock(file))
    pending = dropped(rows(range(100, 200)))
    effects = pending.review(file).effects
    assert (effects.decided, effects.decisions_lost, effects.sample.holds) == (40, 0, False)
    save(pending, file)
    finder = ReportFinder(new := corpus(file), decisions := read_decisions(log))
    found = [row for one in decisions for row in finder.find(one.report)]
    assert new.ids.iloc[found].tolist() == old.ids.iloc[checked].tolist()
    unchecked = [row for row in finder.random_order if row not in found]
    next_up = unchecked[: effects.sample.to_check]
    assert min(next_up) >= 100
    assert len(random_sample(finder.random_order, found)) < 20
    assert len(random_sample(finder.random_order, [*found, *next_up])) == 40 + len(next_up)


def test_documents_join_a_folder_that_stays_as_it_is(tmp_path):
    (tmp_path / "cases").mkdir()
    for number in range(3):
        (tmp_path / f"cases/{number}.md").write_text(text(number))
    (file := tmp_path / "study.yaml").write_text("reports: cases\ncodebook: falls\n")
    pending = PendingReports()
    for name, number in {"copy.md": 0, "1.md": 11, "new.md": 12}.items():
        pending.dropped.add(name, BytesIO(text(number).encode()))
    (one,) = pending.review(file).files
    assert (one.copies, one.same_id) == (1, ["1.md"])
    pending.dropped.choices["documents"]["same_id"] = "keep"
    save(pending, file)
    assert corpus(file).ids.tolist() == ["0.md", "1.md", "2.md", "documents/1.md", "new.md"]
    assert len(list((tmp_path / "cases").iterdir())) == 3
