"""The bundled example studies."""

from contextlib import suppress
from pathlib import Path

from handrail.authoring.file_names import free_name
from handrail.formats.saving import save
from handrail.model.errors import HandrailError, check_choice, using_file
from handrail.study.settings import STUDY_FILE

DEMOS = Path(__file__).parents[2] / "demos"


def copy_demo(name: str, folder: Path | None = None, home: Path = Path()) -> Path:
    """Copy an example to a new folder; by default a free one in `home` that is named after it."""
    check_choice("demo", name, sorted(demo.name for demo in DEMOS.iterdir()))
    # The study file comes last, so that a copy that is cut short is no study.
    sources = sorted((DEMOS / name).iterdir(), key=lambda file: file.name == STUDY_FILE)
    folder = folder or free_name(home / f"handrail-demo-{name}")
    with using_file(folder):
        if folder.exists() and any(folder.iterdir()):
            raise HandrailError("This folder is not empty.", "Choose a new one.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Contents only, so that the copy of a read-only install can be edited.
            for source in sources:
                save(folder / source.name, source.read_bytes())
        except BaseException:
            # Remove the partial copy, or the next try would find the folder not empty.
            for source in sources:
                with suppress(OSError):
                    (folder / source.name).unlink()
            raise
    return folder
