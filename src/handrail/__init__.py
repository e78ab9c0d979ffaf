"""From accident reports to a causal risk model, and from the model to decisions.

Names load on first use, so importing handrail loads no numeric library.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
