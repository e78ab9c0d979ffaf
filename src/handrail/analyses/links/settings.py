"""The key `chain_of`."""

from handrail.formats.yaml_files import OneOrMore
from handrail.study.settings import NetworkKeys


class LinkKeys(NetworkKeys):
    chain_of: OneOrMore[str] = ()
    """The ids of the reports whose chains of stated links are drawn."""
