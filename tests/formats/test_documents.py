import textwrap

import docx
import pytest
from made_documents import PICTURE, lines_of, paragraph, pdf_of, word_of, zipped

from handrail.analyses.study_file import read_study
from handrail.formats import documents
from handrail.formats.documents import is_documents, read_documents
from handrail.formats.paragraphs import from_plain_text
from handrail.model.errors import HandrailError
from handrail.study.reports.corpus import read_study_table
from handrail.text.sections import keep_sections

STORY = (
    "The crew was laying boards on the upper deck of the new depot when one of the boards "
    "tipped under a carpenter who had unhooked his line to reach for a saw, and he went "
    "through the gap to the level below, where Anna found him some minutes later."
)


def pdf(pages, trailer=""):
    """A PDF with these lines of Courier on each page. None is a page that is a picture."""
    shown = ("".join(f"({line}) Tj T* " for line in lines or []) for lines in pages)
    streams = [f"BT /F 10 Tf 12 TL 50 750 Td {s}ET" if s else PICTURE.format(1, 1) for s in shown]
    return pdf_of(streams, trailer=trailer)


def test_pdf_loses_its_furniture_and_keeps_a_sentence_split_over_pages(tmp_path):
    lines = textwrap.wrap(STORY, 60)
    pages = [
        ["Depot inquiry", "Summary", *lines[:2], "Case 77, sheet 1"],
        ["Depot inquiry", *lines[2:], "", "He recovered.", "Case 77, sheet 2"],
    ]
    (tmp_path / "a.PDF").write_bytes(pdf(pages))
    assert read_documents(tmp_path / "a.PDF").text[1] == f"Summary\n{STORY}\n\nHe recovered."


def test_hyphenated_words_are_mended(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf([["He stood on the scaf-", "fold and then he fell off."]]))
    assert read_documents(tmp_path).text[1] == "He stood on the scaffold and then he fell off."


def test_word_keeps_order_and_list_numbers(tmp_path):
    document = docx.Document()
    document.add_heading("Causes")
    for item in ("No rail", "No light"):
        document.add_paragraph(item, style="List Number")
    row = document.add_table(1, 3).rows[0]
    row.cells[0].text = "直接原因"
    row.cells[1].merge(row.cells[2]).text = "未系带。"
    document.add_paragraph("End.")
    document.save(tmp_path / "a.docx")
    expected = "Causes\n\n1. No rail\n\n2. No light\n\n直接原因\n未系带。\n\nEnd."
    assert read_documents(tmp_path).text[1] == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_wrapped_chinese(tmp_path, encoding):
    story = "工人在三层平台搬运模板时没有系挂安全带，" * 4 + "随后坠落。"
    lines = ["一、事故经过", *textwrap.wrap(story, 28), "二、事故原因", "防护缺失。"]
    (tmp_path / "甲.txt").write_bytes("\r\n".join(lines).encode(encoding))
    assert read_documents(tmp_path).text[1] == f"一、事故经过\n{story}\n\n二、事故原因\n防护缺失。"


def test_short_lines_stay_apart():
    assert from_plain_text("Causes\nNo rail\nNo light") == "Causes\nNo rail\nNo light"


def test_every_file_is_read_or_named(tmp_path):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    files = {
        "sub/b.md": b"He fell.",
        "part.pdf": pdf([[STORY[:60]], None]),
        "scan.pdf": pdf([None]),
        "locked.pdf": pdf([["x"]], lock),
        "broken.pdf": b"%PDF-1.4",
        "broken.docx": b"PK",
        "old.doc": b"\xd0\xcf\x11\xe0",
        "photo.jpg": b"x",
        "empty.txt": b"",
        "~$a.docx": b"x",
        ".git/c.txt": b"x",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    calls = []
    frame = read_documents(tmp_path, lambda *call: calls.append(call))
    assert frame.file.to_dict() == {1: "part.pdf", 2: "sub/b.md"}
    why = {name: reason for reason, names in frame.attrs["skipped"].items() for name in names}
    expected = {"scan.pdf": "OCR", "locked.pdf": "password", "old.doc": ".docx"}
    expected |= {"broken.pdf": "damaged", "broken.docx": "damaged"}
    expected |= {"photo.jpg": "not a PDF", "empty.txt": "no text"}
    assert why.keys() == expected.keys()
    assert all(word in why[name] for name, word in expected.items())
    assert "'part.pdf' has pages that are only pictures" in frame.attrs["notes"][-1]
    assert calls[-1] == (9, 9)


def test_nothing_left_is_an_error(tmp_path, monkeypatch):
    with pytest.raises(HandrailError, match="no report"):
        read_documents(tmp_path)
    with pytest.raises(HandrailError, match="absent"):
        read_documents(tmp_path / "absent.pdf")
    monkeypatch.setattr(documents, "MAX_REPORT_BYTES", 5)
    (tmp_path / "long.txt").write_text("He fell.")
    with pytest.raises(HandrailError, match=r"long\.txt.*limit"):
        read_documents(tmp_path)


def test_what_counts_as_documents(tmp_path):
    paths = [tmp_path, "a.PDF", "a.docx", "a.txt", "a.csv"]
    assert list(map(is_documents, paths)) == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("text", "is_one_report"),
    [
        (STORY, True),
        (textwrap.fill(STORY, 70), True),
        (f"Accident report\n{STORY}\n{STORY}\n", True),
        (f"Summary\n\n{STORY}\n\nCauses\n\nNo rail, no net.", True),
        ("Name: Lee, Ida\nNet hung: No\nShe fell.", True),
        ("一、事故经过\n工人登高，随后坠落。\n二、事故原因\n没有护栏，也没有安全网。", True),
        ("On 5 May, a fitter on the night\nshift fell, and broke an arm.", True),
        ("事故经过\n5月4日，一名工人在平台\n上作业，随后坠落。\n经查，平台没有\n护栏。", True),
        ("Case number, What happened\n1, He fell.", False),
        ("编号，经过\n1，工人坠落。", False),
        ("Employee #1 was on the dock when\nit tipped. Employee #1 fell.", True),
        (f"Narrative\n{STORY}\n{STORY}\n", False),
        (f"{STORY}\n" * 30, False),
        (f"id\ttext\n1\t{STORY}", False),
        (f'Falls of 2021\nid,text\n1,"{STORY}"\n2,He fell.', False),
        ("2001-3-4#2#顶板冒落，两人被埋\n2001-3-9#1#瓦斯爆炸\n2001-4-1#3#透水", False),
        ('{"text": "He fell."}', False),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_r8_a_text_file_is_a_report_or_a_table(tmp_path, text, is_one_report, encoding):
    (tmp_path / "a.txt").write_text(text, encoding)
    assert is_documents(tmp_path / "a.txt") is is_one_report


def test_a_study_that_names_the_column_of_a_text_file_reads_a_table(tmp_path):
    (tmp_path / "a.txt").write_text("Details of event\nHe fell.\nShe slipped.\n")
    (tmp_path / "study.yaml").write_text("reports: {file: a.txt, text: Details of event}")
    assert len(read_study_table(read_study(tmp_path))[1]) == 2


def test_r3_a_typed_form(tmp_path):
    text = "Net hung\tNo\n\n| Check | Yes | No |\n|---|---|---|\n| Wet floor | x | |\n"
    assert lines_of(tmp_path, "a.md", text.encode()) == ["Net hung: No", "Check", "Wet floor: Yes"]


def test_r8_a_zip_file_is_read_as_its_folder(tmp_path):
    files = {
        "2021/a.pdf": pdf([["He fell."]]),
        "2021/b.docx": word_of(paragraph("She slipped.")),
        "NAME.txt": "工人坠落。",
        "../out.txt": "It broke.",
        "photo.jpg": "x",
        "__MACOSX/2021/._a.pdf": "x",
    }
    (folder := tmp_path / "in").mkdir()
    (folder / "all.ZIP").write_bytes(zipped(files).replace(b"NAME", "事故".encode("gbk")))
    for source in (folder / "all.ZIP", folder):
        assert is_documents(source)
        frame = read_documents(source)
        assert dict(zip(frame.file, frame.text, strict=True)) == {
            "../out.txt": "It broke.",
            "2021/a.pdf": "He fell.",
            "2021/b.docx": "She slipped.",
            "事故.txt": "工人坠落。",
        }
        assert list(frame.attrs["skipped"].values()) == [("photo.jpg",)]
    assert [path.name for path in tmp_path.rglob("*.*")] == ["all.ZIP"]
    (folder / "a.txt").write_text("He fell.")
    assert "unpack it" in read_documents(folder).attrs["notes"][0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.csv": "id,text", "README.txt": "Our falls."}), "a table, 'a.csv'"),
        (zipped({"a.txt": "id\ttext\n1\tHe fell."}), "a table, 'a.txt'"),
        (zipped({"a.pdf": "x" * 2000}), "unpacks to more"),
        (zipped({"a.pdf": "sound"}).replace(b"sound", b"wrong"), "zip file is damaged"),
        (b"PK", "zip file is damaged"),
    ],
    ids=range(5),
)
def test_a_zip_file_without_reports_says_why(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr("handrail.formats.grids.MAX_UNPACKED_BYTES", 1000)
    (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(HandrailError, match=cause):
        read_documents(tmp_path / "a.zip")


def test_ntsb_reports(shared):
    frame = read_documents(shared / "data" / "ntsb_pdf")
    assert len(frame) == 5
    for text in frame.text:
        assert "Page " not in text
        cause = keep_sections(text, ["Probable Cause"])
        assert "pilot" in cause
        assert "Certificate" not in cause
