"""Changing a user's YAML file and keeping its comments."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from handrail.formats.plain_text import read_text
from handrail.formats.saving import save
from handrail.formats.yaml_files import as_meant, syntax_error
from handrail.model.errors import HandrailError, using_file


def edit_yaml(path: Path, change: Callable[[Any], object], check: Callable[[Path], object]) -> None:
    """Apply `change` to the file's mapping. The file is replaced only if `check` takes a draft."""
    yaml, text = YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    with using_file(path):
        try:
            mapping = yaml.load(as_meant(read_text(path)))
        except YAMLError as error:
            raise syntax_error(error) from None
        if not isinstance(mapping, dict):
            raise HandrailError("The file holds no settings.", "Write lines like `key: value`.")
        change(mapping)
        yaml.dump(mapping, text)
        # Beside the file, as its paths are relative to it.
        draft = path.with_name(f".{os.urandom(8).hex()}{path.suffix}")
        try:
            draft.write_text(text.getvalue(), encoding="utf-8")
            check(draft)
        except HandrailError as error:
            raise HandrailError(f"Nothing was saved. {error.cause}", error.remedy) from None
        finally:
            draft.unlink(missing_ok=True)
    save(path, text.getvalue().encode())
