"""Projects as other programs write them, and as people pack them again."""

from zipfile import ZipFile

import pytest
from lxml import etree

from handrail.formats.refi import read_project
from handrail.formats.refi_writer import write_project
from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.project import Project, ProjectCoding, ProjectSource

QUOTE = "had no lanyard"
TEXT = "A line before.\r\n" * 9 + f"🚧 The café's roofer {QUOTE}\r\nand fell.\r\n"


def packed(path, start, label="", origin="", folder="", encoding="utf-8", length=None):
    with ZipFile(path, "w") as archive:
        archive.writestr(
            f"{folder}project.qde",
            f'<Project origin="{origin}"><CodeBook><Codes><Code guid="c" name="x"/></Codes>'
            '</CodeBook><Sources><TextSource plainTextPath="internal://a%20b.txt">'
            f'<PlainTextSelection name="{label}" startPosition="{start}" '
            f'endPosition="{start + (length or len(QUOTE))}">'
            '<Coding><CodeRef targetGUID="c"/></Coding></PlainTextSelection>'
            "</TextSource></Sources></Project>",
        )
        archive.writestr(f"{folder}Sources/a b.txt", TEXT.encode(encoding))
        archive.writestr(f"__MACOSX/{folder}._project.qde", "")
    return path


def quote_in(path):
    [source] = read_project(path).sources
    return source.text[slice(*source.codings[0].span)]


AS_STORED, BY_LINE = TEXT.index(QUOTE), TEXT.replace("\r\n", "\n").index(QUOTE)


@pytest.mark.parametrize(
    ("origin", "start", "label"),
    [
        ("ATLAS.ti 24", BY_LINE, ""),
        ("ATLAS.ti 24", BY_LINE, "a name of the coder's own"),
        ("ATLAS.ti 24", AS_STORED, QUOTE),
        ("ATLAS.ti 24", BY_LINE + 1, "had no…"),
        ("NVivo 14", AS_STORED, ""),
        ("NVivo 14", AS_STORED + 1, QUOTE),
        ("", BY_LINE, QUOTE),
        ("edited since", AS_STORED - 40, QUOTE),
        ("handrail", AS_STORED, QUOTE),
    ],
)
def test_e1_a_quote_is_found_however_its_program_counts(tmp_path, origin, start, label):
    assert quote_in(packed(tmp_path / "p.qdpx", start, label, origin)) == QUOTE


def test_e1_a_quote_over_a_line_end(tmp_path):
    file = packed(tmp_path / "p.qdpx", BY_LINE, origin="ATLAS.ti", length=len(QUOTE) + 4)
    assert quote_in(file) == f"{QUOTE}\r\nand"


def test_e1_the_shared_project(shared):
    assert quote_in(shared / "cases" / "atlas_crlf.qdpx") == "wore no harness"


@pytest.mark.parametrize("text", [TEXT, "Mixed\n\nends\r\r\n" + TEXT])
def test_e1_an_export_has_no_line_end_that_programs_count_differently(tmp_path, text):
    book = Codebook("p", (Dimension("A"),), (Factor("x", "A"),))
    span = text.index(QUOTE), text.index(QUOTE) + len(QUOTE)
    source = ProjectSource("a", text, (ProjectCoding("x", "coder", "", span),))
    write_project(Project("p", book, (source,)), tmp_path / "p.qdpx")
    with ZipFile(tmp_path / "p.qdpx") as archive:
        written = archive.read(archive.namelist()[0]).decode()
        [passage] = etree.fromstring(archive.read("project.qde")).iter("{*}PlainTextSelection")
    assert "\r" not in written
    assert written[int(passage.get("startPosition")) : int(passage.get("endPosition"))] == QUOTE
    assert quote_in(tmp_path / "p.qdpx") == QUOTE


@pytest.mark.parametrize(
    "how", [{"folder": "My project/"}, {"encoding": "utf-16"}, {"label": "page&#xC;break\x02"}]
)
def test_a_project_that_was_packed_again(tmp_path, how):
    assert quote_in(packed(tmp_path / "p.qdpx", AS_STORED, **how)) == QUOTE
