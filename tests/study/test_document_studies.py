"""Forms, zip files and lone text files, from the file to the codes."""

from io import BytesIO

import pytest
from made_documents import paragraph, pdf_of, printed, table, word_of, zipped
from studies import CARELESS, HARNESS

from handrail.analyses.study_file import read_study
from handrail.authoring.starting.pending_study import PendingStudy
from handrail.running import run
from handrail.study.reports.corpus import read_study_table


def test_r3_forms_are_coded_by_their_answers(tmp_path):
    rows = ["Harness worn|No", "Slippery surface|No", "Defective ladder|Yes", "Lack of training|"]
    checklist = ["Check|Yes|No", "Harness worn||X", "Slippery surface||X", "Defective ladder|X|"]
    flat = (dict(zip((50, 300), row.split("|"), strict=True)) for row in rows)
    files = {
        "pairs.docx": word_of(paragraph("He fell.") + table(*rows)),
        "checklist.docx": word_of(table(*checklist)),
        "flat.pdf": pdf_of([printed(*flat)]),
    }
    (tmp_path / "forms.zip").write_bytes(zipped(files))
    (tmp_path / "study.yaml").write_text("reports: forms.zip\ncodebook: falls")
    codes = run(tmp_path).table
    present = {name: [c[:2] for c in row.index[row == "yes"]] for name, row in codes.iterrows()}
    assert present == {name: ["C3", "D1"] for name in files}


@pytest.mark.parametrize(
    ("name", "content", "count"),
    [
        ("all.zip", zipped({"a.txt": HARNESS, "b.txt": CARELESS}), 2),
        ("one.txt", f"Fall at the depot\n\n{HARNESS}\n\n{CARELESS}".encode(), 1),
        ("one.md", f"# Fall\n{HARNESS}".encode(), 1),
    ],
    ids=["zip", "txt", "md"],
)
def test_r8_a_dropped_zip_or_text_file_starts_a_study_of_documents(tmp_path, name, content, count):
    (draft := PendingStudy()).dropped.add(name, BytesIO(content))
    assert draft.propose().fault is None
    reports = read_study_table(read_study(draft.keep(tmp_path)))[1]
    assert len(reports) == count
    assert HARNESS in reports["text"][1]
