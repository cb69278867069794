"""Every refusal in one JSON shape, with a stable code."""

import json
import logging
from collections.abc import Mapping

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import Response

from gatewright.errors import GatewrightError

log = logging.getLogger("gatewright")

STATUSES = {
    "unauthenticated": 401,
    "not_allowed": 403,
    "cross_site": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "request_closed": 409,
    "too_large": 413,
    "invalid_input": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "model_error": 502,
    "busy": 503,
    "store_unavailable": 503,
    "recovery_stalled": 503,
}
# Their own messages name hosts, files and other people's resources, which are for the log.
_IN_PUBLIC = {
    "busy": "The server is busy with an earlier call. Repeat this one.",
    "store_unavailable": "The database is not available. Repeat the call.",
    "model_error": "The model's provider refuses this server. Its log says why.",
    "internal_error": "The server failed. Its log says why.",
}
_FROM_STARLETTE = {
    400: ("invalid_input", "The body is not JSON in UTF-8, or is nested too deeply."),
    401: ("unauthenticated", "Sign in first."),
    403: ("not_allowed", "You may not do this."),
    404: ("not_found", "There is no such route. /openapi.json lists them."),
    405: ("method_not_allowed", "This route takes another method. /openapi.json lists them."),
}
_FAULTS_SHOWN = 5


class Problem(BaseModel):
    code: str
    message: str


class Failure(BaseModel):
    error: Problem


class Refused(GatewrightError):
    """A refusal that only HTTP has."""

    def __init__(self, code: str, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.code, self.retry_after = code, retry_after


def response_to(error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return _response("invalid_input", _describe(error))
    if isinstance(error, HTTPException) and error.status_code in _FROM_STARLETTE:
        return _response(*_FROM_STARLETTE[error.status_code], error.headers)
    if isinstance(error, Refused):
        wait = {"Retry-After": str(error.retry_after)} if error.retry_after else None
        return _response(error.code, str(error), wait)
    if not isinstance(error, GatewrightError) or error.code not in STATUSES:
        log.error("A request failed", exc_info=error)
        return _response("internal_error", _IN_PUBLIC["internal_error"])
    if error.code in _IN_PUBLIC:
        log.warning("%s", error)
    return _response(error.code, _IN_PUBLIC.get(error.code, str(error)))


def _response(code: str, message: str, headers: Mapping[str, str] | None = None) -> Response:
    status = STATUSES[code]
    usual = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(status, {})
    # As ASCII, since a message may quote half of a surrogate pair.
    body = json.dumps({"error": {"code": code, "message": message}})
    return Response(body, status, {**usual, **(headers or {})}, "application/json")


def _describe(error: RequestValidationError) -> str:
    def sentence(fault: Mapping[str, object]) -> str:
        place = fault["loc"]
        assert isinstance(place, tuple)
        if fault["type"] == "json_invalid" or place == ("body",):
            return "The body must be a JSON object, sent with Content-Type: application/json."
        return f"{'.'.join(map(str, place[1:]))[:100]}: {fault['msg']}."

    return " ".join(map(sentence, error.errors()[:_FAULTS_SHOWN]))
