"""A codebook's barriers last through edits, translation and export."""

import book_editing
import pytest
from studies import D1, HARNESS, write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.codebook import factor_edits as edits
from handrail.authoring.codebook.merging import merge
from handrail.authoring.project_export import export_project
from handrail.formats.codebooks import bundled_codebooks, read_codebook, write_codebook
from handrail.formats.refi import read_project
from handrail.model.codebook import Barrier, Factor
from handrail.model.errors import HandrailError
from handrail.study.coding.stage import code_study

BOOK = """
dimensions: {site: Site, gear: Gear}
factors:
  Open edge: {dimension: site, hazards: edge, barrier: {name: Rail, side: preventing, zh: 栏杆}}
  Open hole: {dimension: site, hazards: hole, barrier: {name: Cover, side: preventing, zh: 盖板}}
  No net: {dimension: site, safeguards: net, barrier: {name: Net, side: mitigating}}
"""
RAIL, NET = Barrier("Rail", "preventing", "栏杆"), Barrier("Net", "mitigating")


def barriers(book):
    return {one.name: one.failed_barrier for one in book.factors}


@pytest.fixture
def edit(tmp_path):
    file = tmp_path / "book.yaml"
    file.write_text(BOOK, "utf-8")
    write_study(tmp_path, {"text": ["a"]}, "codebook: book.yaml")

    def edited(change, *names):
        book_editing.edit(tmp_path, change, *names)
        return read_codebook(file)

    return edited


def test_a_renamed_or_proposed_factor_keeps_its_barrier(edit):
    assert barriers(edit(edits.rename, "Open edge", "Edge"))["Edge"] == RAIL
    proposed = Factor("No gate", "gear", hazards=("gate",), barrier=RAIL)
    assert barriers(edit(edits.add_factor, proposed, {}))["No gate"] == RAIL


def test_a_merged_factor_is_a_barrier_if_its_parts_are_of_one_side(edit):
    book = edit(merge, "Open edge", "Open hole", "Open")
    assert barriers(book)["Open"] == Barrier("Rail / Cover", "preventing")
    assert barriers(book.in_language("zh"))["Open"].name == "栏杆 / 盖板"
    book = edit(merge, "Open", "No net", "Unprotected")
    assert barriers(book) == {"Unprotected": None}
    assert barriers(book.apart())["No net"] == NET


def test_exports_keep_barriers(tmp_path):
    book, expected = (
        read_codebook("falls"),
        Barrier("Harness or other personal protection", "mitigating"),
    )
    write_codebook(book, tmp_path / "book.qdc")
    assert barriers(read_codebook(tmp_path / "book.qdc"))[D1] == expected
    study = read_study(write_study(tmp_path, {"text": [HARNESS]}, reports="text: text"))
    export_project(study, code_study(study, lambda *_: None), tmp_path / "all.qdpx")
    assert barriers(read_project(tmp_path / "all.qdpx").codebook)[D1] == expected


@pytest.mark.parametrize("name", bundled_codebooks())
def test_bundled_barriers_are_causes_that_a_report_can_rule_out(name):
    marked = [one for one in read_codebook(name).factors if one.barrier]
    assert bool(marked) == (name not in ("events", "prefab"))
    assert all(one.kind == "cause" and one.safeguards and one.barrier.zh for one in marked)


def test_a_wrong_side_is_refused_with_its_line(tmp_path):
    (tmp_path / "book.yaml").write_text(BOOK.replace("mitigating", "mitigate"), "utf-8")
    with pytest.raises(HandrailError, match=r"(?s)6.*mitigating"):
        read_codebook(tmp_path / "book.yaml")
