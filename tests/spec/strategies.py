"""Generated rules. The readings come from the games' own declarations."""

from hypothesis import strategies as st

from boardrules import smalte, smolbatl

FACES = (
    st.lists(
        st.sampled_from(["x", "s", "a", "ss", "aa", "sa", "ssa", "sssaaa"]), min_size=6, max_size=6
    )
    .filter(lambda faces: set(faces) != {"x"})
    .map(" ".join)
)


def readings_of(game):
    return {o.name: st.sampled_from(o.values) for o in game.OPTIONS if o.is_reading}


def smalte_rules():
    side = st.integers(2, 4) | st.integers(2, 12)
    return st.builds(
        smalte.Rules, rows=side, columns=side, colors=st.integers(2, 9), **readings_of(smalte)
    )


@st.composite
def special_dice(draw):
    dice = st.sampled_from([smolbatl.SpecialDie(name, draw(FACES)) for name in ("hero", "sword")])
    return tuple(tuple(draw(st.lists(dice, max_size=2))) for _ in range(2))


@st.composite
def smolbatl_rules(draw):
    """Mostly small tables, where fields fill and supplies and tokens run out."""
    red = draw(st.integers(0, 2) | st.integers(0, 8))
    least_green = 0 if red else 1
    return smolbatl.Rules(
        life=draw(st.integers(1, 6) | st.integers(1, 1000)),
        slots=draw(st.integers(1, 2) | st.integers(1, 12)),
        red_dice=red,
        green_dice=draw(st.integers(least_green, 2) | st.integers(least_green, 8)),
        tokens=draw(st.integers(0, 2) | st.integers(0, 36)),
        red_faces=draw(st.just("x x s s s ss") | FACES),
        green_faces=draw(st.just("x x a a a aa") | FACES),
        special_dice=draw(st.just(((), ())) | special_dice()),
        round_limit=draw(st.none() | st.integers(1, 12)),
        **{name: draw(values) for name, values in readings_of(smolbatl).items()},
    )
