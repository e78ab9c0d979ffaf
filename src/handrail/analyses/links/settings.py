"""The key `chain_of`."""

from handrail.formats.yaml_files import OneOrMore
from handrail.study.settings import NetworkKeys


class LinkKeys(NetworkKeys):
    chain_of: OneOrMore[str] = ()
    """Reports whose chains are drawn. Their ids. If empty: one example."""
