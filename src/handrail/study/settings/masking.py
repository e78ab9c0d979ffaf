"""Settings of masking, for reports that leave the building."""

from handrail.formats.yaml_files import OneOrMore, Section


class Masking(Section):
    names: OneOrMore[str] = ()
    names_file: str | None = None
    columns: OneOrMore[str] = ()
    phones: bool = True
    emails: bool = True
    id_numbers: bool = True
    quotes: bool = True
