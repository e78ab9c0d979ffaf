"""The keys of the study file that this analysis reads."""

from handrail.formats.setting_marks import Column
from handrail.formats.yaml_files import OneOrMore
from handrail.study.settings import NetworkKeys


class CorpusKeys(NetworkKeys):
    profile: OneOrMore[Column] = ()
    """Describe the reports by. Each of these columns gets a chart of its values."""
