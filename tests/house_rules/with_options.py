"""House rules with options of their own, and some to stack on them."""

from typing import Literal

import attrs

from boardrules import smalte, smolbatl


@attrs.frozen(kw_only=True)
class Toll(smalte.Rules):
    """Touching a like color costs a toll, once or for each cell."""

    toll: int = 2
    charged: Literal["each_cell", "once"] = "once"
    waived: bool = False

    def points_given(self, touching):
        times = min(1, touching) if self.charged == "once" else touching
        return 0 if self.waived else abs(self.toll) * times


class Misere(smalte.Rules):
    def square_winner(self, painter):
        return painter.opponent


class Free(smalte.Rules):
    def points_given(self, touching):
        return 0


@attrs.frozen(kw_only=True)
class Capped(smolbatl.Rules):
    cap: int = 5

    def damage(self, dice, tokens, defense):
        return min(self.cap, super().damage(dice, tokens, defense))


class MostLife(smolbatl.Rules):
    def round_limit_winner(self, life):
        return None if life[0] == life[1] else int(life[1] > life[0])


PLAY = "roll 1, paint a1, roll 1, paint c1, roll 1, paint b1\n"
"""The last paint touches two cells, and gives p2 the points."""
