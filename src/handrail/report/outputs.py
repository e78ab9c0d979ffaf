"""The files of a study's out/ folder."""

from pathlib import Path

import pandas as pd

from handrail.formats.csv_writer import write_csv, write_csv_rows
from handrail.formats.fault_trees import write_fault_tree
from handrail.formats.networks import write_network
from handrail.report.chart_library import DrawingFailed
from handrail.report.composing import compose
from handrail.report.content import Report
from handrail.report.figure_files import draw, font_advice, write_figures
from handrail.report.html import render_html
from handrail.report.panel import compose_panel
from handrail.report.word import render_word
from handrail.report.workbook import render_workbook
from handrail.study.panel.results import PanelResults
from handrail.study.results import Results
from handrail.study.results.quote_file import QuoteFile
from handrail.study.settings.outputs import Outputs

REPORT_FILE = "report.html"


def report_of(results: Results | PanelResults) -> Report:
    return compose_panel(results) if isinstance(results, PanelResults) else compose(results)


def write_outputs(
    results: Results | PanelResults, folder: Path, figure_cache: Path | None = None
) -> str | None:
    """Returns a sentence for the user if a figure or a font is lacking."""
    _write_data(results, folder)
    return _write_report(results, folder, figure_cache)


def _write_report(
    results: Results | PanelResults, folder: Path, figure_cache: Path | None
) -> str | None:
    wanted = Outputs.model_validate(results.method.settings.get("outputs", {}))
    report = report_of(results)
    forms = [*wanted.figures, *["png"] * wanted.word]
    drawings = draw(report, wanted.font, wanted.figure_width, figure_cache, forms)
    (folder / REPORT_FILE).write_text(render_html(report, drawings), encoding="utf-8", newline="")
    write_figures(drawings, wanted.figures, folder / "figures")
    if wanted.word:
        (folder / "report.docx").write_bytes(render_word(report, drawings, wanted.font))
    if wanted.excel:
        quotes = None if isinstance(results, PanelResults) else results.quote_file
        (folder / "tables.xlsx").write_bytes(render_workbook(report, quotes))
    if failure := next((one.failure for one in drawings if one.failure), None):
        return failure
    try:
        return font_advice(drawings, wanted.font) if forms else None
    except DrawingFailed as error:
        return str(error)


def _write_data(results: Results | PanelResults, folder: Path) -> None:
    (folder / "results.json").write_text(results.to_json(), encoding="utf-8", newline="")
    write_factors(results.table, folder / "factors.csv")
    if isinstance(results, PanelResults):
        write_network(results.dynamic, folder / "network.xdsl")
        return
    write_quotes(results.quote_file, folder / "quotes.csv")
    if results.fault_tree:
        write_fault_tree(results.fault_tree.tree, folder / "fault_tree.xml")
    if results.dynamic:
        write_network(results.dynamic, folder / "dynamic.xdsl")
    # Names that GeNIe cannot hold as ids are kept whole as the nodes' titles.
    write_network(results.exported, folder / "network.xdsl")


def write_factors(table: pd.DataFrame, path: Path) -> None:
    write_csv(table.reset_index(allow_duplicates=True), path)


def write_quotes(quotes: QuoteFile, path: Path) -> None:
    columns = ["report", "factor", "basis", "column", "words", "passage"]
    write_csv_rows(columns, quotes.with_words(), path)
