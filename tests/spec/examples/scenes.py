"""Positions for the examples."""

from boardrules import smolbatl

HERO = smolbatl.SpecialDie("hero", "s s a ss aa sa")
HEROES = {"special_dice": ((HERO,), (HERO,))}


def table(*lines, **options):
    return smolbatl.parse_position("\n".join(lines), smolbatl.Rules(**options))


def dice(state, player, field):
    return " ".join(map(str, state.dice(player, field)))
