"""The bundled example studies."""

import shutil
from itertools import count
from pathlib import Path

from handrail.model.errors import HandrailError, suggest, using_file

DEMOS = Path(__file__).parents[1] / "demos"


def copy_demo(name: str, folder: Path | None = None, home: Path = Path()) -> Path:
    """Copy an example to a new folder; by default a free one in `home` that is named after it."""
    names = sorted(demo.name for demo in DEMOS.iterdir())
    if name not in names:
        raise HandrailError(f"There is no demo {name!r}.", suggest(name, names))
    if folder is None:
        free = (home / f"handrail-demo-{name}{f'-{copy}' if copy > 1 else ''}" for copy in count(1))
        folder = next(path for path in free if not path.exists())
    with using_file(folder):
        if folder.exists() and any(folder.iterdir()):
            raise HandrailError("This folder is not empty.", "Choose a new one.")
        # File by file, so that the copy of a read-only install can be edited.
        for source in (DEMOS / name).rglob("*.*"):
            target = folder / source.relative_to(DEMOS / name)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    return folder
