"""Saving a game that went on from a typed file, with that file's comments and ``expect`` lines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from boardrules._core import check_text
from boardrules._records.record import AnyRecord, header_of
from boardrules._records.transcript import Transcript


class Annotations:
    """What a file says beside its game. Each line is tied to the number of actions before it."""

    def __init__(self, transcript: Transcript, options: Mapping[str, object]) -> None:
        position = [
            line.partition("#")[0].strip() for line in (transcript.position or "").splitlines()
        ]
        self._position = (
            ["position", *filter(None, position), "end"] if transcript._position_line else []
        )
        header_end = max(number for _, number in transcript._header_lines)
        self._heading: list[str] = []
        self._actions: list[str] = []
        self._lines = defaultdict[int, list[str]](list)
        self._comments: dict[int, str] = {}
        for moment in transcript.narrate(**options):
            comment = f"# {moment.line.comment}" if moment.line.comment else ""
            if moment.kind in ("played", "inferred"):
                self._actions.append(moment.text)
                if comment and moment.kind == "played":
                    self._comments[len(self._actions)] = comment
            elif moment.kind == "expected":
                self._lines[len(self._actions)].append(f"{moment.text}  {comment}".rstrip())
            elif comment and moment.line.number <= max(header_end, transcript._position_line):
                self._heading.append(comment)
            elif comment:
                self._lines[len(self._actions)].append(comment)

    def dumps(self, record: AnyRecord) -> str:
        """Write a record that has the file's start. Moves that were undone stay as comments."""
        parts = self._heading, header_of(record).splitlines(), self._position, [*self._play(record)]
        text = "\n".join("\n".join(lines) + "\n" for lines in parts if lines)
        return check_text(text if any(parts[2:]) else f"{text}\n")  # A blank line ends the header.

    def _play(self, record: AnyRecord) -> Iterator[str]:
        actions = list(map(str, record.actions))
        pairs = enumerate(zip(self._actions, actions, strict=False))
        kept = next((n for n, (a, b) in pairs if a != b), min(len(actions), len(self._actions)))
        yield from self._lines.get(0, ())
        for count, action in enumerate(self._actions, 1):
            said = f"{action}  {self._comments.get(count, '')}".rstrip()
            for line in said, *self._lines.get(count, ()):
                yield line if count <= kept or line.startswith("#") else f"# undone: {line}"
        yield from actions[kept:]
