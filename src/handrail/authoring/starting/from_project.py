"""A coded project as a new study."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from handrail.authoring.starting.new_study import NewStudy
from handrail.authoring.starting.yaml_text import study_text
from handrail.formats.codebooks import write_codebook
from handrail.formats.decision_log import add_decisions
from handrail.formats.refi import read_project
from handrail.formats.refi_codes import distinct
from handrail.formats.saving import save
from handrail.model.codebook import Codebook
from handrail.model.decisions import Decision, Passage
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import msg
from handrail.model.project import Project, ProjectCoding, ProjectSource
from handrail.model.wording import counted
from handrail.study.decisions.report_finder import report_key
from handrail.study.settings import STUDY_FILE, decisions_lock

REPORTS, CODEBOOK, DECISIONS = "reports.jsonl", "codebook.yaml", "decisions.jsonl"


def start_from_project(folder: Path, source: Path) -> NewStudy:
    """Write a study with the sources, codes and codings of a .qdpx file."""
    for name in (STUDY_FILE, REPORTS, CODEBOOK, DECISIONS):
        if (folder / name).exists():
            raise HandrailError(
                "This file exists, and may hold your work.",
                "Choose another folder.",
                file=folder / name,
            )
    project = read_project(source)
    if not project.sources:
        raise HandrailError(
            "The project has no text or PDF source.",
            "Export it with its sources. For its codes alone, export a .qdc codebook.",
            file=source,
        )
    names = distinct(one.name or "source" for one in project.sources)
    sources = [
        replace(one, name=name, text=one.text if _has_text(one) else f"[No text: {name}]")
        for one, name in zip(project.sources, names, strict=True)
    ]
    book, several = _as_coded(project)
    decisions = [one for each in sources for one in _decisions(each, book, source.name)]
    with using_file(folder):
        folder.mkdir(parents=True, exist_ok=True)
    save(folder / REPORTS, _table(sources))
    write_codebook(book, folder / CODEBOOK)
    add_decisions(folder / DECISIONS, decisions, decisions_lock(folder))
    content = study_text(
        "from_project.yaml.jinja",
        title="".join(filter(str.isprintable, project.name)),
        reports=REPORTS,
        codebook=CODEBOOK,
        decisions=DECISIONS,
    )
    save(folder / STUDY_FILE, content.encode())
    steps = (msg("To say which dimensions are causes of which, fill in `tiers`."),)
    return NewStudy(folder / STUDY_FILE, (*_import_summary(project, source), *several), steps)


def _as_coded(project: Project) -> tuple[Codebook, list[str]]:
    """The book, and notes. A dimension is no longer `one_of` if a source got two of its codes."""
    book, notes = project.codebook, []
    dimensions = {one.name: one for one in book.dimensions}
    for name in book.one_of:
        rivals = {one.name for one in book.factors if one.dimension == name}
        given = (rivals & {one.factor for one in source.codings} for source in project.sources)
        if count := sum(len(codes) > 1 for codes in given):
            dimensions[name] = replace(dimensions[name], one_of=False, needs=())
            notes.append(
                msg(
                    "Sources with several codes of {name!r}: {count:,}. All are kept, so its "
                    "codes no longer exclude each other.",
                    name=name,
                    count=count,
                )
            )
    return replace(book, dimensions=tuple(dimensions.values())), notes


def _has_text(source: ProjectSource) -> bool:
    return bool(source.text and source.text.strip())


def _import_summary(project: Project, file: Path) -> Iterator[str]:
    codings = [one for source in project.sources for one in source.codings]
    yield msg(
        "Read {sources}, {codes} in {dimensions}, and {codings} from {file}.",
        sources=counted(len(project.sources), "source"),
        codes=counted(len(project.codebook.factors), "code"),
        dimensions=counted(len(project.codebook.dimensions), "dimension"),
        codings=counted(len(codings), "coding"),
        file=file.name,
    )
    yield msg("A code that nobody gave to a source is absent from it.")
    if uncoded := sum(not source.codings for source in project.sources):
        yield msg(
            "Sources with no code at all: {uncoded:,}. They lower every share, so delete their "
            "lines from {reports} if they are yet to be coded.",
            uncoded=uncoded,
            reports=REPORTS,
        )
    if blank := sum(not _has_text(source) for source in project.sources):
        yield msg(
            "Sources whose text is missing or empty: {blank:,}. Each has a stand-in text.",
            blank=blank,
        )
    for kind, count in project.left_out.items():
        yield msg("Not carried over, {kind}: {count:,}.", kind=msg(kind), count=count)


def _table(sources: list[ProjectSource]) -> bytes:
    """The reports as JSON Lines, since escaping them for a spreadsheet would alter the text."""
    variables = list(dict.fromkeys(name for source in sources for name in source.variables))
    columns = distinct(["source", "text", *variables])
    rows = ((one.name, one.text, *map(one.variables.get, variables)) for one in sources)
    lines = (json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False) for row in rows)
    return "".join(f"{line}\n" for line in lines).encode()


def _decisions(source: ProjectSource, book: Codebook, file: str) -> Iterator[Decision]:
    """A yes from each coder of a code. For an absent code, a no attributed to the project file."""
    text = source.text or ""
    key = report_key(source.name, text)
    given: dict[str, dict[str, list[ProjectCoding]]] = defaultdict(lambda: defaultdict(list))
    for coding in source.codings:
        given[coding.factor][coding.by].append(coding)
    # A yes there is its coder's no to the rivals already.
    chosen = {one.dimension for one in book.factors if one.name in given}.intersection(book.one_of)
    for factor in book.factors:
        no = Decision(
            report=key, factor=factor.name, codebook=book.name, present=False, by=file, at=""
        )
        if factor.name not in given and factor.dimension not in chosen:
            yield no
        for by, codings in given[factor.name].items():
            times = {one.span: one.at for one in codings}
            spans = tuple(
                Passage(start, end, text[start:end], times[start, end])
                for start, end in sorted(filter(None, times))
            )
            yield replace(no, present=True, by=by, at=max(times.values()), spans=spans)
