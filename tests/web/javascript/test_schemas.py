import json

import pytest

from boardrules import json_schema
from tests.scripts.schemas import NAMES

COMPILE = """
import Ajv from "ajv/dist/2020.js";
new Ajv({ strict: true }).compile(JSON.parse(process.argv[1]));
"""


@pytest.mark.parametrize("name", NAMES)
def test_ajv_compiles_each_schema_in_strict_mode(run, name):
    schema = json.dumps(json_schema(name))
    assert run("node", "--input-type=module", "-e", COMPILE, schema) == (0, "")
