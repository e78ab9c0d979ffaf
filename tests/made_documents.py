"""PDF and Word files for tests, written from their parts."""

from io import BytesIO
from zipfile import ZipFile

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PICTURE = "q {} 0 0 {} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
_FONTS = (
    "/F<</Type/Font/Subtype/Type1/BaseFont/Courier>>"
    "/W<</Type/Font/Subtype/TrueType/BaseFont/ABCDEF+Wingdings/ToUnicode 3 0 R"
    f"/FirstChar 32/LastChar 255/Widths[{'800 ' * 224}]>>"
    "/U<</Type/Font/Subtype/Type0/BaseFont/Song/Encoding/Identity-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType2/BaseFont/Song/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>>>]>>"
)
_PRIVATE_USE = "1 beginbfrange <20> <FF> <F020> endbfrange"


def printed(*rows, font="F"):
    """A page's stream. Each row is a line, or maps distances from the left to what stands there."""
    return "".join(
        f"BT /{font} 10 Tf {left} {750 - 20 * number} Td ({text}) Tj ET "
        for number, row in enumerate(rows)
        for left, text in (row if isinstance(row, dict) else {50: row}).items()
    )


def pdf_of(streams, annotations=(), fields=True, trailer=""):
    """The annotations are on the first page, and are the objects from number 4 on."""
    objects = ["", "", _stream(_PRIVATE_USE), *(f"<<{one}>>" for one in annotations)]

    def those(test):
        return " ".join(f"{n} 0 R" for n, one in enumerate(annotations, 4) if test(one))

    form = those(lambda one: "/FT" in one) if fields else ""
    kids, shown = "", those(lambda one: "/Subtype" in one)
    for stream in streams:
        objects.append(_stream(stream))
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects)} 0 R"
            f"/Resources<</Font<<{_FONTS}>>>>/Annots[{'' if kids else shown}]>>"
        )
        kids += f"{len(objects)} 0 R "
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{form and f'/AcroForm<</Fields[{form}]>>'}>>"
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(streams)}>>"
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode("latin-1")


def _stream(content):
    return f"<</Length {len(content)}>>stream\n{content}\nendstream"


def zipped(files):
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def word_of(body, namespace=WORD, **parts):
    """Each part is given under its kind, which is its id too, as its name and content."""
    spaces = f'xmlns:w="{namespace}" xmlns:r="{LINKS}" xmlns:w14="urn:w14"'
    return zipped(
        {
            "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
            "word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": _links({k: name for k, (name, _) in parts.items()}),
            **{f"word/{name}": content for name, content in parts.values()},
        }
    )


def _links(targets):
    links = (
        f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f"<Relationships>{''.join(links)}</Relationships>"


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*pieces):
    return f"<w:p>{''.join(one if one.startswith('<') else run(one) for one in pieces)}</w:p>"


def table(*rows):
    """Bars part a row's cells. ^ continues the cell above, and a leading + spans two columns."""

    def cell(text):
        merge = {"^": "<w:vMerge/>", "+": '<w:gridSpan w:val="2"/>'}.get(text[:1], "")
        content = text if text.startswith("<") else paragraph(text.lstrip("^+"))
        return f"<w:tc><w:tcPr>{merge}</w:tcPr>{content}</w:tc>"

    cells = ("".join(map(cell, row.split("|"))) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def lines_of(folder, name, content):
    from handrail.formats.documents import read_documents

    (folder / name).write_bytes(content)
    return [line for line in read_documents(folder / name).text[1].splitlines() if line]
