"""Derive the OpenRPC document. After a change to a method: ``python -m tests.scripts.openrpc``."""

import inspect
import json

from boardrules import Clause, Explanation, Gesture, Option, Outcome, Player, Problem, Refusal
from boardrules.analysis import Fault
from boardrules.analysis._weighing.evaluate import BUDGET
from boardrules.records._converter import MAX_ITEMS
from boardrules.records._json import format_json
from boardrules.records._parser import MAX_ACTIONS
from boardrules.rpc import _dispatch as codes
from boardrules.rpc._methods import MAX_ODDS, MAX_REVIEWED, METHODS
from boardrules.smolbatl import Field
from tests.helpers import ROOT
from tests.scripts.schemas import NOTES, STRING, Schema, array, growing

PATH = ROOT / "src/boardrules/rpc/openrpc.json"
NUMBER, INTEGER, BOOLEAN, NULL = ({"type": t} for t in ("number", "integer", "boolean", "null"))
TEXTS, FEW_TEXTS = array(STRING), array(STRING, maxItems=MAX_ITEMS)


def either(*choices):
    return {"anyOf": list(choices)}


def mapping(values):
    return {"type": "object", "additionalProperties": values}


def errors_of(method):
    """Those that JSON-RPC gives for any request, such as a parse error, are left out."""
    yield "InvalidParams"
    if method in ("view", "bot", "read_record"):
        yield "TooMuchWork"
    if method == "read_record":
        yield "RecordBreaksARule"
    if method not in ("describe", "rpc.discover"):
        yield "HouseRuleFailed"


def with_optional_text(action):
    return action | {"required": [key for key in action["required"] if key != "text"]}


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
    method = named("Method", {"enum": ["exact", "playouts"]})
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
    about |= {"house_options": mapping(array(of(Option)))}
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
    chances = {"chances": array(STRING, **pair)}
    unless_unplayed = {"chances": either(array(STRING, **pair), NULL)}
    choice = {"action": STRING, **score, "score": either(NUMBER, NULL), "rank": of(int | None)}
    estimate = dict.fromkeys(["value", "low", "high"], NUMBER)
    choice |= {**unless_unplayed, "cost": either(named("Estimate", growing(estimate)), NULL)}
    choices = array(named("Choice", growing(choice)))
    evaluation = {"method": method, **score, "error": NUMBER, "basis": STRING, "choices": choices}
    evaluation |= {**chances, "summary": STRING, "ties": of(str | None)}
    weighed = {"number": INTEGER, "player": of(Player), "action": STRING, "best": of(str | None)}
    weighed |= dict.fromkeys(["before", "after", "error"], either(NUMBER, NULL)) | unless_unplayed
    weighed |= {"cost": NUMBER, "luck": NUMBER, "method": either(method, NULL)}
    weighed |= {"cost_text": of(str | None)}
    review = dict.fromkeys(["start", "end", "error", "luck", "unexplained"], NUMBER)
    review |= {"game": STRING, "caveat": of(str | None), "cost": array(NUMBER, **pair)}
    review |= {"costliest": array(INTEGER), "steps": array(named("ReviewStep", growing(weighed)))}
    review |= {"summary": STRING, "findings": TEXTS, "bots": of(str | None), "examined": INTEGER}
    review |= {"points": array(named("Point", growing({"number": INTEGER, **estimate})))}
    review |= {"is_complete": BOOLEAN}
    record = {"start": state, "opening_events": array(event), "actions": TEXTS, "state": state}
    record |= {"steps": either(array(step), NULL), "notes": NOTES, "position": of(str | None)}
    outcome = {"life": of(tuple[int, int]), "probability": NUMBER, "exact": STRING}
    battle = {"outcomes": array(growing(outcome))}
    battle |= dict.fromkeys(["mean_loss", "knockout"], array(NUMBER, **pair))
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
        "correct_rolls": growing(
            {"actions": TEXTS, "dropped": TEXTS, "refusal": of(Refusal | None)}
        ),
        "check": named("Fit", growing(fit)),
        "across": array(named("Branch", growing(branch))),
        "evaluate": named("Evaluation", growing(evaluation)),
        "review": named("Review", growing(review)),
        "battle_odds": named("BattleOdds", growing(battle)),
        "rpc.discover": {"type": "object"},
    }
    kinds = list(map(with_optional_text, schema.action()["oneOf"]))
    given_action = either(STRING, named("GivenAction", {"oneOf": kinds}))
    parameters = dict.fromkeys(["game", "position", "text", "option", "name"], STRING) | {
        "state": state,
        "start": state,
        "options": mapping({}),
        "names": array(STRING, **pair),
        "max_odds": INTEGER | {"minimum": 0, "maximum": MAX_ODDS},
        "budget": INTEGER | {"minimum": 1, "maximum": BUDGET},
        "action": given_action,
        "actions": array(given_action, maxItems=MAX_ACTIONS + 1),
        "rolls": mapping(given_action),
        "seed": seed,
        "format": {"enum": ["svg", "text"]},
        "facing": of(Player),
        "mark": FEW_TEXTS,
        "p1": array(of(Field), maxItems=3),
        "p2": array(of(Field), maxItems=3),
        "bare": BOOLEAN,
        "notes": NOTES,
        "texts": either(STRING, FEW_TEXTS),
        "vary": either(STRING, FEW_TEXTS),
    }
    problems = {"problems": array(of(Problem))}
    broken = problems | {"clause": of(str | None), "refusal": of(Refusal | None)}
    # OpenRPC has no place for the schema of an error's data, so `data` holds it.
    errors = {
        "InvalidParams": {
            "code": codes.INVALID_PARAMS,
            "message": "A parameter is wrong.",
            "data": named("InvalidParamsData", growing(problems)),
        },
        "TooMuchWork": {
            "code": codes.INVALID_REQUEST,
            "message": "The batch has too little work left for this request.",
        },
        "RecordBreaksARule": {
            "code": codes.RECORD_BREAKS_A_RULE,
            "message": "A record breaks a rule or an expectation.",
            "data": named("RecordBreaksARuleData", growing(broken)),
        },
        "HouseRuleFailed": {
            "code": codes.HOUSE_RULE_FAILED,
            "message": "A house rule raised an exception, or returned an invalid answer.",
        },
    }

    def parameter(method, name, default):
        kind = parameters[name]
        if (method, name) == ("review", "actions"):
            kind = kind | {"maxItems": MAX_REVIEWED}
        if default is inspect.Parameter.empty:
            return {"name": name, "required": True, "schema": kind}
        return {"name": name, "schema": either(kind, NULL) | {"default": default}}

    methods = [
        {
            "name": name,
            "summary": inspect.getdoc(function),
            "params": [
                parameter(name, n, p.default)
                for n, p in inspect.signature(function).parameters.items()
            ],
            "result": {"name": "result", "schema": results[name]},
            "errors": [{"$ref": f"#/components/errors/{error}"} for error in errors_of(name)],
        }
        for name, function in METHODS.items()
    ]
    document = {
        "openrpc": "1.3.2",
        "info": {"title": "boardrules", "version": "1"},
        "methods": methods,
        "components": {"schemas": schema.definitions, "errors": errors},
    }
    return json.loads(json.dumps(document).replace("#/$defs/", "#/components/schemas/"))


if __name__ == "__main__":
    PATH.write_text(format_json(derive()) + "\n", encoding="utf-8")
