"""Run a study: its stages, then its report, then out/ swapped in whole."""

import logging
from contextlib import nullcontext

from handrail.model.errors import FilePath, using_file
from handrail.model.language import speaking
from handrail.model.progress import Progress, no_progress
from handrail.parallel.cluster import on_cluster
from handrail.report.outputs import write_outputs
from handrail.study.panel.results import PanelResults
from handrail.study.panel.stages import analyse_panel
from handrail.study.results import Results
from handrail.study.settings import out_folder, read_study, work_folder
from handrail.study.stages import analyse
from handrail.study.storage.cache import named_paths
from handrail.study.storage.out_swap import replacing


def run(
    path: FilePath,
    progress: Progress = no_progress,
    *,
    cluster: str | None = None,
) -> Results | PanelResults:
    """Run the study in a file or folder, and write out/ beside its file.

    out/ is replaced only by a run that finished. Files that you put there yourself are kept,
    and so is a result that you edited, under a name such as report-kept.docx.
    `cluster` is the address of a Dask scheduler, whose workers then share the work.
    """
    study = read_study(path)
    out = out_folder(study.source.path)
    inputs = [study.source.path, *named_paths(study)]
    with speaking(study.content.language), replacing(out, inputs) as fresh:
        panel = study.content.panel
        with nullcontext() if cluster is None else on_cluster(cluster):
            results = analyse_panel(study, panel, progress) if panel else analyse(study, progress)
        progress("Writing the report", 0, 1)
        with using_file(out):
            advice = write_outputs(results, fresh, work_folder(out.parent) / f"{out.name}.figures")
    if advice:
        logging.getLogger("handrail").warning(advice)
    return results
