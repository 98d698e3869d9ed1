"""Keeping a game in its file while it is played."""

from collections.abc import Callable
from time import monotonic

from boardrules._cli import files
from boardrules._cli.system.signals import undisturbed
from boardrules._cli.system.terminal import warn
from boardrules._errors import ValidationError
from boardrules._files import write_file
from boardrules._records import AnyRecord

# While bots play, a save for each move would take longer than the game.
_SECONDS_BETWEEN_SAVES = 1.0


class Autosave:
    def __init__(self, dumps: Callable[[AnyRecord], str]) -> None:
        self._dumps = dumps
        self.path = ""
        self._tried_at = monotonic()
        self._is_failing = False

    def move_to(self, path: str, record: AnyRecord) -> None:
        """Save to this file, now and from now on."""
        if not path:
            raise ValidationError("name a file, as in 'save friday.game'")
        if path != self.path:
            files.keep_old_file(path, self._dumps(record))
        self._write(path, record)
        self.path = path

    def keep(self, record: AnyRecord, *, at_once: bool) -> None:
        """Save along the way. A failure is told once, and play goes on."""
        if self.path and (at_once or monotonic() - self._tried_at > _SECONDS_BETWEEN_SAVES):
            try:
                self._write(self.path, record)
            except OSError as error:
                if not self._is_failing:
                    advice = "play goes on; type 'save FILE' to keep it elsewhere"
                    warn(f"boardrules: {self.path} could not be saved: {error.strerror}; {advice}")
                self._is_failing = True
            self._tried_at = monotonic()

    def finish(self, record: AnyRecord) -> None:
        """Save for the last time, or else print the game so that it is not lost."""
        if self.path:
            try:
                self._write(self.path, record)
            except OSError:
                print(
                    f"\nThe game could not be saved. Here is its record:\n\n{self._dumps(record)}"
                )
                raise

    def _write(self, path: str, record: AnyRecord) -> None:
        with undisturbed():
            write_file(path, self._dumps(record).encode())
        self._is_failing = False
