"""What to hide beyond the people, numbers and contact details that are hidden unasked."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import ValidatorFunctionWrapHandler, WrapSerializer, WrapValidator

from handrail.formats.yaml_files import OneOrMore, YamlSection


class Masking(YamlSection):
    names: OneOrMore[str] = ()
    """Names of people, firms or places to hide, in any letter case."""
    names_file: str | None = None
    """A text file of more names, one a line, relative to the study file."""
    columns: OneOrMore[str] = ()
    """Columns whose values are hidden wherever they occur."""
    phones: bool = True
    """Whether phone numbers are hidden."""
    emails: bool = True
    """Whether e-mail addresses are hidden."""
    id_numbers: bool = True
    """Whether identity numbers and birth dates are hidden."""
    quotes: bool = True
    """With `false`, no passage of a report is shown."""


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
