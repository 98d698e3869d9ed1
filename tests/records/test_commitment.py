"""A player can check the dice, with the library or from the manual's words alone."""

import hmac
import re
from random import Random

import pytest

from boardrules import Match, Record, bots, smalte, smolbatl
from tests.helpers import P1
from tests.records.test_match import code_of, played

SEED = "a seed of over sixty-four bytes, whose plain hash would be the key of the dice"
HERO = smolbatl.SpecialDie("hero", "x s a ss aa sa")


def finished(rules, seed=SEED):
    match, rng = Match(rules, seed=seed), Random(0)
    while not match.state.outcome:
        match = played(match, bots.random(match.state, rng))
    return match


MATCH = finished(smalte.Rules(rows=3, columns=3))
TEXT = MATCH.record.dumps()


def by_the_manual(text, seed):
    """Work out a record's commitment and rolls, with nothing but the standard library."""

    def mac(message):
        return hmac.digest(str(seed).encode(), message.encode(), "sha256")

    header = re.findall(r"(?m)^([\w.]+): (.*)$", text)
    options = dict(header)
    faces = {name: options.get(f"{name}_faces", "").split() for name in ("red", "green")}
    faces |= {v.split()[0]: v.split()[1:] for key, v in header if key.endswith("_special")}
    step = options["match.commitment"].split()[-1]
    yield f"{mac(f'commitment {step}').hex()} from step {step}"
    for number, line in enumerate(re.findall(r"(?m)^(?:roll|start) .*$", text)):
        rng = Random()
        rng.seed(mac(f"roll {number}"), version=2)

        def one_of(choices, rng=rng):
            return choices[int(rng.random() * len(choices))]

        if line.startswith("start"):
            yield f"start {one_of(['p1', 'p2'])}"
        elif options["game"] == "smalte":
            yield f"roll {one_of(range(1, int(options['colors']) + 1))}"
        else:
            words = ["roll"]
            for field, dice in re.findall(r" (\w+)((?: \w+:\w+)+)", line):
                names = sorted(re.findall(r"(\w+):", dice))
                words += field, *sorted(f"{name}:{one_of(sorted(faces[name]))}" for name in names)
            yield " ".join(words)


@pytest.mark.parametrize("seed", [7, SEED])
@pytest.mark.parametrize(
    "rules", [smalte.Rules(colors=5), smolbatl.Rules(special_dice=((HERO,), (HERO,)))]
)
def test_the_manual_tells_how_the_dice_are_derived(rules, seed):
    text = finished(rules, seed).record.dumps()
    stated = re.findall(r"(?m)^(?:match.commitment: |(?=roll |start ))(.*)$", text)
    assert [*by_the_manual(text, seed)] == stated
    assert len(stated) > 5


def test_an_honest_match_passes_the_check():
    checked = Match(Record.loads(TEXT), seed=SEED, commitment=MATCH.commitment)
    assert (checked, checked.rolls_from) == (MATCH, 0)


def other_roll(found):
    return f"roll {int(found[1]) % 6 + 1}"


@pytest.mark.parametrize(
    ("text", "seed", "code"),
    [
        (
            re.sub(r"roll (\d)", other_roll, TEXT, count=1).partition("paint")[0],
            SEED,
            "altered_roll",
        ),
        (finished(MATCH.state.rules, 1).record.dumps(), 1, "wrong_commitment"),
        (TEXT.replace("from step 0", "from step 5"), SEED, "wrong_seed"),
        (re.sub("match.commitment.*\n", "", TEXT), SEED, "wrong_commitment"),
        (TEXT, 1, "wrong_seed"),
        (TEXT, None, "wrong_seed"),
    ],
    ids=["edited", "swapped", "moved", "stripped", "another seed", "no seed"],
)
def test_a_dishonest_host_is_found_out(text, seed, code):
    assert code_of(Match, Record.loads(text), seed=seed, commitment=MATCH.commitment) == code


def test_new_dice_must_be_asked_for_and_keep_the_count_of_take_backs():
    match = played(first := Match(smalte.Rules(), seed=1), "c3")
    match = match.take_back(P1, version=match.version, agreed=True)
    assert code_of(Match, match.record) == code_of(Match, match.record, seed=2) == "wrong_seed"
    other = Match(match.record, new_dice=True)
    assert (other.rolls_from, other.steps_since(first.version)) == (1, ())
    assert "match.take_backs: 1" in other.record.dumps()


def test_going_back_before_the_commitment_gives_a_new_one():
    match = Match(Record.loads("game: smalte\nroll 1, a1, roll 2"), seed=1)
    back = match.take_back(P1, version=match.version, agreed=True)
    assert (match.rolls_from, back.rolls_from) == (3, 1)
    assert back.commitment != match.commitment
    assert Match(played(back, "c3").record, seed=1, commitment=back.commitment).rolls_from == 1


def test_a_damaged_commitment_is_refused_with_its_line():
    assert code_of(Record.loads, TEXT.replace("from step", "at")) == "bad_match_line"
