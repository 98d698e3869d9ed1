import json
import os
import shutil
import subprocess
import sys

import pytest

from boardrules import Record
from tests.helpers import EXAMPLES

GOOD = b'{"jsonrpc": "2.0", "id": 7, "method": "describe"}'


def test_the_server_survives_any_bad_line(cli):
    bad = [b"{", b"\xff\xfe", b"[" * 10**5, b"x" * (17 * 2**20), b"\0"]
    silent = [b"", b" \r", b'{"jsonrpc": "2.0", "method": "describe"}']
    status, out, err = cli("serve", stdin=b"\n".join([*bad, *silent, GOOD + b"\r", GOOD]))
    answers = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert [a["id"] or a["error"]["code"] for a in answers] == [
        -32700,
        -32700,
        -32600,
        -32600,
        -32700,
        7,
        7,
    ]


@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="needs Node")
@pytest.mark.parametrize("game", ["smalte", "smol-batl"])
def test_the_node_client_plays_a_whole_game(game):
    run = subprocess.run(
        ["node", EXAMPLES / "client.mjs", game],
        env=os.environ | {"PYTHON": sys.executable},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.returncode == 0, run.stderr
    assert run.stderr.endswith(f" {Record.loads(run.stdout).state.outcome}\n")
