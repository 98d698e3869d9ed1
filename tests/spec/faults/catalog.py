"""Rules that are right except in one corner, as changes to the source."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from tests.helpers import ROOT

SOURCE = ROOT / "src" / "boardrules"


class Fault(NamedTuple):
    name: str
    clause: str
    file: str
    old: str
    new: str

    def planted(self):
        source = (SOURCE / self.file).read_text(encoding="utf-8")
        assert source.count(self.old) == 1, f"{self.file} must hold this once: {self.old}"
        return source.replace(self.old, self.new)


_TEXT = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
FAULTS = [Fault(**entry) for entry in tomllib.loads(_TEXT)["fault"]]
