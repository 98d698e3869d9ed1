"""The JSON-RPC 2.0 envelope: ids, notifications, batches and error codes."""

import inspect
import json
import logging
from collections.abc import Iterator
from contextvars import copy_context

from boardrules._errors import HouseRuleError, NotationError, Problem, ReplayError, ValidationError
from boardrules._json import Json, expect_keys, parse_json, plain
from boardrules._language import Translations, listed, unknown
from boardrules._records import HouseRules, Offered
from boardrules.rpc._methods import METHODS, THINKING
from boardrules.rpc._parameters import HOST, Host, voice_of

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
RECORD_BREAKS_A_RULE = 1
HOUSE_RULE_FAILED = 2

MAX_BATCH = 100
MAX_THINKING = 4


def handle(
    text: str, *, house_rules: HouseRules = (), translations: Translations | None = None
) -> str:
    """Answer one request or one batch, as a single line of ASCII.

    The answer is empty when none is due, as for a notification. Bad input never raises: it gets
    an error response. ``house_rules`` are the subclasses of ``Rules`` that a request may name.
    ``translations`` replace the English in all that is for players, as in a ``Voice``.
    """
    answer = ""
    for piece in answer_in_pieces(text, Host(Offered(house_rules), translations)):
        answer += piece  # This grows in place, where a join would hold a large answer twice.
    return answer


def answer_in_pieces(text: str, host: Host) -> Iterator[str]:
    """Yield a batch's responses one by one, since as data they are many times their text's size."""
    try:
        request = parse_json(text)
    except ValidationError as error:
        code = PARSE_ERROR if isinstance(error, NotationError) else INVALID_REQUEST
        yield refuse(code, str(error))
        return
    context = copy_context()
    context.run(HOST.set, host)

    def answer(one: Json) -> dict[str, Json] | None:
        return context.run(_answer, one)

    if not isinstance(request, list):
        yield from map(json.dumps, filter(None, [answer(request)]))
    elif not 1 <= len(request) <= MAX_BATCH:
        yield refuse(INVALID_REQUEST, f"a batch holds 1 to {MAX_BATCH} requests")
    elif (
        sum(isinstance(one, dict) and one.get("method") in THINKING for one in request)
        > MAX_THINKING
    ):
        yield refuse(
            INVALID_REQUEST, f"a batch holds up to {MAX_THINKING} of {listed(THINKING, 'and')}"
        )
    else:
        before = "["
        for response in filter(None, map(answer, request)):
            yield before + json.dumps(response)
            before = ", "
        if before != "[":
            yield "]"


def refuse(code: int, message: str) -> str:
    """Answer text in which no request could be found."""
    return json.dumps(_response(None, _error(code, message)))


def _response(request_id: Json, body: dict[str, Json]) -> dict[str, Json]:
    return {"jsonrpc": "2.0", "id": request_id, **body}


def _error(code: int, message: str, **data: object) -> dict[str, Json]:
    error: dict[str, Json] = {"code": code, "message": message}
    return {"error": error | {"data": plain(data, voice_of())} if data else error}


def _answer(request: Json) -> dict[str, Json] | None:
    if not isinstance(request, dict):
        return _response(None, _error(INVALID_REQUEST, "a request is an object"))
    request_id, method, params = request.get("id"), request.get("method"), request.get("params")
    params = {} if params is None else params
    if type(request_id) not in (str, int, float, type(None)):
        return _response(None, _error(INVALID_REQUEST, "id is a string, a number or null"))
    try:
        expect_keys(request, ("jsonrpc", "method"), request)
        if request["jsonrpc"] != "2.0" or not isinstance(method, str):
            raise ValidationError('jsonrpc is "2.0", and method is a string')
        if not isinstance(params, dict | list):
            raise ValidationError("params is an object or an array")
    except ValidationError as error:
        return _response(request_id, _error(INVALID_REQUEST, str(error)))
    # No method has an effect, so a notification needs no work at all.
    return _response(request_id, _call(method, params)) if "id" in request else None


def _call(method: str, params: dict[str, Json] | list[Json]) -> dict[str, Json]:
    if method not in METHODS:
        return _error(METHOD_NOT_FOUND, str(unknown(method, "method", METHODS)))
    parameters = inspect.signature(METHODS[method]).parameters
    try:
        if isinstance(params, list):
            if len(params) > len(parameters):
                raise ValidationError(Problem(f"{method} takes up to {len(parameters)}", "params"))
            params = dict(zip(parameters, params, strict=False))
        required = [name for name, p in parameters.items() if p.default is p.empty]
        arguments = expect_keys(
            params, required, [name for name in parameters if name not in required]
        )
        given = {k: value for k, value in arguments.items() if value is not None or k in required}
        return {"result": plain(METHODS[method](**given))}
    except ValidationError as error:
        return _error(INVALID_PARAMS, voice_of().say(error), problems=error.problems)
    except ReplayError as error:
        return _error(
            RECORD_BREAKS_A_RULE,
            voice_of().say(error),
            problems=[error.problem],
            clause=error.clause,
            refusal=error.refusal,
        )
    except HouseRuleError as error:
        return _error(HOUSE_RULE_FAILED, str(error))
    except Exception:
        logging.getLogger("boardrules.rpc").exception("%s failed", method)
        return _error(INTERNAL_ERROR, "internal error")
