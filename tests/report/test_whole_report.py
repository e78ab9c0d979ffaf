"""A whole report: on a phone, in print, and in Chinese from English data."""

import re
from collections import Counter

import docx
import lxml.html
import openpyxl
import pypdfium2
import pytest

import handrail as hr
from handrail.authoring.starting.demos import copy_demo
from handrail.model.language import speaking, t
from handrail.report.charts.shares import share_bars
from handrail.report.content import Cell, Figure, Report, Row, Section, Table
from handrail.report.html import render_html
from handrail.stats.shares import share_of

# What the demo's author named, as a Chinese user would name it. The outcome and the height stay
# as `handrail new` writes them.
OWN_WORDS = {
    "title: .*": "title: 高处坠落",
    "note: .*": "language: zh\nresamples: 20\nadjust_for: [year]\noutputs: {figures: []}",
    "Employer fined": "受到处罚",
    "dimension: enforcement": "kind: cause",
    "thousand CNY": "千元",
    "researchers:": "研究人员:",
    "practitioners:": "一线人员:",
    "Guard rails and covers": "护栏",
    "Harnesses and anchor points": "安全带",
    "Daily site patrols": "巡查",
    "Scaffold inspections": "脚手架检查",
    "Induction training": "入场培训",
}
# Files, digests, versions, cited titles, and the user's columns, cells, codebooks and reports.
NOT_WORDING = re.compile(
    r"[\w.-]+\.(?:csv|json|yaml|xdsl|xlsx)|[0-9a-f]{16}|运行环境.*|“Data-driven [^”]*”|SYNTHETIC"
    r"|['“](?:injury|fined|narrative|respondent|events \+ falls|[a-z]+_[a-z_]+)['”]|为“fatal”"
    r"|^(?:injury|fined)$|`[^`]*`",
    re.ASCII,
)
PROPER_NAMES = """
    handrail Bel Pl Benjamini Hochberg Brier DeLong Dempster Fisher Greenland Robins Haenszel
    Mantel Wilson Poisson Wald Berkson Bonferroni DerSimonian Laird Knapp Hartung Jeffreys ln exp
"""
STICKING_OUT = """() => {
    const page = document.documentElement.clientWidth + 1;
    return [...document.querySelectorAll("body *:not(svg *, math *)")].filter(one => {
        const box = one.getBoundingClientRect();
        const spills = one.clientWidth && one.scrollWidth > one.clientWidth + 2;
        return one.checkVisibility() && (box.right > page || box.left < -1 || spills);
    }).map(one => one.outerHTML.slice(0, 120));
}"""
LABELS = """() => [...document.querySelectorAll(".table")].flatMap(table => {
    const heads = [...table.querySelectorAll(".head > span")].map(one => one.textContent);
    return [...table.querySelectorAll(".line:not(.head)")].flatMap(row =>
        [...row.children].flatMap((cell, at) => at && cell.textContent ? [[
            heads[at], getComputedStyle(cell, "::before").content, cell.checkVisibility(),
        ]] : []));
})"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo") / "falls"
    copy_demo("falls", folder)
    study = (folder / "study.yaml").read_text(encoding="utf-8")
    for english, chinese in OWN_WORDS.items():
        study = re.sub(english, chinese, study)
    (folder / "study.yaml").write_text(study, encoding="utf-8")
    hr.run(folder)
    return folder / "out"


def awkward_page():
    name = "Inadequate_inspection_or_risk_assessment of the temporary works"
    rows = [
        Row([Cell(f"{name} {n}"), *[Cell(f"{n},234", "0.01–12.5%")] * 11], "note" * (n % 2))
        for n in range(30)
    ]
    columns = ["Factor", *(f"Plausibility {n}" for n in range(11))]
    blocks = [
        Figure("Bars", "", share_bars([(name, share_of(n, 99)) for n in range(70)], "Share")),
        Table("Partly folded", "", columns, rows, shown=5),
        Table("Folded", "Its caption", columns, rows, shown=0),
    ]
    return render_html(Report("Title", "", None, [Section("one", "One", blocks)]))


@pytest.fixture(scope="module", params=["demo", "awkward"])
def html(request):
    if request.param == "awkward":
        return awkward_page()
    return (request.getfixturevalue("out") / "report.html").read_text(encoding="utf-8")


def opened(browser, html, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.set_content(html)
    return page


def test_on_a_phone_nothing_sticks_out_and_every_number_is_labelled(browser, html):
    page = opened(browser, html, 390)
    page.evaluate("document.querySelectorAll('details:not(.enlarge)').forEach(d => d.open = true)")
    assert page.evaluate(STICKING_OUT) == []
    labels = page.evaluate(LABELS)
    assert len(labels) > 500
    assert [one for one in labels if one[1:] != [f'"{one[0]}"', True]] == []


def test_a_figure_can_be_enlarged_without_widening_the_page(browser):
    page = opened(browser, awkward_page(), 390)
    assert not page.locator(".row").last.is_visible()
    page.click(".enlarge summary")
    assert page.locator(".drawing svg").bounding_box()["width"] > 700
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_every_row_and_figure_is_printed_whole(browser, html):
    page = opened(browser, html, 688)  # A4 within its margins
    page.emulate_media(media="print")
    assert page.evaluate(STICKING_OUT) == []
    heights = page.evaluate(
        "[...document.querySelectorAll('figure')].map(f => f.getBoundingClientRect().height)"
    )
    assert max(heights) < 1000
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    printed = "".join(sheet.get_textpage().get_text_range() for sheet in sheets)
    # Fonts give some Chinese signs back as radicals, so rows are known by their other signs.
    squeezed = re.sub(r"[^0-9A-Za-z.%]", "", printed)
    lines = lxml.html.fromstring(html).xpath("//*[@class='line' or @class='row line']")
    rows = Counter(re.sub(r"[^0-9A-Za-z.%]", "", line.text_content()) for line in lines)
    assert rows.total() >= 60
    assert [row for row, times in rows.items() if squeezed.count(row) < times] == []


def english_in(texts):
    allowed = PROPER_NAMES.split()
    return {
        word: text[:80]
        for text in texts
        for word in re.findall(r"[A-Za-z]*[a-z]{2}[A-Za-z]*|\(m\)", NOT_WORDING.sub("", text))
        if word not in allowed
    }


def test_a_chinese_page_and_its_figures_have_no_english(out):
    page = lxml.html.parse(out / "report.html").getroot()
    quotes = " ".join(one.text_content() for one in page.xpath("//blockquote"))
    skipped = "//blockquote/mark | //math | //kbd | //code | //style | //*[@class='references']"
    for one in page.xpath(skipped):
        one.clear(keep_tail=True)
    texts = page.xpath("//text()[not(parent::blockquote) and not(ancestor::svg)]")
    # The figure of one report's chain quotes that report.
    narratives = (out / "quotes.csv").read_text(encoding="utf-8") + quotes
    texts += [one for one in page.xpath("//svg//text()") if f" {one}" not in narratives]
    assert len(texts) > 2000
    assert english_in(texts) == {}
    assert [
        one for one in texts if re.search("[，。；：、] | [，。；：、]|[一-鿿] [一-鿿]", one)
    ] == []


def test_chinese_word_and_excel_files_have_no_english(out):
    document = docx.Document(out / "report.docx")
    styles = ("Normal", "Caption", "Note", "Point", "Heading 1", "Heading 2", "Heading 3")
    texts = [one.text for one in document.paragraphs if one.style.name in styles]
    page = lxml.html.parse(out / "report.html")
    for command in sorted(page.xpath("//kbd/text()"), key=len, reverse=True):
        texts = [text.replace(command, "") for text in texts]
    for sheet in openpyxl.load_workbook(out / "tables.xlsx", read_only=True):
        rows = list(sheet.values)
        kept = [at for at, name in enumerate(rows[2]) if name not in ("标记的词语", "所在语句")]
        texts += [sheet.title, *(row[at] for row in rows for at in kept)]
    assert english_in(text for text in texts if isinstance(text, str)) == {}


def test_english_names_still_reach_the_outcome_and_the_height(out):
    arcs = hr.read_network(out / "network.xdsl")
    assert {"死亡", "坠落高度"} <= {node.title or node.name for node in arcs}
    experts = lxml.html.parse(out / "report.html").xpath("//section[@id='experts']//span/text()")
    assert "D1 个人防护不到位 → 死亡" in map(str.strip, experts)


def test_fields_are_spaced_as_chinese_is():
    with speaking("zh"):
        assert t("{name} accidents", name="LTI") == "LTI 事故"
        assert t("Report {report}", report="甲") == "报告甲"
        assert t("{name} accidents", name="2018年{0}重伤") == "2018年{0}重伤事故"
