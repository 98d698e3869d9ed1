"""The page and the client, checked against types generated from the OpenRPC document."""

import json
import re

import pytest

from boardrules.rpc import handle
from tests.helpers import ROOT
from tests.web.javascript.conftest import HERE

TOOLS = HERE / "node_modules/.bin"
USE = """\
import type {{ Call, Event }} from {types};
declare const call: Call;
declare const event: Event;
const {{ state }} = await call("new_game", {{ game: "smalte" }});
"""
RIGHT = [
    'if (event.type === "attacked") event.attack.damage.toFixed();',
    'if (event.type === "painted") event.cell.row.toFixed();',
    '(await call("draw", { state, facing: "p2" })).toUpperCase();',
]
WRONG = [
    "event.attack;",
    'if (event.type === "painted") event.attack;',
    'await call("draw", { state, facing: "p3" });',
    'await call("view", { state, max_ods: 0 });',
    'await call("view", {});',
    'await call("dance", {});',
    '(await call("view", { state })).stats;',
]
VALIDATE = """
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import meta from "@open-rpc/meta-schema";
import base from "@json-schema-tools/meta-schema";

// Both meta-schemas are draft 7 under another name. One cites the other without its final slash.
const { $schema, ...openrpc } = meta.openrpcDocument;
const { $schema: _, ...schemas } = base.jsonSchema;
const ajv = new Ajv({ strict: false, validateFormats: false });
ajv.addSchema(schemas, "https://meta.json-schema.tools");
if (!ajv.validate(openrpc, JSON.parse(readFileSync(process.argv[1])))) {
  console.log(ajv.errorsText());
  process.exit(1);
}
"""


@pytest.fixture(scope="module")
def types(run):
    assert run("node", "generate-types.js") == (0, "")
    return ROOT / "docs/examples/rpc.js"


def test_eslint_passes(run):
    command = (TOOLS / "eslint", "-c", HERE / "eslint.config.js", "docs/examples", HERE)
    assert run(*command, cwd=ROOT) == (0, "")


def test_the_page_and_the_client_pass_strict_typescript(run, types):
    assert run(TOOLS / "tsc", "--project", ".") == (0, "")


def test_an_event_narrows_on_its_type_and_a_wrong_field_is_rejected(run, types, tmp_path):
    lines = [*USE.format(types=json.dumps(str(types))).splitlines(), *RIGHT, *WRONG]
    (use := tmp_path / "use.mts").write_text("\n".join(lines), encoding="utf-8")
    flags = ["--strict", "--noEmit", "--target", "es2023", "--module", "preserve"]
    _, output = run(TOOLS / "tsc", *flags, use)
    assert [lines[int(n) - 1] for n in re.findall(r"use\.mts\((\d+),", output)] == WRONG


def test_the_document_is_valid_openrpc(run, tmp_path):
    def validate(document):
        (file := tmp_path / "openrpc.json").write_text(json.dumps(document), encoding="utf-8")
        return run("node", "--input-type=module", "-e", VALIDATE, file)

    request = {"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"}
    document = json.loads(handle(json.dumps(request)))["result"]
    assert validate(document) == (0, "")
    del document["methods"][0]["params"]
    assert "must have required property 'params'" in validate(document)[1]
