"""R3, R9, R10 and R13: PDF files. The forms are model-written."""

import subprocess
import sys

import pytest
from made_documents import PICTURE, lines_of, pdf_of, printed

from handrail.formats.documents import read_documents
from handrail.formats.legibility import is_gibberish

STORY = "The fitter leaned out to free a hose, and went over the side."
SCAN = PICTURE.format(612, 792)


@pytest.fixture
def read(tmp_path):
    return lambda page, *rest, **more: lines_of(tmp_path, "a.pdf", pdf_of([page], rest, **more))


def widget(settings, left, row, width=100):
    bottom = 747 - 20 * row
    return f"/Subtype/Widget/Rect[{left} {bottom} {left + width} {bottom + 13}]{settings}"


def box(name, left, row, ticked):
    state = "/Yes" if ticked else "/Off"
    return widget(f"/FT/Btn/T({name})/V{state}/AS{state}/AP<</N<</Yes 3 0 R>>>>", left, row, 12)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            [{50: "Net hung", 300: "No"}, {50: "Lighting", 300: "Too dim"}, "Wet floor"],
            "Net hung: No;Lighting: Too dim;Wet floor: ☐",
        ),
        (
            [{50: "Net hung", 150: "No", 300: "Wet floor", 450: "Yes"}],
            "Net hung: No;Wet floor: Yes",
        ),
        (["Net hung.........No"], "Net hung: No"),
        (
            [{50: "Net hung", 300: "Wet floor"}, {50: "No", 300: "Yes"}],
            "Net hung: No;Wet floor: Yes",
        ),
        (
            [
                {50: "Check", 300: "Yes", 360: "No"},
                {50: "Net hung", 363: "X"},
                "Worn rope",
                {50: "Wet floor", 306: "X"},
            ],
            "Check;Net hung: No;Worn rope: ☐;Wet floor: Yes",
        ),
        ([{50: "X", 90: "Wet floor"}, {90: "Worn rope"}], "☒ Wet floor;☐ Worn rope"),
        (
            [{90: "Worn rope"}, {90: "High wind"}, {50: "X", 90: "Wet floor"}],
            "☐ Worn rope;☐ High wind;☒ Wet floor",
        ),
        (["Causes", "Worn rope", {50: "Wet floor", 300: "X"}], "Causes;Worn rope: ☐;Wet floor: ☒"),
    ],
)
def test_r3_a_printed_answer_joins_its_label(read, rows, expected):
    assert read(printed(STORY, "", "", *rows)) == [STORY, *expected.split(";")]


def test_r3_answers_stored_after_all_labels_find_theirs(read):
    page = printed("Net hung:", "Wet floor:", STORY) + printed({300: "No"}, {300: "Yes"})
    assert read(page) == ["Net hung: No", "Wet floor: Yes", STORY]


def test_r3_boxes_in_a_symbol_font(read):
    def listed(first, second):
        rows = [(first, "Wet floor"), (second, "Worn rope")]
        return read(
            "".join(
                printed(*[""] * at, sign, font="W") + printed(*[""] * at, {65: label})
                for at, (sign, label) in enumerate(rows)
            )
        )

    assert listed("q", "x") == ["☐ Wet floor", "☒ Worn rope"]
    assert "☐" not in "".join(listed("q", "q"))  # mere bullets


def test_r3_boxes_drawn_with_lines(read):
    page = printed({50: "Net hung", 215: "Yes", 315: "No"}) + "200 749 9 9 re S 300 749 9 9 re S "
    cross = "300 749 m 309 758 l S 300 758 m 309 749 l S"
    assert read(page + cross) == ["Net hung: ☐ Yes ☒ No"]
    assert read(printed({65: STORY}) + "50 749 9 9 re S") == [STORY]


def test_r3_r10_fields_stand_with_their_labels(read):
    page = printed(
        "Lanyard used",
        {50: "Net hung", 215: "Yes", 315: "No"},
        {65: "Wet floor", 215: "Worn rope"},
        "Lighting",
        "Witness",
        "What happened",
    )
    assert read(
        page,
        widget("/FT/Tx/T(a)/V(No)", 200, 0),
        *(box("b", 200, 1, False), box("c", 300, 1, True)),
        *(box("d", 50, 2, True), box("e", 200, 2, False)),
        widget("/FT/Ch/Ff 131072/T(f)/Opt[[(1)(Good)][(2)(Poor)]]/V(2)", 200, 3),
        widget("/FT/Tx/T(g)", 200, 4),
        widget(f"/FT/Tx/T(h)/V({STORY})", 50, 6, 400),
        widget("/FT/Tx/T(i)/TU(Rail fitted)/V(No)", 200, 20),
        widget("/FT/Tx/T(j)/V(Hidden)/F 2", 200, 25),
    ) == [
        *("Lanyard used: No", "Net hung: ☐ Yes ☒ No", "☒ Wet floor", "☐ Worn rope"),
        *("Lighting: Poor", "Witness: ☐", f"What happened: {STORY}", "Rail fitted: No"),
    ]


def test_r3_a_radio_group_without_printed_choices(read):
    def button(option, left, state):
        return widget(f"/Parent 4 0 R/AS/{state}/AP<</N<</{option} 3 0 R>>>>", left, 0, 12)

    group = "/FT/Btn/Ff 32768/T(net)/V/No/Kids[5 0 R 6 0 R]"
    buttons = button("Yes", 200, "Off"), button("No", 260, "No")
    assert read(printed("Net hung"), group, *buttons) == ["Net hung: ☐ Yes ☒ No"]


def test_r10_widgets_without_a_list_of_fields_and_typed_notes(tmp_path, read):
    field = widget("/FT/Tx/T(net_hung)/V(No)", 200, 10)
    typed = f"/Subtype/FreeText/Rect[50 300 400 320]/Contents({STORY})"
    comment = "/Subtype/Text/Rect[0 0 9 9]/Contents(Check this.)"
    lines = read(printed("Report"), field, typed, comment, fields=False)
    assert lines == ["Report", "net hung: No", STORY]
    assert read_documents(tmp_path).attrs["notes"] == ("Comments in 'a.pdf' were not read.",)


def unmapped(codes):
    return f"BT /U 10 Tf 50 700 Td <{''.join(f'{code:04x}' for code in codes)}> Tj ET "


def test_r9_gibberish_and_stamped_scans_are_left_out_with_the_reason(tmp_path):
    shifted = unmapped(ord(sign) - 29 for sign in STORY)
    files = {
        "shifted": [printed("Report 4") + shifted],
        "chinese": [unmapped(range(0x0500, 0x1200, 97))],
        "private": [printed(STORY, font="W")],
        "stamped": [SCAN + printed("Scanned with PocketScan", "RECEIVED 3 May 2021 Site Office")],
        "marked": [SCAN + printed("This document is confidential. Do not copy it.")] * 2,
        "part": [printed(STORY), shifted, SCAN + printed("Depot inquiry, appendix of statements")],
        "note": [SCAN + printed("He fell off the dock.")],
        "recognised": [SCAN + "3 Tr " + printed("Fall from dock")],
        "logo": [PICTURE.format(40, 40) + printed("Fall from dock")],
        "lucky": [unmapped(map(ord, STORY))],
    }
    for name, pages in files.items():
        (tmp_path / f"{name}.pdf").write_bytes(pdf_of(pages))
    frame = read_documents(tmp_path)
    left_out = {"gibberish" in why: names for why, names in frame.attrs["skipped"].items()}
    assert left_out == {
        True: ("chinese.pdf", "private.pdf", "shifted.pdf"),
        False: ("marked.pdf", "stamped.pdf"),
    }
    fonts, pictures = frame.attrs["notes"][2:]
    assert "'part.pdf' has text that comes out as gibberish" in fonts
    assert "pages: 2." in fonts
    assert "only pictures and were not read: 3." in pictures


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("(cid:12)(cid:7)(cid:88) " * 20, True),
        ("工人在平台上作业时没有系安全带，随后坠落。".encode("gbk").decode("latin-1"), True),
        ('!"#$%&\'(#) *+,$-!."/0 #$%&(!)"# $%&\'(', True),
        ("2021年3月4日，1号井（+350m）发生冒顶，死亡2人。", False),
        ("Рабочий упал с лестницы и сломал руку.", False),
        ("作業員がはしごから転落し、ヘルメットを着用していなかった。", False),
        ("Name: ________ Date: ../../.... ☐ Yes ☐ No ☐ N/A ☐ Other ☐ None", False),
    ],
)
def test_r9_gibberish_is_told_from_any_language(text, verdict):
    assert is_gibberish(text) is verdict


def test_r13_four_threads_read_at_once(tmp_path):
    for number in range(5):
        pages = [printed(*[f"{STORY} {line}" for line in range(30)])] * 3
        field = widget("/FT/Tx/T(a)/V(No)", 200, 32)
        (tmp_path / f"{number}.pdf").write_bytes(pdf_of(pages, [field]))
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4")
    code = """if True:
        import gc, sys
        from concurrent.futures import ThreadPoolExecutor
        from handrail.formats.documents import read_documents
        sys.setswitchinterval(1e-5)
        gc.set_threshold(50)
        with ThreadPoolExecutor(4) as pool:
            texts = pool.map(lambda _: tuple(read_documents(sys.argv[1]).text), range(24))
        print([len(one) for one in set(texts)])
    """
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path]).strip() == b"[5]"
