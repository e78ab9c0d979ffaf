"""Synthetic reports, model-written, for the studies that the first release checked."""

import random
from zipfile import ZipFile

import pandas as pd

HEADER = (
    "INCIDENT REPORT FORM 12, REVISION 3. Fill in every part of this form and send it to the "
    "safety office within two working days. Keep a copy on site. "
)
BOOK = """\
name: site
dimensions: {site: Site, people: People}
factors:
  S1 Ice: {dimension: site, hazards: [icy, 结冰]}
  S2 Mud: {dimension: site, hazards: [muddy, 泥泞]}
  P1 Haste: {dimension: people, hazards: [hurry, 赶工]}
"""
GROUNDS = {
    "en": ["The deck was icy.", "The ramp was muddy.", "He was in a hurry.", "Frost lay about."],
    "zh": ["平台结冰。", "坡道泥泞。", "班组赶工。", "地面有霜。"],
}
_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def stories(count, language="en", seed=0):
    """Each has a ground, in turn, and made-up words that no other has."""
    chance = random.Random(seed)

    def word():
        if language == "zh":
            return "".join(chr(0x4E00 + int(chance.random() * 3000)) for _ in range(4))
        return "".join("bdgklmnprstv"[int(chance.random() * 12)] + vowel for vowel in "aoi")

    frame = (
        "{}在{}的{}旁搬运{}，经过{}和{}时，从{}上坠落到{}。"
        if language == "zh"
        else "A fitter of the {} crew took the {} past the {} and a {}. He fell from the {} by "
        "the {} onto the {} near a {}. "
    )
    return [
        frame.format(*(word() for _ in range(8))) + GROUNDS[language][n % 4] for n in range(count)
    ]


def is_icy(text):
    """What a person would say: the cues miss frost."""
    return any(word in text for word in ("icy", "Frost", "结冰", "有霜"))


def _table(folder, columns):
    pd.DataFrame(columns).to_csv(folder / "reports.csv", index=False)
    return "reports.csv"


def english(folder):
    causes = [f"Rule {n} was unclear" for n in range(80)]
    texts = [HEADER + story for story in stories(80)]
    return _table(folder, {"id": range(1, 81), "Description": texts, "Root cause": causes})


def chinese(folder):
    return _table(folder, {"编号": range(1, 61), "事故经过": stories(60, "zh")})


def rows(folder):
    """Two rows for each accident: the story, then its ground."""
    pieces = [piece for text in stories(20) for piece in text.rsplit(". ", 1)]
    pieces[1::2] = [f"{ground} See note {n}." for n, ground in enumerate(pieces[1::2])]
    return _table(folder, {"id": [f"A{n // 2}" for n in range(40)], "Description": pieces})


def coded(folder):
    columns = {
        name: [("no", "yes")[n % k == 0] for n in range(40)]
        for name, k in (("S1 Ice", 4), ("Wind", 3))
    }
    return _table(folder, {"id": [f"A{n}" for n in range(40)], **columns})


def _documents(folder, suffix, write):
    (folder / "reports").mkdir(exist_ok=True)
    for number, story in enumerate(stories(30), 1):
        write(folder / "reports" / f"{number}{suffix}", story)
    return "reports"


def plain(folder):
    return _documents(folder, ".txt", lambda path, story: path.write_text(HEADER + story, "utf-8"))


def word(folder):
    return _documents(folder, ".docx", write_word_form)


def pdf(folder):
    return _documents(folder, ".pdf", write_pdf_form)


def write_word_form(path, story):
    """With a table of answers, hidden guidance, a placeholder and a tick box."""

    def paragraph(text, style=""):
        return f"<w:p><w:r>{style}<w:t>{text}</w:t></w:r></w:p>"

    answers = [("Harness worn", "No"), ("Permit issued", "Yes"), ("What happened", story)]
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in answers)
    prompt = paragraph("Click here to enter text.")
    ticked = "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"
    box = f'<w:fldChar w:fldCharType="begin">{ticked}</w:fldChar>'
    body = [
        paragraph(HEADER),
        paragraph("Say what you saw, not what you think.", "<w:rPr><w:vanish/></w:rPr>"),
        f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>",
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{prompt}</w:sdtContent></w:sdt>",
        paragraph("First aid given", box),
    ]
    package = "http://schemas.openxmlformats.org/package/2006"
    with ZipFile(path, "w") as file:
        file.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{package}/content-types"><Default Extension="xml" ContentType='
            '"application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>'
            "</Types>",
        )
        file.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{package}/relationships"><Relationship Id="a" '
            f'Type="{_RELATION}/officeDocument" Target="word/document.xml"/></Relationships>',
        )
        content = f"<w:document {_W}><w:body>{''.join(body)}</w:body></w:document>"
        file.writestr("word/document.xml", content)


def write_pdf_form(path, story, answer="No"):
    """The story is printed, and the answer is in a field beside its label."""
    lines = [*(HEADER + story).replace(". ", ".\n").splitlines(), "", "Remarks", "", "Thank you."]
    page = "".join(f"BT /F 9 Tf 50 {750 - 14 * n} Td ({x}) Tj ET\n" for n, x in enumerate(lines))
    bottom = 750 - 14 * lines.index("Remarks") - 3
    objects = [
        "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[6 0 R]>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R"
        "/Resources<</Font<</F 5 0 R>>>>/Annots[6 0 R]>>",
        f"<</Length {len(page)}>>stream\n{page}endstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        f"<</Type/Annot/Subtype/Widget/FT/Tx/T(remarks)/V({answer})/F 4"
        f"/Rect[120 {bottom} 550 {bottom + 12}]>>",
    ]
    content = "".join(f"{n} 0 obj\n{one}\nendobj\n" for n, one in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{content}trailer\n<</Root 1 0 R>>\n%%EOF\n")


STUDIES = {one.__name__: one for one in (english, chinese, rows, coded, plain, word, pdf)}


SLIPS = {
    "en": ["He slipped.", "He was careless.", "His boot gave.", *["It was noon."] * 3],
    "zh": ["他脚下滑倒。", "他注意力不集中。", "他的鞋底一溜。", *["当时是中午。"] * 3],
}


def slips(folder, language):
    """Of each six: a slip, carelessness, a slip that no cue finds, and three with neither."""
    texts = [one + SLIPS[language][n % 6] for n, one in enumerate(stories(72, language))]
    return _table(folder, {"id": range(72), "Description": texts})


def had_e1(text):
    """What a person would say while E1 stood for slips and carelessness alike."""
    return any(words in text for own in SLIPS.values() for words in own[:3])
