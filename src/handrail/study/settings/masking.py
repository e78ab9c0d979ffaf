"""Settings of masking, for reports that leave the building."""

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
    """Whether Chinese resident ids and US social security numbers are hidden."""
    quotes: bool = True
    """With `false`, no passage of a report is shown."""
