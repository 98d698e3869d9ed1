"""Building, saving and loading records."""

import os
import pickle
import stat

import pytest

from boardrules import (
    BoardRulesError,
    IllegalActionError,
    Player,
    Record,
    Transcript,
    ValidationError,
    smalte,
    smolbatl,
)
from tests.helpers import P1, P2, random_record
from tests.spec.examples.scenes import HEROES

OPENING = "game: smalte\nroll 1\npaint a1\nroll 2\npaint b1\nroll 3\n"


def test_playing_leaves_the_old_record_as_it_was():
    empty = Record(smalte.new_game())
    record = empty.play(smalte.Roll(1))
    assert (empty.actions, record.actions, record.undo()) == ((), (smalte.Roll(1),), empty)
    (step,) = record.steps()
    assert (step.before, step.after, str(step.events[0])) == (
        empty.state,
        record.state,
        "p1 rolls 1",
    )
    with pytest.raises(IllegalActionError):
        record.play(smalte.Roll(1))


def test_undo_goes_back_to_a_players_last_decision():
    record = Record.loads(OPENING)
    assert [len(record.undo(to=player).actions) for player in (P1, P2)] == [1, 3]
    assert record.play(smalte.Concede(P2)).undo(to=P2) == record
    assert record.play(smalte.Concede(P2)).undo(to=P1) == record.undo(to=P1)
    with pytest.raises(BoardRulesError, match="p2 has no decision to undo"):
        record.undo(to=P2).undo(to=P2)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (smalte, {"rows": 3}),
        (
            smolbatl,
            {"life": 4, "assignment": "same_field", "follower_reroll": "same_fields", **HEROES},
        ),
    ],
)
def test_a_game_saved_at_any_step_reloads_equal(game, options):
    record = random_record(game, 1, **options).with_notes(p1="Ada")
    while record.actions:
        assert Record.loads(record.dumps(), game=game) == record
        assert Record.loads(Record(record.state).dumps()).state == record.state
        record = record.undo()


@pytest.mark.parametrize(
    "note",
    [
        "",
        " padded ",
        "night #3",
        "a\nrows: 3",
        "a\rroll 1",
        "a\u2028b",
        "\x1b[2J",
        '"quoted"',
        '"a\\nb"',
        "\U000e0001 é 骰",
        "a  b\tc",
        "\0",
        "end",
    ],
)
def test_a_note_comes_back_unchanged_from_one_printable_line(note):
    record = Record(smalte.new_game(), {"note": note})
    assert Record.loads(record.dumps()) == record
    assert record.dumps().replace("\n", "").isprintable()


@pytest.mark.parametrize("notes", [{"rows": "3"}, {"note": 3}, {"note": "\ud800"}])
def test_a_note_is_text_under_a_known_name(notes):
    with pytest.raises(ValidationError, match="note"):
        Record(smalte.new_game(), notes)


def test_a_written_file_states_its_format_and_every_option():
    assert Record(smalte.new_game()).dumps().splitlines() == [
        "game: smalte",
        "format: 2",
        "cluster_points: per_placement",
        "full_board: fewer_given",
        "tie: draw",
        "rows: 6",
        "columns: 6",
        "colors: 6",
        "",
    ]


def test_loading_as_the_wrong_game_is_refused():
    with pytest.raises(ValidationError, match="expected a record of smol-batl, but this is smalte"):
        Record.loads(OPENING, game=smolbatl)


def test_a_long_record_compares_hashes_and_pickles_without_recursion():
    record = random_record(smolbatl, 1, 5000, life=1000, red_dice=1, green_dice=0, tokens=0)
    again = pickle.loads(pickle.dumps(record))
    assert (len(again.actions), again, hash(again)) == (5000, record, hash(record))


def test_a_record_too_long_to_load_cannot_be_built(monkeypatch):
    monkeypatch.setattr("boardrules.records._record.MAX_ACTIONS", 5)
    with pytest.raises(ValidationError, match="a record holds up to"):
        Record.loads(OPENING).play(smalte.parse_action("paint c1"))
    with pytest.raises(ValidationError, match="line 7: a record holds up to"):
        Record.loads(OPENING + "paint c1")


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "old.game"
    path.write_text(OPENING)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"old\.game"):
        Record(smalte.new_game()).save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], OPENING)


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_saving_keeps_a_link_and_the_files_mode(tmp_path):
    target, link = tmp_path / "a.game", tmp_path / "link.game"
    target.touch(mode=0o600)
    link.symlink_to(target)
    Record.loads(OPENING).save(link)
    assert (link.is_symlink(), stat.S_IMODE(target.stat().st_mode)) == (True, 0o600)
    assert Record.load(target) == Record.loads(OPENING)


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        Record.load(tmp_path / "none.game")


def test_a_record_counts_its_rolls():
    record = random_record(smolbatl, 1, limit=30)
    assert record.roll_count == sum(step.before.is_chance for step in record.steps()) > 1
    assert Record(smalte.new_game()).play(smalte.Concede(Player.P1)).roll_count == 0


def test_a_record_keeps_the_events_of_its_positions_opening_steps():
    text = "game: smol-batl\nposition\nstep: battle\np1 sword: red:ss\nend\nplace red sword"
    record = Record.loads(text)
    assert smolbatl.LifeLost("SB-16", P2, 20, 18) in record.opening_events
    for again in (
        Transcript.loads(text).replay(),
        record.undo().with_notes(p1="Ada"),
        pickle.loads(pickle.dumps(record)),
    ):
        assert again.opening_events == record.opening_events
    assert Record(record.start).opening_events == ()
    assert Record.loads(record.dumps()) == record


def test_the_last_events_need_no_second_application(monkeypatch):
    start = Record.loads("game: smalte\nroll 3\npaint c3")
    played = start.play(smalte.Roll(5))
    assert played.undo().last_events == start.last_events == [*start.steps()][-1].events
    assert Record(start.state).last_events == ()
    monkeypatch.delattr(smalte, "transition")
    monkeypatch.delattr(smalte, "apply")
    assert [*map(str, played.last_events)] == ["p2 rolls 5"]
