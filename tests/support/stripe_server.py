"""A loopback server with Stripe's charges, refunds, idempotency keys and signed events.

Its rules were read in Stripe's documentation, not observed.
"""

import hmac
import json
import threading
import time
from collections import deque
from dataclasses import dataclass
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

API_KEY, WEBHOOK_SECRET = "sk_test_loopback", "whsec_loopback"
KEY_LIFETIME = timedelta(hours=24)


@dataclass
class Rejects:
    """Answer before the key is looked up, as a rate limiter does."""

    status: int
    type: str = "invalid_request_error"


@dataclass
class Breaks:
    """Answer 500, and keep that as the key's answer."""

    after_paying: bool


class LosesAnswer:
    """Do the work, and drop the connection."""


class LosesRequest:
    """Drop the connection, with nothing done."""


def error(status, kind="invalid_request_error", code=None):
    return status, {"error": {"type": kind, "code": code, "message": f"{status} from the peer"}}


class StripeServer:
    """`faults` holds what happens to the next requests to create a refund."""

    def __init__(self, clock):
        self.charges, self.refunds, self.faults, self.keys_sent = {}, [], deque(), []
        self.new_status = "succeeded"
        self.lists_refunds = True
        self._clock, self._answers, self._numbers = clock, {}, count(1)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.stripe = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def charge(self, cents, user, currency="usd"):
        id = f"ch_{next(self._numbers)}"
        fields = {"amount_captured": cents, "currency": currency, "metadata": {"user": user}}
        self.charges[id] = {"id": id, "object": "charge", **fields}
        return id

    def refund(self, charge, cents, metadata=None):
        left = self.charges[charge]["amount_captured"] - self._refunded(charge)
        if cents > left:
            return error(400, code="amount_too_large" if left else "charge_already_refunded")
        refund = {"id": f"re_{next(self._numbers)}", "object": "refund", "charge": charge}
        refund |= {"amount": cents, "status": self.new_status, "metadata": metadata or {}}
        self.refunds.append(refund)
        return 200, dict(refund)

    def event(self, refund, status, *, secret=WEBHOOK_SECRET, age=0):
        """Move the refund to `status`. Returns the webhook's body and its signature header."""
        refund["status"] = status
        kind = "refund.failed" if status == "failed" else "refund.updated"
        event = {"id": f"evt_{next(self._numbers)}", "object": "event", "type": kind}
        body, at = json.dumps(event | {"data": {"object": refund}}), int(time.time()) - age
        signature = hmac.new(secret.encode(), f"{at}.{body}".encode(), "sha256").hexdigest()
        return body.encode(), f"t={at},v1={signature}"

    def get(self, path, query):
        if path == "/v1/refunds":
            return self._list(query) if self.lists_refunds else error(429, code="rate_limit")
        if charge := self.charges.get(path.removeprefix("/v1/charges/")):
            return 200, charge | {"amount_refunded": self._refunded(charge["id"])}
        return error(404, code="resource_missing")

    def post(self, form, key):
        """The status and the body, or None to drop the connection."""
        self.keys_sent.append(key)
        fault = self.faults.popleft() if self.faults else None
        if isinstance(fault, LosesRequest):
            return None
        if isinstance(fault, Rejects):
            return error(fault.status, fault.type)
        if len(key) > 255:
            return error(400)
        if key not in self._answers or self._clock() - self._answers[key][0] > KEY_LIFETIME:
            self._answers[key] = self._clock(), form, self._create(form, fault)
        _, first_form, answer = self._answers[key]
        if form != first_form:
            return error(400, "idempotency_error")
        return None if isinstance(fault, LosesAnswer) else answer

    def _create(self, form, fault):
        if fault == Breaks(after_paying=False):
            return error(500, "api_error")
        metadata = {
            name.removeprefix("metadata[").removesuffix("]"): value
            for name, value in form.items()
            if name.startswith("metadata[")
        }
        answer = self.refund(form["charge"], int(form["amount"]), metadata)
        return error(500, "api_error") if isinstance(fault, Breaks) else answer

    def _list(self, query):
        found = [each for each in reversed(self.refunds) if each["charge"] == query["charge"]]
        return 200, {"object": "list", "url": "/v1/refunds", "data": found, "has_more": False}

    def _refunded(self, charge):
        standing = (each for each in self.refunds if each["status"] not in ("failed", "canceled"))
        return sum(each["amount"] for each in standing if each["charge"] == charge)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self._answer(self.server.stripe.get, url.path, dict(parse_qsl(url.query)))

    def do_POST(self):
        assert self.path == "/v1/refunds"
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self._answer(self.server.stripe.post, form, self.headers["Idempotency-Key"])

    def _answer(self, route, *arguments):
        is_known = self.headers["Authorization"] == f"Bearer {API_KEY}"
        if answer := route(*arguments) if is_known else error(401):
            body = json.dumps(answer[1]).encode()
            self.send_response(answer[0])
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
