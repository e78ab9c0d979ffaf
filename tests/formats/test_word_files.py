"""R3 and R10: Word files. The forms are model-written."""

import pytest
from made_documents import WORD, lines_of, paragraph, run, table, word_of

from handrail.formats.documents import read_documents
from handrail.model.errors import HandrailError
from handrail.text.sections import keep_sections

STORY = "The fitter leaned out from the platform to free a hose, and went over the side."


@pytest.fixture
def read(tmp_path):
    return lambda *body, **parts: lines_of(tmp_path, "a.docx", word_of("".join(body), **parts))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Lanyard used|No;Lighting|Too dim", "Lanyard used: No;Lighting: Too dim"),
        ("Lanyard used|No;Wet floor|", "Lanyard used: No;Wet floor: ☐"),
        ("Wet floor|;Worn rope|", "Wet floor: ☐;Worn rope: ☐"),
        ("Net hung|:|No;Wet floor||Yes", "Net hung: No;Wet floor: Yes"),
        ("Corrective action|Hang a net;Net hung|No", "Net hung: No;Corrective action: Hang a net"),
        ("Net|None had been hung.", "Net: None had been hung."),
        (
            "Name|Ida Lee|Job|Fitter;Net hung|No|Wet floor|Yes",
            "Name: Ida Lee;Job: Fitter;Net hung: No;Wet floor: Yes",
        ),
        (
            "Name|Lanyard used|Job|Rail fitted;Ida|No|Fitter|Yes",
            "Name: Ida;Lanyard used: No;Job: Fitter;Rail fitted: Yes",
        ),
        ("1|Net hung|No;2|Wet floor|Yes", "1;Net hung: No;2;Wet floor: Yes"),
        ("Net hung|Wet floor;No|Yes", "Net hung: No;Wet floor: Yes"),
        ("Item|Answer;Net hung|No", "Item;Answer;Net hung: No"),
        ("Gear|Helmet|Yes;^|Lanyard|No", "Gear;Helmet: Yes;Lanyard: No"),
        ("+Site;Net hung|No", "Site;Net hung: No"),
        (
            "Check|Yes|No|N/A;Net hung||X|;Wet floor|✓||;Worn rope|||",
            "Check;Net hung: No;Wet floor: Yes;Worn rope: ☐",
        ),
        ("Yes|No|Check;☐|☒|Net hung", "Check;Net hung: No"),
        ("Check|+Result;^|Yes|No;Net hung||x", "Check: Result;Net hung: No"),
        ("Net hung|☐ Yes|☒ No", "Net hung: ☐ Yes ☒ No"),
        ("Net hung|☐|Yes|☒|No", "Net hung: ☐ Yes ☒ No"),
        ("X|Wet floor;|Worn rope", "☒ Wet floor;☐ Worn rope"),
        ("Wet floor|X;Worn rope|", "Wet floor: ☒;Worn rope: ☐"),
        ("Helmet worn|✓;Lanyard worn|✗", "Helmet worn: ☒;Lanyard worn: No"),
        (
            "Gear|Issued|Worn;Lanyard|Yes|No;Helmet|Yes|Yes",
            "Gear;Issued;Worn;Lanyard Issued: Yes;Lanyard Worn: No;"
            "Helmet Issued: Yes;Helmet Worn: Yes",
        ),
        (
            "Name|Age|Lanyard used;Ida|34|No;Bo|51|Yes",
            "Name: Ida;Age: 34;Lanyard used: No;Name: Bo;Age: 51;Lanyard used: Yes",
        ),
        ("序号|检查项目|是|否;1|系挂安全绳||√", "检查项目;1;系挂安全绳：否"),
        ("工种|木工|安全网|无", "工种：木工;安全网：无"),
        ("系挂安全绳|×", "系挂安全绳：否"),
    ],
)
def test_r3_a_label_and_its_answer_are_one_line(read, rows, expected):
    assert read(table(*rows.split(";"))) == expected.split(";")


def test_r3_a_nested_table_and_a_tabbed_line(read):
    nested = table(f"Gear|{table('Helmet|Yes', 'Lanyard|No')}")
    tabbed = paragraph("Net hung", "<w:r><w:tab/></w:r>", "No")
    assert read(nested, tabbed) == ["Gear", "Helmet: Yes", "Lanyard: No", "Net hung: No"]


def test_a_table_of_data_keeps_its_words_as_they_are(read):
    rows = ["Time|Event|Source", "08:00|Crew arrives|Log", "09:00|Fall|Witness", "09:10|Call|Log"]
    assert read(table(*rows)) == "|".join(rows).split("|")


def test_a_label_beside_a_narrative_is_its_heading(read):
    text = "\n".join(read(table(f"Root cause|{STORY}", "Corrective action|Hang a net.")))
    assert keep_sections(text, ["Root cause"]).strip() == STORY


def test_a_row_of_advice_does_not_hide_the_rows_under_it(read):
    text = "\n".join(
        read(table("Corrective action|Hang a safety net there.", f"Seen by others|{STORY}"))
    )
    assert STORY in keep_sections(text)
    assert "safety net" not in keep_sections(text)


def test_a_column_of_advice_does_not_hide_the_causes_beside_it(read):
    rows = "Cause|Corrective action", "No net was hung.|Hang one.", "The rope was worn.|Renew it."
    kept = keep_sections("\n".join(read(table(*rows))))
    assert " ".join(kept.split()) == "Cause: No net was hung. Cause: The rope was worn."


def test_r3_every_kind_of_tick_box(read):
    def legacy(state):
        return f"<w:r><w:fldChar><w:ffData>{state}</w:ffData></w:fldChar></w:r>"

    def control(value):
        box = f'<w14:checkbox><w14:checked w14:val="{value}"/></w14:checkbox>'
        return f"<w:sdt><w:sdtPr>{box}</w:sdtPr><w:sdtContent>{run('?')}</w:sdtContent></w:sdt>"

    def sign(font, code):
        return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'

    unticked = '<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'
    entries = '<w:listEntry w:val="Yes"/><w:listEntry w:val="No"/>'
    assert read(
        paragraph(legacy(unticked), legacy("<w:checkBox><w:checked/></w:checkBox>")),
        paragraph(control(0), control(1)),
        paragraph(sign("Wingdings", "F06F"), sign("Wingdings", "00FD")),
        paragraph(sign("Wingdings 2", "F0A3"), sign("Wingdings 2", "0052")),
        paragraph(*(run(one, '<w:rFonts w:ascii="Wingdings"/>') for one in "\uf0a8þ")),
        paragraph("Net: ", legacy(f'<w:ddList><w:result w:val="1"/>{entries}</w:ddList>')),
    ) == [*["☐☒"] * 5, "Net: No"]


def test_r10_what_is_hidden_deleted_or_a_prompt_is_no_part_of_the_report(read):
    styles = (
        f'<w:styles xmlns:w="{WORD}"><w:style w:styleId="Aid"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Hint"><w:basedOn w:val="Aid"/></w:style></w:styles>'
    )
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('Boxed.')}</w:txbxContent></w:pict></w:r>"
    prompt = f"<w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Say.')}</w:sdtContent>"
    assert read(
        paragraph("Seen.", run("A", "<w:vanish/>"), run("B", '<w:rStyle w:val="Hint"/>')),
        paragraph(run("Shown.", '<w:vanish w:val="0"/>'), f"<w:del>{box}</w:del>"),
        paragraph(f"<w:sdt>{prompt}</w:sdt>", box),
        table("Net hung|No").replace("<w:tr>", "<w:tr><w:trPr><w:del/></w:trPr>"),
        styles=("styles.xml", styles),
    ) == ["Seen.", "Shown.", "Boxed."]


def test_r10_a_footnote_follows_its_paragraph(read):
    note = f'<w:footnote w:id="2">{paragraph("No net.")}</w:footnote>'
    assert read(
        paragraph("He fell.", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        paragraph("End."),
        footnotes=("footnotes.xml", f'<w:footnotes xmlns:w="{WORD}">{note}</w:footnotes>'),
    ) == ["He fell.", "No net.", "End."]


PAGE = (
    "<html><head><style>p {}</style></head><body><p>He\nfell.<span style='display:none'>Hint</span>"
    "<table><tr><td>Net hung</td><td>No</td></tr></table></body></html>"
)
ARCHIVE = (
    'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
    "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    f"{PAGE.replace('=', '=3D')}\n--b--"
)


@pytest.mark.parametrize(
    "part",
    [
        ("a.htm", PAGE),
        ("a.mht", ARCHIVE),
        ("a.txt", "He fell.\n\nNet hung: No"),
        ("a.docx", word_of(paragraph("He fell.") + table("Net hung|No"))),
    ],
    ids=lambda part: part[0],
)
def test_r10_an_embedded_body_is_read(read, part):
    lines = read(paragraph("Report"), '<w:altChunk r:id="aFChunk"/>', aFChunk=part)
    assert lines == ["Report", "He fell.", "Net hung: No"]


def test_r10_strict_open_xml(read):
    strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
    assert read(paragraph(STORY), namespace=strict) == [STORY]


def test_r10_what_is_not_read_is_named(tmp_path, read):
    rich, chunk = ("a.rtf", r"{\rtf1 He fell.}"), '<w:altChunk r:id="aFChunk"/>'
    aside = ("aside.xml", f'<w:hdr xmlns:w="{WORD}">{paragraph("Depot")}</w:hdr>')
    read(paragraph(STORY), chunk, aFChunk=rich, header=aside, comments=aside)
    notes = read_documents(tmp_path).attrs["notes"]
    assert [note.split()[0] for note in notes if "'a.docx'" in note] == [
        "Files",
        "Comments",
        "Page",
    ]
    with pytest.raises(HandrailError, match="embedded"):
        read(paragraph("Report 4"), chunk, aFChunk=rich)


def test_r9_pictures_of_pages_under_a_title_are_left_out(read):
    picture = paragraph('<w:r><w:drawing><w:extent cx="6000000" cy="8000000"/></w:drawing></w:r>')
    assert read(paragraph("He fell."), picture) == ["He fell."]
    with pytest.raises(HandrailError, match="OCR"):
        read(paragraph("Accident report 4"), picture)
