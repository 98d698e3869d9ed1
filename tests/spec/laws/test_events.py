"""A front end that follows only the events must arrive at the next state."""

from collections import Counter

from hypothesis import given

from boardrules import GameEnded, Player, smalte, smolbatl
from boardrules.smolbatl import Field
from tests.spec.games import SMALTE_GAMES, SMOLBATL_GAMES
from tests.spec.invariants import has_square


def smalte_view(state):
    cells = {(r, c): pips for r, row in enumerate(state.grid) for c, pips in enumerate(row) if pips}
    return (
        cells | dict(enumerate(state.points)) | {"rolled": state.rolled, "outcome": state.outcome}
    )


@given(SMALTE_GAMES)
def test_the_events_of_a_smalte_transition_account_for_its_whole_change(record):
    for step in record.steps():
        view = smalte_view(step.before)
        for event in step.events:
            match event:
                case smalte.Rolled():
                    assert event.player == step.before.roller
                    view["rolled"] = event.color
                case smalte.Painted():
                    assert event.player == step.before.to_move
                    view |= {event.cell: event.color, "rolled": None}
                case smalte.PointsReceived():
                    assert {view[cell] for cell in event.neighbors} == {step.before.rolled}
                    view[event.player] += event.points
                case smalte.SquareCompleted():
                    colors = [view[cell] for cell in event.cells]
                    assert has_square([colors[:2], colors[2:]])
                case GameEnded():
                    view |= {"outcome": event.outcome, "rolled": None}
        assert view == smalte_view(step.after)


def smolbatl_view(state):
    view = {name: getattr(state, name) for name in ("round", "leader", "second_phase", "outcome")}
    for player in Player:
        view[player, "life"] = state.life[player]
        for pile in ("supply", "removed", "spare_tokens"):
            view[player, pile] = Counter(getattr(state, pile)(player))
        for field in Field:
            view[player, field] = Counter(state.dice(player, field) + state.tokens(player, field))
    return view


def follow(view, event):
    def shift(source, before, target, after):
        view[event.player, source][before] -= 1
        view[event.player, target][after] += 1

    match event:
        case smolbatl.RoundStarted():
            view |= {"round": event.number, "leader": event.leader}
        case smolbatl.DiePlaced():
            shift("supply", event.die.name, event.target, event.die)
        case smolbatl.DieMoved():
            shift(event.source, event.before, event.target, event.after)
        case smolbatl.DiceRolled():
            for before, after in zip(event.before, event.after, strict=True):
                assert before.name == after.name
                shift(event.field, before, event.field, after)
        case smolbatl.DieTraded():
            shift("training", event.die, "removed" if event.removed else "supply", event.die.name)
            shift("spare_tokens", event.token, event.target, event.token)
        case smolbatl.SupplyEmptied():
            assert view[event.player, "supply"].total() == 0
        case smolbatl.SecondPhaseChanged():
            assert view["second_phase"] is not event.active
            view["second_phase"] = event.active
        case smolbatl.LifeLost():
            assert view[event.player, "life"] == event.before
            view[event.player, "life"] = event.after
        case GameEnded():
            view["outcome"] = event.outcome


@given(SMOLBATL_GAMES)
def test_the_events_of_a_smol_batl_transition_account_for_its_whole_change(record):
    known = {clause.id for clause in smolbatl.CLAUSES}
    for step in record.steps():
        view = smolbatl_view(step.before)
        assert step.events
        for event in step.events:
            assert event.clause in known
            assert "None" not in str(event)
            follow(view, event)
        assert view == smolbatl_view(step.after)
