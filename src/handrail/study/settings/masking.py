"""What to hide beyond the people, numbers and contact details that are hidden unasked."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import ValidatorFunctionWrapHandler, WrapSerializer, WrapValidator

from handrail.formats.setting_marks import Column, File
from handrail.formats.yaml_files import OneOrMore, YamlSection


class Masking(YamlSection):
    names: OneOrMore[str] = ()
    """Names to hide. Of people, firms or places. Press Enter after each."""
    names_file: File | None = None
    """File of names. A text file of more names, one on each line."""
    columns: OneOrMore[Column] = ()
    """Columns to hide. Their values are hidden wherever they occur."""
    phones: bool = True
    """Hide phone numbers. Wherever a text gives one."""
    emails: bool = True
    """Hide e-mail addresses. Wherever a text gives one."""
    id_numbers: bool = True
    """Hide identity numbers. Birth dates too."""
    quotes: bool = True
    """Show quotes. If off, no passage of a report is shown."""


def _switched(given: object, build: ValidatorFunctionWrapHandler) -> object:
    word = str(given).lower()
    if word in ("false", "none", "off", "no"):
        return False
    return build({} if word in ("true", "on", "yes") else given)


if TYPE_CHECKING:
    MaskingOrOff = Masking | Literal[False]
else:
    # Not a union at run time, so that a slip in the block gets the block's own message.
    MaskingOrOff = Annotated[
        Masking, WrapValidator(_switched), WrapSerializer(lambda one, dump: one and dump(one))
    ]
