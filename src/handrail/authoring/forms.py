"""The forms on which experts rate a study's arcs, indicators or transitions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from handrail.analyses.leaving_out import usable_roles
from handrail.analyses.study_file import read_study
from handrail.analyses.time.settings import TimeKeys
from handrail.analyses.time.transitions import transitions_form
from handrail.formats.forms import Form, write_form
from handrail.formats.yaml_files import Document
from handrail.model.errors import FilePath
from handrail.model.graph import Arc
from handrail.model.language import speaking
from handrail.model.progress import Progress, no_progress
from handrail.study.experts.arc_questions import Language, arc_form
from handrail.study.experts.delphi import delphi_form
from handrail.study.former_names import with_former_names
from handrail.study.network.candidate_arcs import candidate_arcs
from handrail.study.run import Run
from handrail.study.settings import Study
from handrail.study.variables import other_names_of


def rating_form(study: Document[TimeKeys], kind: str, language: str, progress: Progress) -> Form:
    run = Run(study, progress)
    coded = run.coded
    if kind == "delphi":
        definitions = {
            name: factor.definition for name, factor in coded.factors.items() if factor.is_cause
        }
        aliases = with_former_names(other_names_of(coded.factors.values()), study, coded.book)
        return delphi_form(study, definitions, aliases, language)
    roles = usable_roles(run)
    nodes = [*roles.nodes, *roles.upper]
    good = {node.name for node in nodes if node.bad_state == "no"}
    definitions = {node.name: node.definition for node in nodes}
    return transitions_form(study, definitions, roles.other_names, good, language)


def study_form(study: Study, language: Language, progress: Progress) -> tuple[Form, int]:
    """The study's form, and how many arcs the cap left out."""
    roles = usable_roles(Run(study, progress))
    arcs, left_out = candidate_arcs(study, roles)
    shown = {end for arc in arcs for end in arc} | {one.name for one in roles.predictors}
    definitions = {
        one.name: one.definition
        for one in [*roles.adjusters, *roles.factors.values(), *roles.outcomes]
        if one.name in shown or one is roles.outcome
    }
    return arc_form(arcs, definitions, language), left_out


def form_to_download(study_file: Path, kind: str) -> tuple[bytes, int, int]:
    """The Excel file in the study's language, its number of questions, and the arcs left out."""
    study = read_study(study_file)
    with speaking(language := study.content.language):
        if kind == "arcs":
            form, left_out = study_form(study, language, no_progress)
        else:
            form, left_out = rating_form(study, kind, language, no_progress), 0
    with TemporaryDirectory() as folder:
        write_form(file := Path(folder, "form.xlsx"), form)
        return file.read_bytes(), len(form.questions), left_out


def write_questionnaire(study: FilePath, path: FilePath, language: Language = "en") -> list[Arc]:
    r"""Write the blank Excel form on which experts rate a study's candidate arcs from 0 to 10.

    The study's reports are read and coded first. The arcs are those listed under `candidates` in
    its `experts` section or, without a list, are drawn from co-occurring factors or the tiers.

    Parameters
    ----------
    study
        The study's folder or file.
    path
        The .xlsx file to write. It must not exist yet.
    language
        The language of the questions and instructions: "en" or "zh".

    Returns
    -------
    list of (str, str)
        The arcs that the form asks about, as (cause, effect), in the order of the form.

    Examples
    --------
    >>> import handrail as hr
    >>> from pathlib import Path
    >>> rows = ["id,rushed,unguarded", "1,yes,yes", "2,yes,yes", "3,no,no", "4,no,yes"]
    >>> _ = Path("reports.csv").write_text("\n".join(rows))
    >>> _ = Path("study.yaml").write_text('''
    ... reports: {file: reports.csv, id: id}
    ... codebook: none
    ... factors: {Rushed: rushed, Unguarded: unguarded}
    ... ''')
    >>> hr.write_questionnaire("study.yaml", "form.xlsx")
    [('Rushed', 'Unguarded'), ('Unguarded', 'Rushed')]
    """
    form, _ = study_form(read_study(study), language, no_progress)
    write_form(Path(path), form)
    return [(parent, child) for parent, child in form.questions]


def write_filled_questionnaire(
    path: FilePath,
    ratings: Mapping[Arc, float | str],
    *,
    suggestions: Sequence[Arc] = (),
    respondent: str = "",
    language: Language = "en",
) -> None:
    """Write an experts' form that is already filled in, as for a synthetic study or a test.

    Parameters
    ----------
    path
        The .xlsx file to write. It must not exist yet.
    ratings
        For each arc (cause, effect), its rating from 0 to 10, or "" to leave it blank.
    suggestions
        Arcs that the expert adds as missing, each as (cause, effect).
    respondent
        The expert's name or number.
    language
        The language of the questions and instructions: "en" or "zh".

    Returns
    -------
    None
        A study reads the file like any form that an expert returned.

    Examples
    --------
    >>> import handrail as hr
    >>> from python_calamine import load_workbook
    >>> hr.write_filled_questionnaire("expert.xlsx", {("Rushed", "Unguarded"): 8})
    >>> book = load_workbook("expert.xlsx")
    >>> rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    >>> next(row[:2] for row in rows if 8 in row)
    ['How sure are you that “Rushed” directly leads to “Unguarded”?', 8.0]
    """
    factors = {end: "" for arc in [*ratings, *suggestions] for end in arc}
    form = arc_form(list(ratings), factors, language)
    answers = dict(zip(form.questions, ratings.values(), strict=True))
    write_form(Path(path), form, answers, suggestions, respondent)
