"""The number of reports that a link opens is the number that was clicked."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from lxml import html
from studies import analysed

from handrail.authoring.starting.demos import copy_demo
from handrail.exploring.explorer import open_explorer
from handrail.exploring.filtering import select
from handrail.model.language import catalogue
from handrail.report.cells import share_cell
from handrail.report.content import Answer, Cards, Figure, Paragraph, Table
from handrail.report.figure_files import figure_svg
from handrail.report.html import render_sections
from handrail.report.linked_figures import linked_svg
from handrail.report.selections import MODELLED, OPENS
from handrail.stats.shares import share_of

STUDIES = {
    "severity": """
codebook: [events, falls]
factors:
  Height: {quantity: fall height, unit: m, cuts: [5, 10], dimension: height}
  Fined: {column: fined, after_event: true}
design: severity
outcome: {name: fatal, column: injury, is: fatal}
profile: [site]
differences: {by: site}
rates: {file: hours.csv, amount: hours, period: year, by: site}
masking: {columns: [site]}
measures: {options: {Rails: {cost: 5, removes: {D2: 0.6, D3: 0.3}}}}
""",
    "controls": """
language: zh
codebook: roof
factors: {P1: {column: age, at_most: 30}}
design: case-control
outcome: {name: Roof accident, column: roof accident}
patterns: {support: 0.2}
fault_tree: {gates: {Top: {or: [Both, P1]}, Both: {and: [O1, M2]}}, network: gates}
""",
}


@pytest.fixture(scope="module", params=STUDIES)
def example(request, tmp_path_factory):
    """With blanks in a factor, a column, the dates and the outcome."""
    demo = "falls" if request.param == "severity" else "roof"
    folder = copy_demo(demo, tmp_path_factory.mktemp("example") / "study")
    table = pd.read_csv(folder / "synthetic_reports.csv", dtype=str).sample(150, random_state=0)
    table["site"] = np.resize(["Northgate", "Southgate ", "NORTHGATE", "Eastgate", None], 150)
    for step, column in ((7, "fined"), (11, "injury"), (13, "date"), (9, "age")):
        if column in table:
            table.loc[table.index[::step], column] = None
    if demo == "falls":
        deeper = np.resize(["The employer gave him no safety training.", "None.", "None."], 150)
        table["narrative"] = "Direct cause:\n" + table["narrative"] + "\nRoot cause:\n" + deeper
    hours = "".join(f"{year},1000\n" for year in range(2016, 2030))
    (folder / "hours.csv").write_text(f"year,hours\n{hours}")
    keys = "id: id, text: narrative" + ", date: date" * ("date" in table)
    results = analysed(folder, table, STUDIES[request.param], reports=keys)
    return open_explorer(folder / "study.yaml", results), results.report()


def opened(explorer, selection):
    selected = select(explorer, tuple(map(tuple, selection)))
    assert not selected.faults
    return selected.count


def data_of(part):
    if isinstance(part, dict):
        yield from [part] * (OPENS in part)
        part = list(part.values())
    for one in part if isinstance(part, list) else ():
        yield from data_of(one)


def test_each_count_and_share_in_a_table_opens_as_many_reports_as_it_shows(example):
    explorer, report = example
    checked = Counter()
    for section in report.sections:
        rows = (row for table in section.blocks if isinstance(table, Table) for row in table.rows)
        cells = [(one, *pair) for one in rows for pair in enumerate(one.cells)]
        for row, at, cell in cells:
            if (selection := row.behind(at)) is None:
                continue
            count, where = opened(explorer, selection), (section.anchor, row.cells[0].text, cell)
            if MODELLED[0] in selection:
                continue
            checked[section.anchor] += 1
            stated = (re.match(r"(\d+)(?: |$)", text) for text in (cell.text, cell.aside))
            if number := next(filter(None, stated), None):
                assert count == int(number[1]), where
            elif "–" in cell.aside:
                # Only the right count gives both this share and this interval.
                totals = range(count, len(explorer.ids) + 1)
                assert cell in (share_cell(share_of(count, total)) for total in totals), where
            else:
                assert count, where
    always = {"coverage", "factors", "patterns", "scenarios", "network"}
    own = {"fault-tree", "risk", "hierarchy"} if explorer.has_controls else {"events", "paths"}
    own |= set() if explorer.has_controls else {"severity", "trends", "differences", "rates"}
    own |= set() if explorer.has_controls else {"levels", "links"}
    assert always | own <= set(checked)


def test_the_marks_of_figures_and_the_findings_open_the_reports_that_they_show(example):
    explorer, report = example
    linked = {
        x.anchor
        for x in report.sections
        if list(data_of([getattr(one, "spec", 0) for one in x.blocks]))
    }
    own = {"fault-tree", "hierarchy"} if explorer.has_controls else {"paths", "severity", "links"}
    assert {"coverage", "factors", "patterns", "scenarios", "network"} | own <= linked
    for figure in report.every(Figure):
        for datum in data_of(figure.spec):
            count = opened(explorer, datum[OPENS])
            if "reports" in datum:
                assert count == datum["reports"]
            elif shown := re.search(r"\\u2002(\d+)'\]$", str(datum.get("text"))):
                assert count == int(shown[1])
            elif {"share", "high"} <= set(datum):
                highs = (
                    share_of(count, n).interval[1] for n in range(count, len(explorer.ids) + 1)
                )
                assert datum["high"] in highs, (figure.title, datum)
    findings = [one for answer in report.every(Answer) for one in answer.findings if one.claim]
    cards = [card for one in report.every(Cards) for card in one.cards]
    assert findings
    assert all(one.reports for one in (*findings, *cards))
    for block in (*findings, *cards, *report.every(Paragraph)):
        for _, selection in block.reports:
            opened(explorer, selection)
    assert {group.words for group, _ in explorer.groups.values()} <= set(catalogue("zh"))


def test_the_ribbons_between_two_columns_of_the_flow_diagram_hold_each_accident_once(example):
    explorer, report = example
    for figure in report.every(Figure):
        ribbons = [one for one in data_of(figure.spec) if "opacity" in one and "path" in one]
        gaps = {one["path"].partition(",")[0] for one in ribbons}
        held = sum(select(explorer, one[OPENS]).flags.astype(int) for one in ribbons)
        assert not ribbons or (held == len(gaps) * explorer.accidents).all()


def test_links_change_nothing_else_in_a_table_or_a_figure(example):
    _, report = example

    def link(selection):
        return {"href": "/there", "title": "<Open>"}

    section = report.section_of("factors")
    (figure,) = [one for one in section.blocks if isinstance(one, Figure)]
    plain, linked = (
        html.fromstring(x) for x in (figure_svg(figure.spec), linked_svg(figure.spec, link))
    )
    assert plain.xpath("//path/@d | //text/@transform") == linked.xpath(
        "//path/@d | //text/@transform"
    )
    assert len(linked.xpath("//a[not(@tabindex)]")) == len(figure.spec["data"]["values"])
    drawings = [type("Drawing", (), {"failure": "", "svg": ""})]
    plain, linked = (html.fromstring(render_sections([section], drawings, x)) for x in (None, link))
    assert plain.text_content() == linked.text_content()
    assert linked.xpath("//a")
    assert not plain.xpath("//a")
