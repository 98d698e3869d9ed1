"""Hypothesis strategies, and the engine's laws, for testing house rules and front ends.

:func:`check_laws` tests a house rule in one call. :func:`rules`, :func:`games` and :func:`states`
generate input for tests of your own. The module needs the ``testing`` extra.
"""

from boardrules._core.importing import extra

with extra("testing"):
    from boardrules.testing._laws import check_laws
    from boardrules.testing._strategies import games, rules, states

__all__ = ["check_laws", "games", "rules", "states"]
