"""The JSON-RPC 2.0 envelope: ids, notifications, batches and error codes."""

import inspect
import logging
from collections.abc import Iterator
from contextvars import copy_context
from itertools import filterfalse, islice

from boardrules._core.errors import (
    HouseRuleError,
    NotationError,
    Problem,
    ReplayError,
    ValidationError,
)
from boardrules._core.language import Translations, listed, unknown
from boardrules.records._header import HouseRules, KnownRules
from boardrules.records._json import Json, expect_keys, format_json, parse_json, to_data
from boardrules.rpc import _parameters as read
from boardrules.rpc._methods import METHODS, SLOW
from boardrules.rpc._parameters import ANALYSIS, HOST, MAX_WORK, Allowance, Host, TooMuchWork

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
RECORD_BREAKS_A_RULE = 1
HOUSE_RULE_FAILED = 2

MAX_BATCH = 100
_ID_TYPES = (str, int, float, type(None))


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
    context, allowance = copy_context(), Allowance()
    context.run(HOST.set, Host(known, translations, allowance))
    if not isinstance(request, list):
        yield "" if _is_notification(request) else context.run(_answer, request)
        return
    due = list(islice(filterfalse(_is_notification, request), MAX_BATCH + 1))
    if not request or len(due) > MAX_BATCH:
        yield refuse(INVALID_REQUEST, f"a batch holds 1 to {MAX_BATCH} requests")
        return
    try:
        allowance.spend(
            sum(ANALYSIS for r in due if isinstance(r, dict) and r.get("method") in SLOW)
        )
    except TooMuchWork:
        most = MAX_WORK // ANALYSIS
        yield refuse(INVALID_REQUEST, f"a batch holds up to {most} of {listed(SLOW, 'and')}")
        return
    for number, one in enumerate(due):
        yield (", " if number else "[") + context.run(_answer, one)
    if due:
        yield "]"


def refuse(code: int, message: str, request_id: Json = None) -> str:
    """Answer with an error that has no data."""
    return _response(request_id, error={"code": code, "message": message})


def _response(request_id: Json, **body: object) -> str:
    return format_json({"jsonrpc": "2.0", "id": request_id, **body}, one_line=True)


def _read(request: Json) -> tuple[str, dict[str, Json] | list[Json]]:
    """Return the method and the parameters of a request that is well formed."""
    if not isinstance(request, dict):
        raise ValidationError("a request is an object")
    if type(request.get("id")) not in _ID_TYPES:
        raise ValidationError("id is a string, a number or null")
    expect_keys(request, ("jsonrpc", "method"), request)
    method, params = request["method"], request.get("params")
    if request["jsonrpc"] != "2.0" or not isinstance(method, str):
        raise ValidationError('jsonrpc is "2.0", and method is a string')
    if not isinstance(params, dict | list | None):
        raise ValidationError("params is an object or an array")
    return method, params or {}


def _is_notification(request: Json) -> bool:
    """No method has an effect, so a notification needs no work, and counts toward no limit."""
    try:
        _read(request)
    except ValidationError:
        return False
    return isinstance(request, dict) and "id" not in request


def _answer(request: Json) -> str:
    given = request.get("id") if isinstance(request, dict) else None
    request_id = given if type(given) in _ID_TYPES else None
    try:
        method, params = _read(request)
    except ValidationError as error:
        return refuse(INVALID_REQUEST, str(error), request_id)
    if method not in METHODS:
        return refuse(METHOD_NOT_FOUND, str(unknown(method, "method", METHODS)), request_id)
    try:
        return _response(request_id, result=METHODS[method](**_arguments(method, params)))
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
    if isinstance(error, TooMuchWork):
        return {"code": INVALID_REQUEST, "message": str(error)}
    if isinstance(error, HouseRuleError):
        return {"code": HOUSE_RULE_FAILED, "message": str(error)}
    logging.getLogger("boardrules.rpc").exception("%s failed", method)
    return {"code": INTERNAL_ERROR, "message": "internal error"}
