"""Both games as numbers, for learning and search.

The modules ``boardrules.adapters.pettingzoo`` and ``boardrules.adapters.openspiel`` each need the
extra of that name.
"""

from boardrules.adapters._encoding import Encoding

__all__ = ["Encoding"]
