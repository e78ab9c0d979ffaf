"""The files of a run that can be downloaded. Word and Excel are made if the run left them out."""

from pathlib import Path

from handrail.model.errors import HandrailError, using_file
from handrail.model.language import msg, speaking
from handrail.report.figure_files import draw
from handrail.report.html import render_html
from handrail.report.outputs import REPORT_FILE
from handrail.report.probability_tables import probability_sheets
from handrail.report.word import render_word
from handrail.report.workbook import render_workbook
from handrail.running import FinishedStudy
from handrail.study.settings.outputs import Outputs

WORD_FILE, EXCEL_FILE = "report.docx", "tables.xlsx"


def is_available(out: Path, name: str) -> bool:
    return name in (REPORT_FILE, WORD_FILE, EXCEL_FILE) or _is_output(out / name)


def file_content(results: FinishedStudy, out: Path, name: str) -> bytes:
    if _is_output(file := out / name):
        with using_file(file):
            return file.read_bytes()
    if not is_available(out, name):
        raise HandrailError(msg("{name} is no longer there.", name=name), msg("Press Run."))
    settings = results.method.settings
    wanted = Outputs.model_validate(settings.get("outputs", {}))
    with speaking(settings["language"]):
        report = results.report()
        if name == EXCEL_FILE:
            sheets = probability_sheets(results.model, results.table, results.model_meaning())
            return render_workbook(report, results.quote_file, sheets)
        drawings = draw(
            report, wanted.font, wanted.figure_width, forms=["png"] * (name == WORD_FILE)
        )
        if name == WORD_FILE:
            return render_word(report, drawings, wanted.font)
        return render_html(report, drawings).encode()


def _is_output(file: Path) -> bool:
    """Whether it is a regular file. A symbolic link could point outside the study."""
    return file.is_file() and not (file.is_symlink() or file.parent.is_symlink())
