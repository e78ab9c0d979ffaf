"""The keys of the study file that this analysis reads."""

from handrail.formats.yaml_files import OneOrMore
from handrail.study.settings import NetworkKeys


class CorpusKeys(NetworkKeys):
    profile: OneOrMore[str] = ()
    """Columns by which to describe the reports."""
