"""The texts of the PDF and Word files that earlier runs read, so that only new files are parsed."""

from pathlib import Path

import pandas as pd

from handrail.formats.documents import documents_read_by, read_document
from handrail.formats.legibility import ExtractedText
from handrail.model.progress import StepCounter
from handrail.study.storage.disk_cache import DiskCache
from handrail.study.storage.stage_cache import digest_of

_SLOW_TO_READ = (".pdf", ".docx")


def cached_documents(source: Path, cache: Path, progress: StepCounter | None) -> pd.DataFrame:
    """The same as `read_documents`. The text of a file that has gone is dropped from `cache`."""
    disk, used = DiskCache(cache, key=""), set()

    def read(path: Path, suffix: str) -> ExtractedText:
        if suffix not in _SLOW_TO_READ or not path.is_file():
            return read_document(path, suffix)
        used.add(name := digest_of(path) + suffix.replace(".", "-"))
        return disk.load_or_make(name, lambda: read_document(path, suffix))

    table = documents_read_by(read, source, progress)
    for name in set(disk.names()) - used:
        disk.discard(name)
    return table
