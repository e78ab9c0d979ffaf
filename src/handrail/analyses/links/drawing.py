"""Drawing the chain of any report of a study."""

from pathlib import Path

from handrail.analyses.links.figures import chain_figure
from handrail.analyses.links.results import WithLinks
from handrail.formats.saving import save
from handrail.model.errors import FilePath, HandrailError, check_choice, suggest
from handrail.model.language import msg
from handrail.report.figure_files import Drawing, figure_svg


def draw_chain(results: WithLinks, report: str, path: FilePath | None = None) -> str:
    """Draw what one report says led to what, with the factors that its words show.

    Parameters
    ----------
    results
        What `run` gave for a study of texts.
    report
        The report's id, as in links.csv.
    path
        A file to write the figure to, ending in .svg, .png or .pdf.

    Returns
    -------
    str
        The figure as SVG. Its words are masked like all quotes.

    Examples
    --------
    >>> import handrail as hr
    >>> from pathlib import Path
    >>> from tempfile import mkdtemp
    >>> folder = Path(mkdtemp())
    >>> texts = 'id,text\\nA,"The ladder slid, causing him to fall."\\nB,He had no harness.'
    >>> _ = (folder / "reports.csv").write_text(texts)
    >>> study = "reports: {file: reports.csv, id: id, text: text}\\ncodebook: falls\\nresamples: 20"
    >>> _ = (folder / "study.yaml").write_text(study)
    >>> "him to fall" in hr.draw_chain(hr.run(folder), "A", folder / "chain.svg")
    True
    """
    form = None if path is None else Path(path).suffix.lower().removeprefix(".")
    if form is not None:
        check_choice("file ending", form, ("svg", "png", "pdf"))
    if getattr(results, "links", None) is None or results.links is None:
        raise HandrailError(
            "This study has no factor that is quoted from a text, and so no stated links.",
            "Give it a `codebook` and a column of `text`.",
        )
    if (report := str(report)) not in results.table.index:
        remedy = suggest(report, results.table.index.tolist())
        raise HandrailError(msg("No report in use has the id {report!r}.", report=report), remedy)
    chain = results.links.table.chain(report)
    if not chain.arrows:
        raise HandrailError(
            msg("Report {report!r} states no link.", report=report),
            "links.csv lists those that do.",
        )
    svg = figure_svg(chain_figure(chain), results.method.settings["outputs"]["font"])
    if path is not None and form is not None:
        save(path, Drawing("", svg).saved_as(form))
    return svg
