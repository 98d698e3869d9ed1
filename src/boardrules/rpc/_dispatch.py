"""The JSON-RPC 2.0 envelope: ids, notifications, batches and error codes."""

import inspect
import logging
from collections.abc import Iterator
from contextvars import copy_context

from boardrules._errors import HouseRuleError, NotationError, Problem, ReplayError, ValidationError
from boardrules._json import Json, expect_keys, format_json, parse_json, to_data
from boardrules._language import Translations, listed, unknown
from boardrules._records import HouseRules, KnownRules
from boardrules.rpc import _parameters as read
from boardrules.rpc._methods import METHODS, SLOW
from boardrules.rpc._parameters import HOST, Host

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
RECORD_BREAKS_A_RULE = 1
HOUSE_RULE_FAILED = 2

MAX_BATCH = 100
MAX_SLOW = 4


def handle(
    text: str, *, house_rules: HouseRules = (), translations: Translations | None = None
) -> str:
    """Answer one JSON-RPC request, or one batch of up to 100.

    A bad request never raises: it gets an error response.

    :param text: The request, as JSON.
    :param house_rules: The subclasses of ``Rules`` that a request may name. A name is never
        imported.
    :param translations: A catalog for all the text that players read, as in a
        :class:`~boardrules.Voice`. ``None`` means English.
    :returns: The response, as one line of ASCII. It is empty when none is due, as for a
        notification.
    :raises ValidationError: If ``house_rules`` holds anything else, or two classes of one name.

    >>> import json
    >>> from boardrules import rpc
    >>> request = {"jsonrpc": "2.0", "id": 1, "method": "describe"}
    >>> response = json.loads(rpc.handle(json.dumps(request)))
    >>> [game["name"] for game in response["result"]["games"]]
    ['smalte', 'smol-batl']
    """
    answer = ""
    for piece in answer_in_pieces(text, KnownRules(house_rules), translations):
        answer += piece  # This grows in place, where a join would hold a large answer twice.
    return answer


def answer_in_pieces(
    text: str, known: KnownRules, translations: Translations | None = None
) -> Iterator[str]:
    """Yield a batch's responses one by one, since as data they are many times their text's size."""
    try:
        request = parse_json(text)
    except ValidationError as error:
        yield refuse(
            PARSE_ERROR if isinstance(error, NotationError) else INVALID_REQUEST, str(error)
        )
        return
    context = copy_context()
    context.run(HOST.set, Host(known, translations))
    if not isinstance(request, list):
        yield context.run(_answer, request)
    elif not 1 <= len(request) <= MAX_BATCH:
        yield refuse(INVALID_REQUEST, f"a batch holds 1 to {MAX_BATCH} requests")
    elif sum(isinstance(r, dict) and r.get("method") in SLOW for r in request) > MAX_SLOW:
        yield refuse(INVALID_REQUEST, f"a batch holds up to {MAX_SLOW} of {listed(SLOW, 'and')}")
    else:
        before = "["
        for response in filter(None, (context.run(_answer, one) for one in request)):
            yield before + response
            before = ", "
        if before != "[":
            yield "]"


def refuse(code: int, message: str, request_id: Json = None) -> str:
    """Answer with an error that has no data."""
    return _response(request_id, error={"code": code, "message": message})


def _response(request_id: Json, **body: object) -> str:
    return format_json({"jsonrpc": "2.0", "id": request_id, **body}, one_line=True)


def _answer(request: Json) -> str:
    if not isinstance(request, dict):
        return refuse(INVALID_REQUEST, "a request is an object")
    request_id, method, params = request.get("id"), request.get("method"), request.get("params")
    if type(request_id) not in (str, int, float, type(None)):
        return refuse(INVALID_REQUEST, "id is a string, a number or null")
    try:
        expect_keys(request, ("jsonrpc", "method"), request)
        if request["jsonrpc"] != "2.0" or not isinstance(method, str):
            raise ValidationError('jsonrpc is "2.0", and method is a string')
        if not isinstance(params, dict | list | None):
            raise ValidationError("params is an object or an array")
    except ValidationError as error:
        return refuse(INVALID_REQUEST, str(error), request_id)
    # No method has an effect, so a notification needs no work at all.
    if "id" not in request:
        return ""
    if method not in METHODS:
        return refuse(METHOD_NOT_FOUND, str(unknown(method, "method", METHODS)), request_id)
    try:
        return _response(request_id, result=METHODS[method](**_arguments(method, params or {})))
    except Exception as error:
        return _response(request_id, error=_error(method, error))


def _arguments(method: str, params: dict[str, Json] | list[Json]) -> dict[str, object]:
    """Name the parameters. A null stands for the default, where there is one."""
    parameters = inspect.signature(METHODS[method]).parameters
    if isinstance(params, list):
        if len(params) > len(parameters):
            raise ValidationError(Problem(f"{method} takes up to {len(parameters)}", "params"))
        params = dict(zip(parameters, params, strict=False))
    required = [name for name, p in parameters.items() if p.default is p.empty]
    given = expect_keys(params, required, [name for name in parameters if name not in required])
    return {name: value for name, value in given.items() if value is not None or name in required}


def _error(method: str, error: Exception) -> object:
    voice = read.voice()
    if isinstance(error, ValidationError):
        data = to_data({"problems": error.problems}, voice)
        return {"code": INVALID_PARAMS, "message": voice.say(error), "data": data}
    if isinstance(error, ReplayError):
        fault = {"problems": [error.problem], "clause": error.clause, "refusal": error.refusal}
        data = to_data(fault, voice)
        return {"code": RECORD_BREAKS_A_RULE, "message": voice.say(error), "data": data}
    if isinstance(error, HouseRuleError):
        return {"code": HOUSE_RULE_FAILED, "message": str(error)}
    logging.getLogger("boardrules.rpc").exception("%s failed", method)
    return {"code": INTERNAL_ERROR, "message": "internal error"}
