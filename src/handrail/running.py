"""Run a study of any kind: its stages, then its report, then out/ swapped in whole."""

import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Protocol

import pandas as pd

from handrail.analyses.results import Results
from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import FilePath, using_file
from handrail.model.language import speaking
from handrail.model.network import Network
from handrail.model.progress import Progress, no_progress
from handrail.panel.stages import PanelResults, analyse_panel
from handrail.parallel.cluster import on_cluster
from handrail.report.content import Paragraph, Report
from handrail.report.outputs import write_factors, write_report
from handrail.report.probability_tables import probability_sheets
from handrail.study.coding.quote_file import QuoteFile
from handrail.study.results import Method, ReportCounts
from handrail.study.settings import out_folder, study_file, work_folder
from handrail.study.settings.outputs import Outputs
from handrail.study.storage.file_swap import recover
from handrail.study.storage.last_run import Keeper
from handrail.study.storage.out_swap import replacing
from handrail.study.storage.stage_cache import named_paths

# Results are kept for the workbench to open on. More quotes would have to fit in memory for that.
MOST_QUOTES_KEPT = 500_000


class FinishedStudy(Protocol):
    """What the results of every kind of study offer to the command line and the workbench."""

    @property
    def title(self) -> str: ...
    @property
    def reports(self) -> ReportCounts: ...
    @property
    def method(self) -> Method: ...
    @property
    def table(self) -> pd.DataFrame: ...
    @property
    def quote_file(self) -> QuoteFile | None: ...
    @property
    def model(self) -> Network | DynamicNetwork: ...

    def model_meaning(self) -> str:
        """What the probabilities of `model` are shares of."""

    def summary(self) -> tuple[str, dict[str, list[Paragraph]]]:
        """What the study covers, and its main findings by heading, the first of which is empty."""

    def report(self) -> Report: ...
    def write_files(self, folder: Path) -> None:
        """Write the data and model files that are particular to this kind of study."""

    def to_json(self) -> str: ...


def run(
    path: FilePath,
    progress: Progress = no_progress,
    *,
    cluster: str | None = None,
) -> Results | PanelResults:
    """Run a study, and write its report and results to out/ beside its file.

    out/ is replaced only by a run that finished. Files that you put there yourself are kept,
    and so is a result that you edited, under a name such as report-kept.docx.

    Parameters
    ----------
    path
        The study file, or the folder that holds study.yaml.
    progress
        Called with the name of the stage, its steps done and its steps in all.
    cluster
        The address of a Dask scheduler, whose workers then share the work.

    Returns
    -------
    Results or PanelResults
        All that results.json holds, under the same names, with the network and the table of
        cases. A study with a `panel` gives PanelResults.

    Examples
    --------
    >>> import handrail as hr
    >>> from pathlib import Path
    >>> rows = ["ladder,wet", *["yes,no"] * 6, *["yes,yes"] * 3, "no,no"]
    >>> _ = Path("falls.csv").write_text("\\n".join(rows))
    >>> _ = Path("study.yaml").write_text('''
    ... reports: falls.csv
    ... factors: {Ladder: ladder, Wet floor: wet}
    ... resamples: 20
    ... outputs: {word: false, figures: []}
    ... ''')
    >>> results = hr.run("study.yaml")
    >>> [(factor.name, factor.share) for factor in results.factors]
    [('Ladder', 0.9), ('Wet floor', 0.3)]
    >>> Path("out/report.html").exists()
    True
    """
    recover(study_file(path).parent)
    keeper = Keeper(study := read_study(path))
    out = out_folder(study.source.path)
    inputs = [study.source.path, *named_paths(study)]
    with speaking(study.content.language), replacing(out, inputs) as fresh:
        panel = study.content.panel
        with nullcontext() if cluster is None else on_cluster(cluster):
            results = analyse_panel(study, panel, progress) if panel else analyse(study, progress)
        progress("Writing the report", 0, 1)
        with using_file(out):
            advice = write_outputs(results, fresh, work_folder(out.parent) / f"{out.name}.figures")
    keeper.keep(results if len(results.quote_file or ()) <= MOST_QUOTES_KEPT else None)
    if advice:
        logging.getLogger("handrail").warning(advice)
    return results


def write_outputs(
    results: FinishedStudy, folder: Path, figure_cache: Path | None = None
) -> str | None:
    """Returns a sentence for the user if a figure or a font is lacking."""
    (folder / "results.json").write_text(results.to_json(), encoding="utf-8", newline="")
    write_factors(results.table, folder / "factors.csv")
    results.write_files(folder)
    wanted = Outputs.model_validate(results.method.settings.get("outputs", {}))
    sheets = probability_sheets(results.model, results.table, results.model_meaning())
    return write_report(results.report(), results.quote_file, wanted, folder, figure_cache, sheets)
