"""A house rule's own options work wherever a built-in option does."""

import json
from functools import cached_property
from itertools import permutations
from typing import Literal

import attrs
import jsonschema
import pytest
from hypothesis import Phase, find, given, settings

from boardrules import (
    Record,
    Transcript,
    ValidationError,
    analysis,
    bots,
    combine,
    from_json,
    json_schema,
    parse_options,
    rpc,
    smalte,
    smolbatl,
    testing,
    to_json,
)
from tests.house_rules.with_options import PLAY, Capped, Free, Misere, MostLife, Toll

HEAD = "game: smalte\nhouse_rules: Toll\n"
RULES = Toll(toll=-3, charged="each_cell", waived=True)


def read(text):
    return Transcript.loads(text, house_rules=[Toll, Misere])


def call(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    answer = json.loads(rpc.handle(json.dumps(request), house_rules=[Toll, Misere, Free, Capped]))
    return answer.get("result") or answer["error"]


def test_a_header_is_read_in_any_order():
    for lines in permutations([*HEAD.splitlines(), "toll: 3", "Charged: each-cell"]):
        assert read("\n".join([*lines, PLAY])).replay().state.points == (0, 6)


def test_every_kind_is_saved_and_loaded():
    record = Record(smalte.new_game(RULES))
    assert "\ntoll: -3\ncharged: each_cell\nwaived: true\n" in record.dumps()
    assert read(record.dumps()).replay() == record
    for value, schema in ((record, "record"), (record.state, "state")):
        assert from_json(to_json(value), house_rules=[Toll]) == value
        jsonschema.validate(json.loads(to_json(value)), json_schema(schema))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("toll: many", "toll: expected a whole number"),
        ("waived: maybe", "waived: .*maybe"),
        ("charged: twice", "charged: .*twice"),
        ("toll: 1\ntoll: 2", "given twice"),
        ("tolll: 1", "unknown header line 'tolll'.*toll"),
        ("roll 1\ntoll: 1", "toll belongs in the header"),
    ],
)
def test_a_wrong_header_line_is_named(lines, cause):
    with pytest.raises(ValidationError, match=cause):
        read(HEAD + lines)


def test_a_saved_name_stays_a_name_even_if_the_house_rule_gained_an_option():
    record = Record(smalte.new_game(Toll()), {"p1": "roll 3"})
    for text in (record.dumps(), record.dumps().replace("toll: 2\n", "")):
        assert read(text).replay() == record


def test_replacing_the_house_rule_drops_its_options():
    transcript = read(f"{HEAD}toll: 3\nrows: 4\n{PLAY}")
    assert transcript.replay(toll=5).state.points == (0, 5)
    assert transcript.replay(house_rules=smalte.Rules).state.rules == smalte.Rules(rows=4)


def test_the_reader_and_the_schema_refuse_the_same_documents():
    document = json.loads(to_json(smalte.new_game(RULES)))
    standard = {key: value for key, value in document.items() if key != "house_rules"}
    for wrong, cause in (
        (standard, "unknown key 'toll'"),
        (document | {"rules": {"toll": [3]}}, r"rules\.toll: expected a whole number"),
    ):
        with pytest.raises(ValidationError, match=cause):
            from_json(json.dumps(wrong), house_rules=[Toll])
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, json_schema("state"))


def test_parse_options_reads_them_for_a_class():
    texts = ["toll=-3", "charged=each-cell", "waived=yes"]
    assert Toll(**parse_options(smalte, texts, house_rules=Toll)) == RULES
    with pytest.raises(ValidationError, match="unknown option 'toll'"):
        parse_options(smalte, texts)
    with pytest.raises(ValidationError, match="expected Smalte's Rules"):
        parse_options(smalte, [], house_rules=Capped)


def test_rpc_describes_them_and_takes_them():
    own = call("describe")["games"][0]["house_options"]
    assert ([o["name"] for o in own["Toll"]], own["Free"]) == (["toll", "charged", "waived"], [])
    options = {"toll": 3, "house_rules": "Toll+Misere"}
    state = call("new_game", game="smalte", options=options)["state"]
    state = call("apply", state=state, action="roll 1")["state"]
    assert (state["house_rules"], state["rules"]["toll"]) == ("Misere+Toll", 3)
    record = call("read_record", text=HEAD + PLAY, options={"toll": 7})
    assert record["state"]["state"]["points"] == [0, 7]
    branches = call("across", text=f"game: smalte\n{PLAY}", option="charged", options=options)
    assert [branch["score"] for branch in branches] == [[0, 3], [0, 6]]
    for wrong in ({"toll": 3}, {"house_rules": "Toll+Free"}):
        assert call("new_game", game="smalte", options=wrong)["code"] == -32602


def test_check_varies_a_literal_unless_a_file_states_it():
    def charged(texts, *vary):
        verdicts = analysis.check([*map(read, texts)], vary).verdicts
        return next(v for v in verdicts if v.option == "charged")

    game = f"{PLAY}expect points 0 4"
    assert charged([HEAD + game]).required == "each_cell"
    assert charged(["game: smalte", HEAD + game]).required == "each_cell"
    stated = ["game: smalte", f"{HEAD}charged: once\n{game}"]
    assert (charged(stated).is_fixed, charged(stated).possible) == (True, ())
    assert charged(stated, "charged").required == charged(stated, "all").required == "each_cell"


def test_check_refuses_one_name_for_two_readings():
    @attrs.frozen(kw_only=True)
    class Other(smalte.Rules):
        charged: Literal["never", "always"] = "never"

    other = Transcript.loads("game: smalte\nhouse_rules: Other", house_rules=[Other])
    with pytest.raises(ValidationError, match="charged has other values here"):
        analysis.check([read(HEAD), other])


def test_check_refuses_too_many_combinations():
    fields = {f"o{n}": attrs.field(default="a", type=Literal["a", "b"]) for n in range(20)}
    cls = attrs.frozen(kw_only=True)(type("Many", (smalte.Rules,), fields))
    with pytest.raises(ValidationError, match="12,582,912 combinations"):
        analysis.check(Transcript.loads("game: smalte\nhouse_rules: Many", house_rules=[cls]))


def test_two_values_are_compared_and_have_a_witness():
    base, changed = (Toll(rows=2, columns=3, toll=toll) for toll in (0, 3))
    comparison = analysis.compare(base, changed, games=20, bot="random")
    assert (comparison.base, comparison.changed) == ("toll=0", "toll=3")
    assert comparison.shared == ("house_rules=Toll", "rows=2", "columns=3")
    for other in (base, smalte.Rules(rows=2, columns=3)):
        witness = analysis.find_witness(other, changed).witness
        assert read(witness.text).replay().state.rules == changed
        assert witness.base.state.points != witness.changed.state.points


def test_games_won_at_the_round_limit_are_counted():
    won, standard = MostLife(round_limit=2), smolbatl.Rules(round_limit=2)
    figures = {k: f.value for k, f in analysis.simulate(won, games=20).figures.items()}
    assert figures["ended_by_round_limit"] == 1
    assert figures["p1_wins"] + figures["p2_wins"] == pytest.approx(1)
    assert (figures["length"], figures["draws"]) == (2, 0)
    assert 0 < figures["cut_short"] < 1
    compared = {f.name: f for f in analysis.compare(standard, won, games=20).figures}
    assert (compared["ended_by_round_limit"].changed.value, compared["cut_short"].base.value) == (
        1,
        1,
    )
    assert "ended_by_round_limit" not in analysis.simulate(smolbatl.Rules(life=1), games=2).figures


@pytest.fixture(scope="module")
def bot():
    return bots.train(combine(Toll, Misere)(rows=2, columns=2, toll=3), games=2)


def test_a_trained_bot_remembers_them(bot):
    loaded = bots.TrainedBot.loads(bot.dumps())
    assert (loaded, loaded.house_rules) == (bot, "Misere+Toll")
    assert loaded.house_options == {"toll": 3, "charged": "once", "waived": False}
    known, other = (combine(Toll, Misere)(rows=2, columns=2, toll=toll) for toll in (3, 4))
    assert (loaded.knows(known), loaded.knows(other)) == (True, False)
    assert "house_options" not in bots.train(Free(rows=2, columns=2), games=1).dumps()


@pytest.mark.parametrize(
    "rules",
    [
        smalte.Rules(rows=2),
        Free(),
        Free(rows=2, tie="first_wins"),
        combine(Misere, Free)(rows=2),
        combine(Toll, Misere)(rows=2, toll=3, charged="each_cell", waived=True),
        Capped(cap=3),
        Capped(life=2, cap=3),
    ],
    ids=repr,
)
def test_a_trained_bot_shows_its_rules_as_they_show_themselves(rules):
    trained = bots.train(rules, games=2)
    loaded = bots.TrainedBot.loads(trained.dumps())
    assert repr(trained) == repr(loaded) == f"<TrainedBot for {rules!r}, 2 games>"


@pytest.mark.parametrize("own", [[], {"rows": 3}, {"a b": 1}, {"toll": [3]}, {"toll": 0.5}])
def test_a_bots_file_with_wrong_options_is_refused(bot, own):
    with pytest.raises(ValidationError, match=r"^\$\.house_options"):
        bots.TrainedBot.loads(json.dumps(json.loads(bot.dumps()) | {"house_options": own}))


def test_the_strategies_vary_each_kind():
    def all_changed(rules):
        return rules.toll != 2 and rules.charged != "once" and rules.waived

    shrinking = settings(derandomize=True, max_examples=300, phases=[Phase.generate, Phase.shrink])
    assert find(testing.rules(Toll), all_changed, settings=shrinking).toll == 1


@attrs.frozen(kw_only=True)
class Picky(Toll):
    even: int = attrs.field(default=4, validator=attrs.validators.in_([2, 4, 6]))
    debt: int = -2


@settings(max_examples=25)
@given(testing.rules(Picky, toll=9))
def test_the_strategies_keep_to_what_is_pinned_or_accepted(rules):
    assert (rules.toll, rules.even % 2) == (9, 0)
    assert -4 <= rules.debt < 0


@attrs.frozen(kw_only=True)
class Cached(smalte.Rules):
    fee: Literal["low", "high"] = "low"

    @cached_property
    def price(self):
        return {"low": 1, "high": 3}[self.fee] + 10 * (self.tie == "first_wins")

    def points_given(self, touching):
        return self.price * bool(touching)


@attrs.frozen(kw_only=True)
class Prepared(smalte.Rules):
    fee: Literal["low", "high"] = "low"

    def __attrs_post_init__(self):
        super().__attrs_post_init__()
        price = {"low": 1, "high": 3}[self.fee] + 10 * (self.tie == "first_wins")
        object.__setattr__(self, "prices", [0, price])

    def points_given(self, touching):
        return self.prices[bool(touching)]


@pytest.mark.parametrize("cls", [Cached, Prepared])
@pytest.mark.parametrize(
    ("points", "required"),
    [(1, {"fee": "low"}), (3, {"fee": "high"}), (13, {"fee": "high", "tie": "first_wins"})],
)
def test_check_follows_what_a_house_rule_derives_from_its_options(cls, points, required):
    text = f"game: smalte\nhouse_rules: {cls.__name__}\nroll 1, a1, roll 1, a2\n"
    fit = analysis.check(Transcript.loads(f"{text}expect points {points} 0", house_rules=[cls]))
    assert {v.option: v.required for v in fit.verdicts if v.required} == required
