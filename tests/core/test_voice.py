"""All that a player reads comes from the catalog, and takes the players' names."""

import gettext
import io
import json
import pickle
import re
from gettext import NullTranslations
from itertools import islice
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hypothesis import given

from boardrules import (
    BoardRulesError,
    Event,
    IllegalActionError,
    Record,
    ValidationError,
    Voice,
    rpc,
    smalte,
    smolbatl,
    to_json,
)
from boardrules.testing._laws import every_decision, some
from boardrules.testing._strategies import steered_game
from tests.helpers import P1, P2, events, play
from tests.house_rules.examples import ALL
from tests.scripts import catalog
from tests.spec.games import GAMES, states

# Notation is the same in any language: dice, tokens, cells, clauses, options, and quoted text.
NOTATION = re.compile(
    r"(?<!\w)'[^']*'|\w+:[sax]+\b|\+(red|green)|\b[a-z]\d*\b|S[MB]-\d+|\w+[_=.][\w=]+|\b[sa]+\b"
    r"|Smalte|Smol Batl|hero|sword(?=\b)|sniper|healer"
)
FULL_WIDTH = {n: n + 0xFEE0 for n in [*range(65, 91), *range(97, 123)]}


def compiled(entries):
    write_mo(file := io.BytesIO(), entries)
    return gettext.GNUTranslations(io.BytesIO(file.getvalue()))


def pseudo_language():
    """Translate the shipped template into full-width letters, and compile it as gettext would."""

    def translated(text):
        return re.sub(
            r"\{\w+\}|([^{]+)", lambda m: m[0].translate(FULL_WIDTH) if m[1] else m[0], text
        )

    with catalog.PATH.open("rb") as file:
        entries = read_po(file, locale="en")
    for entry in filter(lambda entry: entry.id, entries):
        entry.string = (
            tuple(map(translated, entry.id)) if entry.pluralizable else translated(entry.id)
        )
    return compiled(entries)


PSEUDO = Voice(pseudo_language(), names=("Ада", "Боб"))


def assert_translated(text, special=False):
    notation = NOTATION.pattern if special else NOTATION.pattern.replace(r"|sword(?=\b)", "")
    assert re.findall("[A-Za-z]+", re.sub(notation, "", text)) == [], text
    assert not re.search(r"(?<!['\w] )\bp[12]\b(?!')", re.sub("'[^']*'", "", text)), text


def svg_texts(picture):
    root = ElementTree.fromstring(picture)
    return [*root.itertext(), *filter(None, (node.get("data-label") for node in root.iter()))]


def said_about(record):
    game, rules, voice = record.game, record.start.rules, PSEUDO
    yield from (paragraph.text for paragraph in game.how_to_play(rules, voice=voice))
    yield game.caveat(rules, voice=voice) or ""
    for step in record.steps():
        yield from map(voice.say, step.events)
    for state in some(states(record), 6):
        yield from (game.status(state, voice=voice), game.explain(state, voice=voice).text)
        yield from (
            game.draw_text(state, voice=voice),
            *svg_texts(game.draw_svg(state, voice=voice)),
        )
        for action in [*islice(every_decision(state), 150), *record.actions[:6]]:
            if refusal := game.why_illegal(state, action):
                # This one lists the dice that a roll must name, as they are typed.
                yield "" if refusal.code == "wrong_dice" else voice.say(refusal)


def test_the_catalog_is_current():
    assert catalog.PATH.read_text("utf-8") == catalog.derive(), (
        "run: python -m tests.scripts.catalog"
    )


@given(GAMES["smalte"] | GAMES["smol-batl"])
def test_a_pseudo_language_leaves_no_english(record):
    is_special = any(getattr(record.start.rules, "special_dice", ()))
    for text in said_about(record):
        assert_translated(text, is_special)


@pytest.mark.parametrize("rules", ALL, ids=repr)
def test_it_leaves_none_under_house_rules(rules):
    own_words = f"{type(rules).__name__}: {type(rules).__doc__}"  # No catalog has the author's.
    for text in said_about(steered_game(rules, 2, 1, False)):
        assert_translated(text.replace(own_words, ""))


@given(GAMES["smalte"] | GAMES["smol-batl"])
def test_english_is_the_default(record):
    for step in some(list(record.steps())):
        assert [Voice().say(event) for event in step.events] == list(map(str, step.events))


@pytest.mark.parametrize(
    ("text", "code", "parameters"),
    [
        ("game: chess", "unknown_game", {"found": "chess", "expected": ("smalte", "smol-batl")}),
        ("game: smalte\npiant a1", "unreadable_line", {"found": "piant a1", "hint": "paint"}),
        ("game: smalte\nrows: 99", "out_of_range", {"least": 2, "most": 12}),
        ("game: smalte\nroll three", "not_a_number", {"found": "three"}),
        ("game: smalte\nroll 7", "no_such_color", {"colors": 6, "color": 7}),
        ("game: smalte\np2: roll 1", "wrong_player", {"player": P2, "owner": P1}),
        ("game: smalte\nexpect points 1 0", "other_score", {"expected": "1 0", "found": "0 0"}),
        ("game: smol-batl\nred_faces: x s", "not_six_faces", {"found": "x s"}),
        ("game: smol-batl\nposition\np1 life: 30\nend", "too_much_life", {"life": 20}),
    ],
)
def test_a_problem_has_a_code_and_parameters_and_is_translated(text, code, parameters):
    with pytest.raises(BoardRulesError) as caught:
        Record.loads(text)
    error = pickle.loads(pickle.dumps(caught.value))
    problem = error.problem if hasattr(error, "problem") else error.problems[0]
    assert problem.code == code
    assert parameters.items() <= problem.parameters.items()
    assert (Voice().say(error), "ｌｉｎｅ" in PSEUDO.say(error)) == (str(error), True)  # noqa: RUF001


def test_a_refusal_has_its_parameters_also_in_json():
    refusal = smolbatl.why_illegal(
        smolbatl.parse_position("p1 sword: red:s", smolbatl.Rules(slots=1)),
        smolbatl.Place("red", "sword"),
    )
    assert refusal.parameters == {"player": P1, "field": smolbatl.Field.SWORD}
    assert json.loads(to_json(refusal))["parameters"] == {"player": "p1", "field": "sword"}


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_a_name_stays_text(game):
    voice = Voice(names={"p1": "<b>{player}\x1b[2J\n\ud800" + "W" * 500, "event": "Cup"})
    state = game.new_game()
    assert voice.names[1] == "p2"
    assert game.draw_text(state, voice=voice).replace("\n", "").isprintable()
    assert any(text.startswith("<b>{play") for text in svg_texts(game.draw_svg(state, voice=voice)))
    for wrong in ("Ada", ["Ada"], [1, 2]):
        with pytest.raises(ValidationError, match="a name for p1"):
            Voice(names=wrong)


def test_a_garbled_entry_stays_english():
    class Garbled(gettext.NullTranslations):
        def gettext(self, message):
            return "{nobody} {"

    assert Voice(Garbled()).say(events(smalte.new_game(), "roll 3")[0]) == "p1 rolls 3"


def test_rpc_speaks_the_hosts_language_with_the_callers_names():
    state = json.loads(to_json(play(smalte.new_game(), "roll 1")))
    calls = [("view", [state, 0]), ("apply", [state, "paint a1"]), ("apply", [state, "roll 1"])]
    batch = [
        {"jsonrpc": "2.0", "id": 1, "method": m, "params": [*p, PSEUDO.names]} for m, p in calls
    ]
    answers = json.loads(rpc.handle(json.dumps(batch), translations=PSEUDO.translations))
    view, played, refused = (answer["result"] for answer in answers)
    for text in (view["status"], played["events"][0]["text"], refused["refusal"]["message"]):
        assert text.startswith("Ада ")
        assert_translated(text)


@pytest.mark.parametrize("wrong", [("Ada", "Bo"), "cs", {"p1": "Ada"}])
def test_what_is_no_catalog_is_refused_at_once(wrong):
    with pytest.raises(ValidationError, match=r"expected a catalog.*Voice\(names="):
        Voice(wrong)


def test_an_illegal_actions_error_is_said_as_its_refusal():
    with pytest.raises(IllegalActionError) as caught:
        smalte.apply(smalte.new_game(), smalte.parse_action("paint a1"))
    assert Voice(names=("Ada", "Bo")).say(caught.value).startswith("Ada must roll first")


def test_an_event_with_no_words_is_said_as_its_repr():
    assert Voice().say(Event("SM-1")) == "Event(clause='SM-1')"


def test_a_control_character_in_a_catalog_does_not_break_a_drawing():
    class Odd(NullTranslations):
        def gettext(self, message):
            return f"\x01{message}"

    picture = ElementTree.fromstring(smalte.draw_svg(smalte.new_game(), voice=Voice(Odd())))
    assert "to roll" in "".join(picture.itertext())


LOSES = "{player} loses {lost} life, leaving {after}"


def czech(*entries):
    written = Catalog(locale="cs")
    for english, translated, *context in entries:
        is_plural = isinstance(translated, tuple)
        written.add(
            (english,) * 2 if is_plural else english,
            translated,
            context=context[0] if context else None,
        )
    return compiled(written)


def without_contexts(translations):
    return SimpleNamespace(gettext=translations.gettext, ngettext=translations.ngettext)


def losing(life):
    return smolbatl.LifeLost("SB-16", P1, 20, 20 - life)


@pytest.mark.parametrize("wrap", [lambda translations: translations, without_contexts])
def test_a_count_selects_its_form(wrap):
    voice = Voice(wrap(czech((LOSES, ("{lost} život", "{lost} životy", "{lost} životů")))))
    assert [voice.say(losing(n)) for n in (1, 2, 5)] == ["1 život", "2 životy", "5 životů"]


def test_a_limit_selects_its_form():
    forms = ("{slots} kostka", "{slots} kostky", "{slots} kostek")
    voice = Voice(czech(("a field holds up to {slots} dice and as many tokens", forms)))
    with pytest.raises(ValidationError) as caught:
        smolbatl.parse_position("p1 sword: red:s red:s red:s", smolbatl.Rules(slots=2))
    assert "2 kostky" in voice.say(caught.value)


def test_every_entry_that_counts_something_has_plural_forms():
    words = "name|colors|color|token"  # These fill in a word, and not a number.
    things = "life|damage|blocked|dice|special|tokens|points|actions|items|digits|letters|symbols"
    with catalog.PATH.open("rb") as file:
        single = [entry.id for entry in read_po(file) if not entry.pluralizable]
    assert [s for s in single if re.search(rf"\{{(?!(?:{words})\}})\w+\}} ({things})\b", s)] == []


def test_a_color_agrees_with_its_piece_and_its_count():
    translations = czech(
        ("red", ("červená", "červené", "červených"), "die"),
        ("red", ("červený", "červení", "červenými"), "token"),
        ("red", "rudá"),
    )
    state = smolbatl.new_game(smolbatl.Rules(red_dice=1, green_dice=0, tokens=2))
    training = smolbatl.parse_position("step: train\npicked: sword training\np1 training: red:ss")
    traded = events(training, "trade red:ss sword")[0]
    assert "for a červený token" in Voice(translations).say(traded)
    drawing = smolbatl.draw_text(state, voice=Voice(translations))
    assert "1 červená; spare tokens 2 green, 2 červení" in drawing
    drawing = smolbatl.draw_text(state, voice=Voice(without_contexts(translations)))
    assert "1 rudá; spare tokens 2 green, 2 rudá" in drawing
