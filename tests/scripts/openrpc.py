"""Derive the OpenRPC document. After a change to a method: ``python -m tests.scripts.openrpc``."""

import inspect
import json

from boardrules import Clause, Explanation, Gesture, Option, Outcome, Player, Problem, Refusal
from boardrules._json import format_json
from boardrules.analysis import Fault
from boardrules.rpc._methods import METHODS
from tests.helpers import ROOT
from tests.scripts.schemas import NOTES, STRING, Schema, array, growing

PATH = ROOT / "src/boardrules/rpc/openrpc.json"
NUMBER, INTEGER, BOOLEAN, NULL = ({"type": t} for t in ("number", "integer", "boolean", "null"))
TEXTS = array(STRING)


def either(*choices):
    return {"anyOf": list(choices)}


def mapping(values):
    return {"type": "object", "additionalProperties": values}


def derive():
    schema = Schema()

    def named(name, body):
        schema.definitions[name] = body
        return {"$ref": f"#/$defs/{name}"}

    def of(kind):
        return schema.of(kind, growing)

    state, event = named("State", schema.state()), named("Event", schema.event())
    view, action = named("View", schema.view()), {"$ref": "#/$defs/Action"}
    seed, pair = either(INTEGER, STRING), {"minItems": 2, "maxItems": 2}
    method = named("Method", {"enum": ["exact", "model", "playouts"]})
    step = named(
        "Step",
        growing(
            {
                "action": action,
                "is_chance": BOOLEAN,
                "gesture": of(Gesture),
                "state": either(state, NULL),
                "events": array(event),
                "refusal": of(Refusal | None),
            }
        ),
    )
    score = {"score": NUMBER, "exact": either(STRING, NULL)}
    about = {"name": STRING, "title": STRING, "credit": STRING, "house_rules": TEXTS}
    about |= {"clauses": array(of(Clause)), "options": array(of(Option))}
    verdict = {"option": STRING, "is_fixed": BOOLEAN, "possible": TEXTS, "required": of(str | None)}
    verdict |= {"ruled_out": mapping(of(Fault)), "untested": mapping(of(Fault))}
    fit = {
        "tried": INTEGER,
        "fitting": INTEGER,
        "verdicts": array(named("Verdict", growing(verdict))),
    }
    fit |= {"together": array(array(mapping(STRING))), "furthest": of(Fault | None)}
    fit |= {"furthest_under": mapping(STRING)}
    branch = {"label": STRING, "events": array(event), "position": of(str | None)}
    branch |= {"score": of(tuple[int, int] | None), "outcome": of(Outcome | None)}
    branch |= {"legal_actions": either(TEXTS, NULL), "fault": of(Fault | None)}
    choices = array(named("Choice", growing({"action": STRING, **score})))
    evaluation = {"method": method, **score, "error": NUMBER, "basis": STRING, "choices": choices}
    weighed = {"number": INTEGER, "player": of(Player), "action": STRING, "best": of(str | None)}
    weighed |= dict.fromkeys(["before", "after", "cost", "luck"], NUMBER) | {"method": method}
    review = dict.fromkeys(["start", "end", "error", "luck", "unexplained"], NUMBER)
    review |= {"game": STRING, "caveat": of(str | None), "cost": array(NUMBER, **pair)}
    review |= {"costliest": array(INTEGER), "steps": array(named("ReviewStep", growing(weighed)))}
    record = {"start": state, "opening_events": array(event), "actions": TEXTS, "state": state}
    record |= {"steps": either(array(step), NULL), "notes": NOTES, "position": of(str | None)}
    results = {
        "describe": growing({"games": array(named("About", growing(about))), "bots": TEXTS}),
        "new_game": growing({"state": state, "events": array(event)}),
        "how_to_play": array(of(Explanation)),
        "view": view,
        "apply": step,
        "interpret": action,
        "roll": action,
        "bot": action,
        "draw": STRING,
        "read_record": named("GameRecord", growing(record)),
        "write_record": STRING,
        "check": named("Fit", growing(fit)),
        "across": array(named("Branch", growing(branch))),
        "evaluate": named("Evaluation", growing(evaluation)),
        "review": named("Review", growing(review)),
        "rpc.discover": {"type": "object"},
    }
    parameters = dict.fromkeys(["game", "position", "text", "option", "name"], STRING) | {
        "state": state,
        "start": state,
        "options": mapping({}),
        "names": array(STRING, **pair),
        "max_odds": INTEGER,
        "budget": INTEGER,
        "action": either(STRING, action),
        "actions": array(either(STRING, action)),
        "seed": seed,
        "format": {"enum": ["svg", "text"]},
        "facing": of(Player),
        "mark": TEXTS,
        "bare": BOOLEAN,
        "notes": NOTES,
        "texts": either(STRING, TEXTS),
        "vary": either(STRING, TEXTS),
    }
    of(Problem)

    def parameter(name, default):
        if default is inspect.Parameter.empty:
            return {"name": name, "required": True, "schema": parameters[name]}
        return {"name": name, "schema": either(parameters[name], NULL) | {"default": default}}

    methods = [
        {
            "name": name,
            "summary": inspect.getdoc(function),
            "params": [
                parameter(n, p.default) for n, p in inspect.signature(function).parameters.items()
            ],
            "result": {"name": "result", "schema": results[name]},
        }
        for name, function in METHODS.items()
    ]
    document = {
        "openrpc": "1.3.2",
        "info": {"title": "boardrules", "version": "1"},
        "methods": methods,
        "components": {"schemas": schema.definitions},
    }
    return json.loads(json.dumps(document).replace("#/$defs/", "#/components/schemas/"))


if __name__ == "__main__":
    PATH.write_text(format_json(derive()) + "\n", encoding="utf-8")
