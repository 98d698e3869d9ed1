import copy
import pickle
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from boardrules import (
    BoardRulesError,
    Match,
    MatchError,
    Record,
    ValidationError,
    Voice,
    bots,
    from_json,
    smalte,
    smolbatl,
    to_json,
)
from tests.helpers import P1, P2
from tests.house_rules.examples import Diagonals, HardPromotion

PLAYERS = st.sampled_from([P1, P2])
STALE = "stale_version"
HOUSE_RULES = [Diagonals, HardPromotion]


def played(match, action):
    return match.play(action, by=match.state.to_move, version=match.version)


def code_of(call, *arguments, **keywords):
    with pytest.raises(BoardRulesError) as caught:
        call(*arguments, **keywords)
    return caught.value.code


class Hosting(RuleBasedStateMachine):
    """``line`` has each match that led to this one, and ``ever`` every match by its version."""

    @initialize(
        rules=st.sampled_from(
            [smalte.Rules(rows=3), Diagonals(rows=2), smolbatl.Rules(life=2), HardPromotion()]
        ),
        seed=st.integers(0, 3),
    )
    def begin(self, rules, seed):
        self.line, self.ever, self.since_take_back = [Match(rules, seed=seed)], {}, set()

    @property
    def now(self):
        return self.line[-1]

    def legal(self, number):
        actions = self.now.record.game.legal_actions(self.now.state)
        return actions[number % len(actions)]

    @precondition(lambda self: not self.now.state.outcome)
    @rule(numbers=st.lists(st.integers(0, 99), min_size=1, max_size=6), as_text=st.booleans())
    def honest_moves(self, numbers, as_text):
        for number in numbers:
            if not self.now.state.outcome:
                before, action = self.now, self.legal(number)
                self.line.append(played(before, str(action) if as_text else action))
                assert self.now.steps_since(before.version)[0].action == action
                again = {"by": before.state.to_move, "version": before.version}
                assert code_of(self.now.play, action, **again) == "stale_version"

    @precondition(lambda self: not self.now.state.outcome)
    @rule(number=st.integers(0, 99), stranger=st.sampled_from([None, 0, 1, True, "p1"]))
    def strangers(self, number, stranger):
        now, action, waiting = self.now, self.legal(number), self.now.state.to_move.opponent
        for sent, by, code in (
            (action, stranger, "not_a_player"),
            (action, waiting, "not_your_turn"),
            (smalte.Concede(waiting.opponent), waiting, "not_your_concession"),
            (smalte.Concede(waiting, is_forfeit=True), waiting, "forfeit_by_player"),
            (f"forfeit {waiting.opponent}", waiting, "forfeit_by_player"),
            (now.record.actions[0], waiting.opponent, "roll_by_player"),
        ):
            assert code_of(now.play, sent, by=by, version=now.version) == code

    @rule(player=PLAYERS, agreed=st.booleans())
    def take_back(self, player, agreed):
        now, how = self.now, {"version": self.now.version, "agreed": agreed}
        if now.state.outcome and now.state.outcome.reason == "forfeit":
            assert code_of(now.take_back, player, **how) == "forfeit_stands"
            return
        deciders = [(n, before, after) for n, (before, after) in enumerate(pairwise(self.line))]
        own = [n for n, before, after in deciders if self.decider(before, after) is player]
        if not own:
            assert code_of(now.take_back, player, **how) == "nothing_to_take_back"
            return
        earlier, then = self.line[own[-1] : own[-1] + 2]
        if not agreed and (now.state.outcome or len(now.steps_since(earlier.version)) > 1):
            assert code_of(now.take_back, player, **how) == "needs_agreement"
            return
        back = now.take_back(player, **how)
        assert back.record.actions == earlier.record.actions
        assert back.steps_since(earlier.version) == ()
        assert code_of(back.steps_since, now.version) == "unknown_version"
        action = then.steps_since(earlier.version)[0].action
        assert back.play(action, by=player, version=back.version).state == then.state
        self.line[own[-1] :], self.since_take_back = [back], set()

    @rule()
    def reopen(self):
        now = self.now
        if not (now.state.outcome and now.state.outcome.reason == "forfeit"):
            assert code_of(now.reopen, version=now.version) == "nothing_to_reopen"
            return
        back = now.reopen(version=now.version)
        assert back.record.actions == now.record.actions[:-1]
        self.line[-2:], self.since_take_back = [back], set()

    @rule(player=PLAYERS)
    def late_copies(self, player):
        now = self.now
        for version, then in self.ever.items():
            if version != now.version:
                late = {"version": version}
                legal = then.record.game.legal_actions(then.state)[:1]
                for action in *legal, *map(str, legal), "xyz":
                    assert (
                        code_of(now.play, action, by=then.state.to_move or player, **late) == STALE
                    )
                assert code_of(now.forfeit, player, **late) == STALE
                assert code_of(now.take_back, player, agreed=True, **late) == STALE
                assert code_of(now.reopen, **late) == STALE
                if version not in self.since_take_back:
                    assert code_of(now.play, "resign", by=player, **late) == STALE
                elif not now.state.outcome:
                    assert now.play("resign", by=player, **late).state.outcome.winner != player

    @staticmethod
    def decider(before, after):
        action = after.record.actions[len(before.record.actions)]
        if isinstance(action, smalte.Concede):
            return None if action.is_forfeit else action.player
        return before.state.to_move

    @precondition(lambda self: not self.now.state.outcome)
    @rule(player=PLAYERS, is_forfeit=st.booleans())
    def end(self, player, is_forfeit):
        now = self.now
        if is_forfeit:
            self.line.append(now.forfeit(player, version=now.version))
        else:
            self.line.append(now.play("Concede", by=player, version=now.version))
        outcome, reason = self.now.state.outcome, "forfeit" if is_forfeit else "concession"
        assert (outcome.winner, outcome.reason) == (player.opponent, reason)

    @rule()
    def restart(self):
        record = Record.loads(self.now.record.dumps(), house_rules=HOUSE_RULES)
        restored = Match(record, seed=str(self.now.seed))
        assert (restored, restored.version) == (self.now, self.now.version)
        assert from_json(to_json(record), house_rules=HOUSE_RULES) == record
        self.line[-1] = restored

    @rule(number=st.integers(0, 99))
    def reconnect(self, number):
        seen = self.line[number % len(self.line)]
        missed = [*self.now.record.steps()][len(seen.record.actions) :]
        assert [*self.now.steps_since(seen.version)] == missed

    @invariant()
    def no_roll_is_due_and_no_version_comes_back(self):
        assert not self.now.state.is_chance
        self.ever.setdefault(self.now.version, self.now)
        self.since_take_back.add(self.now.version)
        assert [*self.ever.items()][-1] == (self.now.version, self.now)


TestHosting = Hosting.TestCase


def test_the_second_of_two_equal_requests_is_stale_though_it_is_legal():
    match = Match(smolbatl.parse_position("step: train\np1 training: red:s red:s"))
    request = {"action": "promote red:s sword", "by": P1, "version": match.version}
    later = match.play(**request)
    assert smolbatl.parse_action(request["action"]) in smolbatl.legal_actions(later.state)
    assert code_of(later.play, **request) == "stale_version"


@pytest.mark.parametrize("version", [None, "", 1, "0-00", ["1"]])
def test_no_method_takes_a_version_that_is_none_of_the_match(version):
    match = played(Match(smalte.Rules()), "c3")
    assert code_of(match.play, "a1", by=P2, version=version) == "stale_version"
    assert code_of(match.forfeit, P2, version=version) == "stale_version"
    assert code_of(match.take_back, P1, version=version, agreed=True) == "stale_version"
    assert code_of(match.steps_since, version) == "unknown_version"


def test_only_true_is_agreement():
    match = played(Match(smalte.Rules()), "c3")
    assert code_of(match.take_back, P1, version=match.version, agreed="no") == "needs_agreement"


def test_the_rules_and_the_notation_refuse_with_codes_too():
    match = played(Match(smalte.Rules()), "c3")
    assert [code_of(played, match, text) for text in ("c3", "xyz")] == [
        "cell_painted",
        "unreadable_entry",
    ]
    over = match.forfeit(P1, version=match.version)
    assert code_of(over.forfeit, P2, version=over.version) == "game_over"


def test_a_refusal_speaks_in_a_voice():
    match = Match(smalte.Rules())
    with pytest.raises(MatchError) as caught:
        match.play("c3", by=P2, version=match.version)
    assert Voice(names=("Ann", "Bo")).say(caught.value) == "it is Ann's turn"


def test_nothing_that_is_sent_holds_the_seed():
    match = played(Match(smalte.Rules()), "c3")
    sent = repr(match), match.version, match.record.dumps(), to_json(match.record)
    assert len(match.seed) == 64
    assert match.seed != Match(smalte.Rules()).seed
    assert not any(match.seed[:12] in text for text in sent)


def test_the_rolls_are_fair_and_independent():
    pairs, starters = Counter(), Counter()
    for seed in range(1800):
        first, _, second = played(Match(smalte.Rules(), seed=seed), "a1").record.actions
        pairs[first, second] += 1
        starters[Match(smolbatl.Rules(), seed=seed).state.to_move] += 1
    # Chi-squared's 99.9% bounds, for 35 degrees of freedom and for one.
    assert len(pairs) == 36
    assert sum((count - 50) ** 2 / 50 for count in pairs.values()) < 66.6
    assert sum((starters[player] - 900) ** 2 / 900 for player in (P1, P2)) < 10.8


def test_a_long_match_is_a_value():
    match, rng = Match(smolbatl.Rules(life=1000), seed=1), Random(0)
    for _ in range(1500):
        match = played(match, bots.random(match.state, rng))
    copies = pickle.loads(pickle.dumps(match)), copy.deepcopy(match)
    assert {match, *copies} == {match} != {Match(match.record, seed=2, new_dice=True)}
    assert {other.version for other in copies} == {match.version}
    with pytest.raises(AttributeError):
        match.seed = 2


@pytest.mark.parametrize(
    ("start", "seed"),
    [("smalte", 1), *((smalte.Rules(), s) for s in ("", 1.5, True, 10**5000))],
    ids=range(5),
)
def test_a_wrong_start_or_seed_is_refused(start, seed):
    with pytest.raises(ValidationError, match="expected"):
        Match(start, seed=seed)


def test_matches_with_other_seeds_share_no_version():
    assert (
        len({played(Match(smalte.Rules(), seed=seed), "c3").version for seed in range(200)}) == 200
    )


def test_a_full_record_can_still_be_ended(monkeypatch):
    for module in "_record", "_parser", "_documents":
        monkeypatch.setattr(f"boardrules.records.{module}.MAX_ACTIONS", 3)
    match = played(Match(smalte.Rules()), "c3")
    assert code_of(played, match, "a1") == "too_many_actions"
    for over in played(match, "concede"), match.forfeit(P1, version=match.version):
        assert Record.loads(over.record.dumps()) == from_json(to_json(over.record)) == over.record


def test_whoever_waits_is_told_so_and_not_how_to_move():
    match = Match(smalte.Rules())
    assert code_of(match.play, "xyz", by=P2, version=match.version) == "not_your_turn"
