"""Smol Batl positions: some parts fixed, and the rest drawn with a seed."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from boardrules import smolbatl
from tests.spec.exhaustive.cases import PLAYERS, each, readings_of
from tests.spec.models.smolbatl import COLORS, FIELDS, OPPONENT
from tests.spec.twins import SmolBatlTwins

READINGS = readings_of(smolbatl)
SPECIAL = ("hero", "imp")
# One die of each kind, and then every name: a player may have two special dice.
NAMES, ALL_NAMES = (*COLORS, "hero"), (*COLORS, *SPECIAL)
FACES = ["x", *("s" * s + "a" * (n - s) for n in range(1, 7) for s in range(n + 1))]
PAIRS = list(combinations(FIELDS, 2))
FILLS = ("empty", "part", "full")
PATTERNS = list(product(FILLS, repeat=3))
SUPPLIES = [names for count in range(4) for names in combinations(NAMES, count)]
PHASES = ["no", "next_round", "yes"]
BARE = ((), (), ())
# Who acts, and whether they lead.
ROLES = [{"actor": actor, "leads": leads} for actor in PLAYERS for leads in (True, False)]
_USUAL_FACES = ("x", "x", "s", "a", "ss", "aa", "sa")


def in_field(field, pieces, others=None):
    return tuple(pieces if other == field else others for other in FIELDS)


def two_dice(*faces):
    """List every two dice, like or unlike, that show these faces."""
    dice = [f"{name}:{face}" for name in ALL_NAMES for face in faces]
    return list(combinations_with_replacement(dice, 2))


def tables(*groups, **axes):
    """Yield twins for each combination that SB-18 allows.

    The keys are options, ``step``, ``actor``, ``leads``, ``phase``, ``round``, ``rounds_left``,
    ``spare`` (tokens of the most used color) and the position's ``placed``, ``assigned`` and
    ``picked``. ``own`` and ``other`` give the dice of the actor and of the opponent, and take the
    endings ``_tokens``, ``_supply`` and ``_life``. Dice and tokens are given for each field, as a
    tuple of pieces, a count, one of ``FILLS``, or ``None`` for anything.
    """
    found = 0
    for case, rng in each(*groups, **axes):
        if consistent := _consistent_phases(case):
            found += 1
            phase = rng.choice(sorted({choice["phase"] for choice in consistent}))
            yield _draw(case | rng.choice([c for c in consistent if c["phase"] == phase]), rng)
    assert found


def _consistent_phases(case):
    axes = {
        "phase": PHASES,
        "own_supply": ["some"] * 3 + [()],
        "other_supply": ["some"] * 3 + [()],
        "second_phase_start": READINGS["second_phase_start"],
        "second_phase_end": READINGS["second_phase_end"],
    }
    found = []
    for values in product(*([case[key]] if key in case else axes[key] for key in axes)):
        phase, own, other, start, end = values
        may_be_due = case["step"] != "place" and (start, end) == ("next_round", "never")
        may_be_undecided = case["step"] != "place" and (start, end) == ("next_round", "on_resupply")
        allowed = {"yes": True, "next_round": may_be_due, "no": (own and other) or may_be_undecided}
        if allowed[phase]:
            found.append(dict(zip(axes, values, strict=True)))
    return found


class Side(NamedTuple):
    dice: list
    tokens: list
    supply: list
    life: int

    @property
    def names(self):
        return Counter([die.partition(":")[0] for pile in self.dice for die in pile] + self.supply)


def _draw(case, rng):
    for _ in range(1000):
        slots = case.get("slots") or rng.choice([1, 2, 2, 3, 3, 4, 6, 6, 8])
        sides = [_side(case, whose, slots, rng) for whose in ("own", "other")]
        if components := _components(case, sides, slots, rng):
            break
    else:
        raise AssertionError(f"no components hold {case}")
    actor, step = case.get("actor") or rng.choice(PLAYERS), case["step"]
    sides = dict(zip((actor, OPPONENT[actor]), sides, strict=True))
    options = {name: case.get(name) or rng.choice(values) for name, values in READINGS.items()}
    number = case.get("round") or rng.choice([1, 2, 3, 4, 7, 8, 11, 26, 200, 1001])
    rounds_left = case.get("rounds_left", rng.choice([None, None, None, 0, 1, 50]))
    special = [smolbatl.SpecialDie(name, components.pop(f"{name}_faces")) for name in SPECIAL]
    rules = smolbatl.Rules(
        **options,
        **components,
        special_dice=[
            [die for die in special for _ in range(sides[player].names[die.name])]
            for player in PLAYERS
        ],
        round_limit=None if rounds_left is None else number + rounds_left,
    )

    takes_turns = step in ("reroll", "roll", "train")
    leads = case.get("leads", rng.random() < 0.5) if takes_turns else step != "respond"
    keys = {"round": number, "leader": actor if leads else OPPONENT[actor], "step": step}
    keys |= {"second_phase": case["phase"]} | ({"turn": actor} if takes_turns else {})
    for key, its_step in (("placed", "assign"), ("assigned", "respond")):
        if step == its_step:
            keys[key] = case.get(key) or rng.choice(FIELDS)
    if (step, leads) in (("roll", True), ("roll", False), ("reroll", False), ("train", True)):
        pairs = PAIRS[1:] if step == "train" else PAIRS
        keys["picked"] = " ".join(case.get("picked") or rng.choice(pairs))
    elif step == "train" and "picked" in case:
        keys["picked"] = " ".join(case["picked"])
    return SmolBatlTwins(
        rules, _position(keys, sides, rules, rng), lambda model: _set_up(model, keys, actor, sides)
    )


def _side(case, whose, slots, rng):
    def name():
        return rng.choice(SPECIAL if rng.random() < 0.08 else COLORS)

    def pile(wanted, piece):
        if isinstance(wanted, tuple):
            return list(wanted)
        if wanted is None:
            wanted = rng.choice([0, 0, 1, min(2, slots), min(slots, 4), rng.randint(0, slots)])
        part = rng.randint(1, max(1, slots - 1)) if slots > 1 else slots + 1
        return [
            piece() for _ in range({"empty": 0, "part": part, "full": slots}.get(wanted, wanted))
        ]

    anything, supply = (None, None, None), case[f"{whose}_supply"]
    if supply == "some":
        supply = rng.choice([1, 1, 2, 4])
    return Side(
        [
            pile(w, lambda: f"{name()}:{rng.choice(_USUAL_FACES)}")
            for w in case.get(whose, anything)
        ],
        [pile(w, lambda: rng.choice(COLORS)) for w in case.get(f"{whose}_tokens", anything)],
        pile(supply, name),
        case.get(f"{whose}_life") or rng.choice([1, 3, 10, 20, 20, 90]),
    )


def _components(case, sides, slots, rng):
    """Return components that the sides fit, if there are any."""
    if any(len(pile) > slots for side in sides for pile in side.dice + side.tokens):
        return None
    most = sides[0].names | sides[1].names
    shown = {die for side in sides for pile in side.dice for die in pile}
    faces = {
        name: sorted(die.partition(":")[2] for die in shown if die.startswith(name))
        for name in ALL_NAMES
    }
    special = max(sum(side.names[name] for name in SPECIAL) for side in sides)
    if max(most["red"], most["green"]) > 8 or special > 2 or max(map(len, faces.values())) > 6:
        return None
    for name, found in faces.items():
        found = [face for face in found if face != "x"] or [rng.choice(["s", "a"])]
        faces[name] = " ".join(found + rng.choices(_USUAL_FACES, k=6 - len(found)))
    own, other = (Counter(token for pile in side.tokens for token in pile) for side in sides)
    used = max(own.values(), default=0)
    tokens = used + case.get("spare", rng.choice([0, 1, 1, 2, 6]))
    if "spare" in case and max(other.values(), default=0) > tokens:
        return None
    return {
        "slots": slots,
        "red_dice": most["red"] or int(not most["green"]),
        "green_dice": most["green"],
        "tokens": max([tokens, *other.values()]),
        "life": max(side.life for side in sides) + rng.choice([0, 0, 5]),
        **{f"{name}_faces": case.get(f"{name}_faces", text) for name, text in faces.items()},
    }


def _position(keys, sides, rules, rng):
    keys = dict(keys)
    for player, side in sides.items():
        owned = Counter(red=rules.red_dice, green=rules.green_dice)
        keys[f"{player} life"] = side.life
        keys[f"{player} removed"] = " ".join((owned - side.names).elements())
        for field, dice, tokens in zip(FIELDS, side.dice, side.tokens, strict=True):
            pieces = dice + [f"+{token}" for token in tokens]
            keys[f"{player} {field}"] = " ".join(rng.sample(pieces, len(pieces)))
    return "\n".join(f"{key}: {value}" for key, value in keys.items() if value != "")


def _set_up(model, keys, actor, sides):
    for player, wanted in sides.items():
        side = model.sides[player]
        side.life = wanted.life
        for field, dice, tokens in zip(FIELDS, wanted.dice, wanted.tokens, strict=True):
            for name, face in (die.split(":") for die in dice):
                side.put(side.take_from_supply(name), field, face)
            for token in tokens:
                side.put_token(token, field)
        supply = [side.take_from_supply(name) for name in wanted.supply]
        side.supply, side.removed = supply, side.supply
    model.round, model.leader = keys["round"], keys["leader"]
    model.second_phase = keys["second_phase"] == "yes"
    model.a_supply_ran_empty = keys["second_phase"] != "no"
    model.last_filled, model.assigned = keys.get("placed"), keys.get("assigned")
    model.picked = tuple(keys.get("picked", "").split())
    if keys["step"] == "battle":
        model.fight()
    else:
        for die in model.sides[actor].dice("training"):
            die.just_rolled = keys["step"] == "train" and model.picked != PAIRS[0]
        model.ask(keys["step"], actor)


def actions(twins, *verbs):
    """List all that could be asked for with these verbs, legal or not."""
    sides = twins.model.sides.values()

    def dice(*fields):
        return sorted({str(die) for side in sides for die in side.dice(*fields)})

    for verb in verbs:
        match verb:
            case "place":
                yield from (f"place {name} {field}" for name in ALL_NAMES for field in FIELDS)
            case "move":
                yield from (f"move {d} {a} {b}" for a in FIELDS for d in dice(a) for b in FIELDS)
            case "assign":
                yield from (f"assign {field}" for field in FIELDS)
            case "reroll":
                yield from (
                    f"reroll {a} {b}" for a, b in [*PAIRS, *zip(FIELDS, FIELDS, strict=True)]
                )
            case "promote" | "trade":
                yield from (f"{verb} {die} {field}" for die in dice(*FIELDS) for field in FIELDS)
            case _:
                yield verb


def try_all(cases, *verbs):
    """Offer every action with these verbs in each case. Some must be legal."""
    assert sum(len(twins.try_each(actions(twins, *verbs))) for twins in cases)
