"""Open coding: from the cause phrases of reports to concepts, factors and a draft codebook."""

from handrail.text.open_coding.mentions import find_concepts
from handrail.text.open_coding.proposal import Proposal, propose_codebook

__all__ = ["Proposal", "find_concepts", "propose_codebook"]
