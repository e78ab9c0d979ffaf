import random
from collections import Counter
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest
from lxml import etree
from studies import D1, HARNESS, NOTHING, analysed, write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.starting.from_project import start_from_project
from handrail.authoring.starting.pending_study import PendingStudy
from handrail.cli.code_command import code
from handrail.formats import refi
from handrail.formats.codebooks import read_codebook, write_codebook
from handrail.formats.refi import read_project
from handrail.formats.refi_writer import write_project
from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.decisions import Passage
from handrail.model.errors import HandrailError
from handrail.model.project import Project, ProjectCoding, ProjectSource
from handrail.study.decisions.report_finder import quoted_spans
from handrail.study.reports.corpus import read_corpus

BOOK = Codebook("p", (Dimension("A", "Acts"),), (Factor("fall", "A", "Down"), Factor("rush", "A")))
AT = "2024-05-01T10:00:00+00:00"
CODINGS = (
    ProjectCoding("fall", "coder 1", AT, (12, 16)),
    ProjectCoding("fall", "coder 2", AT, (21, 25)),
    ProjectCoding("fall", "coder 1", "2024-05-02T10:00:00+00:00", (30, 34)),
)
SOURCES = (
    ProjectSource("a", "🚧 Stop.\r\nHe fell. He fell, he fell. ", CODINGS, {"site": "north"}),
    ProjectSource("b", " =1+1\r他坠落\u2028\xa0了\n", (ProjectCoding("rush", "coder 2", AT),)),
)
PROJECT = Project("p", BOOK, SOURCES)


def packed(path, source="", before="", **members):
    with ZipFile(path, "w") as archive:
        archive.writestr(
            "Project.qde",
            f'{before}<Project><CodeBook><Codes><Code guid="{{AB}}" name="x"/></Codes></CodeBook>'
            f'<Sources><TextSource {source}><Coding><CodeRef targetGUID="ab"/></Coding>'
            "</TextSource></Sources></Project>",
        )
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def test_d7_a_round_trip_through_a_study_keeps_every_span(tmp_path):
    write_project(PROJECT, tmp_path / "in.qdpx")
    start_from_project(tmp_path / "study", tmp_path / "in.qdpx")
    code(tmp_path / "study", project=tmp_path / "out.qdpx")
    back = read_project(tmp_path / "out.qdpx")
    assert back == PROJECT
    assert [back.sources[0].text[slice(*one.span)] for one in CODINGS] == ["fell"] * 3
    results = analysed(tmp_path / "study")
    assert {row.name: row.count for row in results.factors} == {"fall": 1, "rush": 1}
    with pytest.raises(HandrailError, match="exists"):
        code(tmp_path / "study", project=tmp_path / "out.qdpx")


def test_a_span_follows_its_words_in_a_corrected_text():
    assert quoted_spans("So, fell and fell", "", [Passage(11, 15, "fell")]) == [
        Passage(13, 17, "fell")
    ]


def test_machine_codes_go_out_under_handrail_unless_the_study_is_masked(tmp_path):
    columns = {"text": [HARNESS, NOTHING]}
    code(write_study(tmp_path / "s", columns, reports="text: text"), project=tmp_path / "o.qdpx")
    first = read_project(tmp_path / "o.qdpx").sources[0]
    (one,) = [one for one in first.codings if one.factor == D1]
    assert one.by == "handrail"
    assert "harness" in first.text[slice(*one.span)]
    write_study(tmp_path / "s", columns, "masking:", "text: text")
    with pytest.raises(HandrailError, match="masking"):
        code(tmp_path / "s", project=tmp_path / "masked.qdpx")
    assert not (tmp_path / "masked.qdpx").exists()


def test_a_qdc_keeps_names_and_definitions(tmp_path):
    write_codebook(BOOK, tmp_path / "p.qdc")
    assert read_codebook(tmp_path / "p.qdc") == BOOK


def test_written_files_pass_the_schemas(tmp_path, shared):
    write_project(PROJECT, tmp_path / "p.qdpx")
    write_codebook(read_codebook("falls"), tmp_path / "p.qdc")
    with ZipFile(tmp_path / "p.qdpx") as archive:
        files = {"Project": archive.read("project.qde")}
    files["Codebook"] = (tmp_path / "p.qdc").read_bytes()
    for name, content in files.items():
        schema = etree.XMLSchema(file=shared / "models" / "refi" / f"{name}.xsd")
        schema.assertValid(etree.fromstring(content))


# The first has 16 codings, of which 2 are stored twice: on a PDF region, and on its text.
@pytest.mark.parametrize(
    ("name", "sources", "codes", "codings"),
    [("atlasti8_mac", 8, 14, 14), ("nvivo15_mac", 2, 262, 0), ("qc_tool", 2, 262, 205)],
)
def test_real_projects_become_studies(tmp_path, shared, name, sources, codes, codings):
    file = shared / "models" / "refi" / f"{name}.qdpx"
    project = read_project(file)
    book, kept = project.codebook, sum(len(one.codings) for one in project.sources)
    groups = {one.name for one in book.dimensions} - {"Codes"} - {one.name for one in book.factors}
    assert (len(project.sources), len(book.factors) + len(groups)) == (sources, codes)
    assert kept + project.left_out.get("codings of pictures and recordings", 0) == codings
    start_from_project(tmp_path, file)
    counts = Counter(f for one in project.sources for f in {c.factor for c in one.codings})
    assert {row.name: row.count for row in analysed(tmp_path).factors if row.count} == counts


@pytest.mark.parametrize("path", ["absolute://{}", "relative://x.txt", "internal://../x.txt"])
def test_paths_outside_the_project_are_not_followed(tmp_path, path):
    (tmp_path / "x.txt").write_text("outside")
    given = path.format(tmp_path / "x.txt")
    project = read_project(packed(tmp_path / "p.qdpx", f'plainTextPath="{given}"'))
    assert project.sources[0].text is None
    assert project.sources[0].codings[0].factor == "x"
    assert project.left_out == {"texts that are not in the project file": 1}


def test_entities_climbing_paths_and_oversized_archives_are_refused(tmp_path, monkeypatch):
    file = tmp_path / "p.qdpx"
    with pytest.raises(HandrailError, match="entities"):
        read_project(packed(file, before='<!DOCTYPE Project [<!ENTITY a "b">]>'))
    with pytest.raises(HandrailError, match="leads out"):
        read_project(packed(file, **{"../x.txt": "x"}))
    monkeypatch.setattr(refi, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(HandrailError, match="limit"):
        read_project(packed(file, 'plainTextPath="a.txt"', **{"Sources/A.txt": "x" * 900}))


def test_damaged_files_give_only_handrail_errors(tmp_path):
    file, chance = tmp_path / "p.qdpx", random.Random(0)
    write_project(PROJECT, file)
    whole = file.read_bytes()
    with ZipFile(file) as archive:
        description = archive.read("project.qde")
    for turn in range(600):
        content = bytearray(description if turn % 2 else whole)
        content[chance.randrange(len(content))] = chance.randrange(128 if turn % 2 else 256)
        if turn % 2:
            with ZipFile(file, "w") as archive:
                archive.writestr("project.qde", bytes(content))
        else:
            file.write_bytes(content)
        with suppress(HandrailError):
            read_project(file)
    for length in range(0, len(whole), 97):
        file.write_bytes(whole[:length])
        with pytest.raises(HandrailError):
            read_project(file)


def test_a_dropped_project_can_be_drafted_twice_and_kept(tmp_path):
    write_project(PROJECT, file := tmp_path / "p.qdpx")
    (draft := PendingStudy()).dropped.add(file.name, BytesIO(file.read_bytes()))
    assert draft.propose().study.guesses == draft.propose().study.guesses
    corpus = read_corpus(read_study(draft.keep(tmp_path)), needs_text=True)
    assert corpus.ids.tolist() == ["a", "b"]
