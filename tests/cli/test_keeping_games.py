"""``play`` loses nothing: not a typed file's remarks, and not a game whose file fails."""

import ctypes
import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from boardrules import Record, Transcript
from boardrules._cli import play as autosave
from boardrules._cli import processes as workers
from boardrules._cli import terminal

TYPED = """\
# Friday
game: smalte  # the short one
rows: 3
columns: 3
position  # from memory
1..
...  # surely
...
end
# Ada is p2
1. roll 3, paint c3  # bold
expect points 0 0  # agreed
2. roll 2
"""
HUMANS = ("--p2", "human", "--real-dice")


def remarks(path):
    lines = Transcript.load(path).lines
    return [line.comment for line in lines if line.comment], [
        line.text for line in lines if line.text.startswith("expect")
    ]


def test_a_resumed_file_keeps_its_comments_and_expectations(cli):
    Path("a.game").write_text(TYPED)
    cli("play", "--resume", "a.game", *HUMANS)
    before = remarks("a.game")
    assert "Friday" in before[0]
    for move in ("paint b1", "roll 4"):
        assert cli("play", "--resume", "a.game", "tie=first_wins", *HUMANS, stdin=move).status == 0
        assert remarks("a.game") == before
    record = Record.load("a.game")
    assert (len(record.actions), record.start.rules.tie) == (5, "first_wins")
    assert "paint c3  # bold\nexpect points 0 0  # agreed\n" in Path("a.game").read_text()


def test_what_is_undone_of_a_resumed_file_stays_as_a_comment(cli):
    Path("a.game").write_text(TYPED)
    cli("play", "--resume", "a.game", *HUMANS, stdin="undo\nundo\npaint b2")
    assert list(map(str, Record.load("a.game").actions)) == ["roll 3", "paint b2"]
    assert "# undone: paint c3  # bold\n# undone: expect points" in Path("a.game").read_text()


def test_play_goes_on_after_a_failed_save_and_can_save_elsewhere(cli, monkeypatch):
    write = autosave.write_file

    def fill_the_disk(path, data):
        if path == "a.game" and b"\nroll" in data:
            raise OSError(28, "No space left on device", path)
        write(path, data)

    monkeypatch.setattr(autosave, "write_file", fill_the_disk)
    typed = "roll 1\npaint a1\nsave no/b.game\nsave My Game.game\nroll 2"
    run = cli("play", "smalte", "--save", "a.game", *HUMANS, stdin=typed)
    assert (run.status, run.err.count("a.game could not be saved")) == (0, 1)
    assert "It could not be saved" in run.out
    assert len(Record.load("My Game.game").actions) == 3


def test_a_read_only_file_is_not_replaced(cli):
    Path("a.game").write_text(TYPED)
    Path("a.game").chmod(0o444)
    with pytest.raises(PermissionError):
        Record.loads(TYPED).save("a.game")
    assert cli("play", "--resume", "a.game").err == "boardrules: a.game: the file is read-only\n"
    assert [path.read_text() for path in Path().iterdir()] == [TYPED]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_a_save_syncs_the_file_and_then_its_folder(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    Record.loads(TYPED).save(path := tmp_path / "a.game")
    assert synced == [path.stat().st_ino, tmp_path.stat().st_ino]


def test_piped_moves_may_start_with_a_byte_order_mark(cli):
    cli("play", "smalte", "--save", "a.game", *HUMANS, stdin="\ufeffroll 3\r\npaint c3.\r\n")
    assert len(Record.load("a.game").actions) == 2


def test_what_differs_on_windows(monkeypatch):
    pool, console = Mock(), Mock()
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", Mock())
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=console), raising=False)
    monkeypatch.setattr(workers, "_Pool", pool)
    for name in ("NO_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    assert terminal.command_line(["play", r"C:\My Games\a.game"]) == r'play "C:\My Games\a.game"'
    assert terminal.shows_color()
    assert console.SetConsoleMode.call_args.args[1] == 4
    console.SetConsoleMode.return_value = 0
    assert not terminal.shows_color()
    with workers.workers(100):
        assert pool.call_args.args[0] == 61
