"""A study made from dropped files. It stays in a temporary folder until the user keeps it."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from threading import RLock

from handrail.analyses.study_file import read_study
from handrail.authoring.adopting import adopt_draft
from handrail.authoring.dropped_files import DroppedFiles
from handrail.authoring.dropped_sources import DroppedSources, SourceView, reading_options
from handrail.authoring.file_names import free_name, name_key, new_folder, safe_name
from handrail.authoring.library.folders import appearing
from handrail.authoring.starting.coded_tables import panel_setting
from handrail.authoring.starting.from_table import start_study
from handrail.authoring.starting.new_study import NewStudy
from handrail.formats.documents import is_documents
from handrail.formats.networks import is_network_file, read_network
from handrail.formats.saving import save
from handrail.model.errors import HandrailError
from handrail.model.language import language, msg
from handrail.model.progress import no_progress
from handrail.study.settings import DEFAULT_CODEBOOK, STUDY_FILE, CodingKeys, work_folder

_COLUMN_CHOICES = ("text", "id_column", "date", "factor_columns", "panel_outcome")
_OTHER_CHOICES = ("template", "date_order", "values", "blank", "only_topic", "severity")
_FOR_ANY_FILE = ("template", "language", "name")


@dataclass(frozen=True)
class Proposal:
    """The study that the files and the choices give, or why they give none."""

    view: SourceView | None
    """Of the first table or folder. None for a project, or for files that do not go together."""
    may_be_panel: bool
    study: NewStudy | None = None
    settings: CodingKeys | None = None
    fault: HandrailError | None = None


class PendingStudy:
    """Reads `dropped.choices`: the options of `start_study`, and `name` and `draft`."""

    def __init__(self) -> None:
        self.dropped = DroppedFiles()
        self._sources = DroppedSources(self.dropped)
        self._lock = RLock()

    def suggested_name(self, home: Path) -> str:
        first = next(iter(self.dropped.sources()), "")
        return free_name(home / safe_name(Path(first.removesuffix(".gz")).stem)).name

    @property
    def is_model(self) -> bool:
        files = self.dropped.files
        return len(files) == 1 and is_network_file(files[0].path)

    def keep_model(self, home: Path) -> Path:
        """Move the dropped model into `home`, if it can be read. It replaces nothing."""
        model = self.dropped.files[0].path
        try:
            with self._sources.naming_files():
                read_network(model)
            save(file := free_name(home / model.name), model.read_bytes())
        finally:
            self.dropped.remove([model.name])
        return file

    def propose(self) -> Proposal:
        """Write the study file anew, so that what is shown is what will run."""
        view, panel = None, False
        try:
            with self._lock, self._sources.naming_files():
                first, *others = self._checked_sources()
                choices = self._choices_for(first)
                if first.suffix.lower() != ".qdpx":
                    view = self._sources.view(first, choices)
                if view and view.columns:
                    panel = bool(
                        panel_setting(self._sources.read(first, **reading_options(choices)))
                    )
                study = self._write(first, others, view)
                return Proposal(view, panel, study, read_study(study.file).content)
        except HandrailError as error:
            return Proposal(view, panel, fault=error)

    def keep(self, home: Path) -> Path:
        """Make the study in a new folder of `home`, whole or not at all, and return its file."""
        with self._lock:
            choices, taken = self.dropped.choices, [file.name for file in self.dropped.files]
            folder = new_folder(home, choices.get("name", self.suggested_name(home)))
            proposal = self.propose()
            if not (study := proposal.study):
                raise proposal.fault or AssertionError
            texts = self.dropped.folder / "texts" / self._sources.paths[0].name
            if texts.exists():
                cache = work_folder(study.file) / "documents"
                shutil.copytree(texts, cache, dirs_exist_ok=True)
            if choices.get("draft") and study.little_coded is not None:
                with self._sources.naming_files():
                    adopt_draft(study.file, no_progress)
            with appearing(folder) as unfinished:
                shutil.copytree(self._sources.folder, unfinished, copy_function=shutil.copyfile)
            self.dropped.remove(taken)
            self._sources.refresh()
        return folder / STUDY_FILE

    def _checked_sources(self) -> list[Path]:
        if not (sources := self._sources.refresh()):
            raise HandrailError(msg("There are no files."), msg("Drop in your reports first."))
        for file in (one.path for one in self.dropped.files):
            is_whole = is_network_file(file) or file.suffix.lower() == ".qdpx"
            if name_key(file.name) == STUDY_FILE:
                raise HandrailError(
                    msg("“{name}” is a study's own file, and holds no reports.", name=file.name),
                    msg("Remove it from the list."),
                )
            if is_whole and len(self.dropped.files) > 1:
                raise HandrailError(
                    msg("“{name}” is a model or a project, which opens alone.", name=file.name),
                    msg("Remove it, or the other files, from the list."),
                )
        tables = [path for path in sources if not is_documents(path)]
        if 0 < len(tables) < len(sources):
            raise HandrailError(
                msg("“{name}” is a table among documents.", name=tables[0].name),
                msg("Remove it, or the other files, from the list."),
            )
        return sources

    def _choices_for(self, first: Path) -> dict[str, object]:
        """The choices, less those that were made for another file."""
        choices = self.dropped.choices
        if choices.setdefault("file", first.name) != first.name:
            for key in choices.keys() - _FOR_ANY_FILE:
                del choices[key]
            choices["file"] = first.name
        return choices

    def _write(self, first: Path, others: list[Path], view: SourceView | None) -> NewStudy:
        folder, choices = self._sources.folder, self.dropped.choices
        for made in set(folder.iterdir()) - {first, *others}:
            shutil.rmtree(made) if made.is_dir() else made.unlink()
        # Another sheet or header has other columns.
        for key in _COLUMN_CHOICES if view and view.columns else ():
            named = choices.get(key) or []
            if view and not {*([named] if isinstance(named, str) else named)} <= {*view.columns}:
                del choices[key]
        options = {
            key: choices[key] for key in (*_COLUMN_CHOICES, *_OTHER_CHOICES) if key in choices
        }
        for key in "values", "date_order", "blank", "panel_outcome":
            options[key] = options.get(key) or None
        # A kind of accidents says that there is text to code, which the usual one need not.
        if options.get("template") == DEFAULT_CODEBOOK:
            del options["template"]
        return start_study(
            folder,
            first,
            added=others,
            read=self._sources.read,
            language=choices.get("language", None if language() == "en" else language()),
            **options,
            **reading_options(choices),
        )
