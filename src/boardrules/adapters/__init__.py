"""Both games as numbers, for learning and search.

:class:`Encoding` numbers the decisions and describes the states, and needs no extra. The modules
:mod:`boardrules.adapters.pettingzoo` and :mod:`boardrules.adapters.openspiel` build on it. Each of
them needs the extra of its name.
"""

from boardrules.adapters._encoding import Encoding

__all__ = ["Encoding"]
