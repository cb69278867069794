"""What the routers on a provider's SDK share: settings, keys, and a turn's bounded rounds."""

from __future__ import annotations

import importlib
import logging
import os
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from threading import Lock
from time import monotonic, sleep
from typing import Any, ClassVar, TypedDict, Unpack
from urllib.parse import urlsplit

from gatewright import tracing
from gatewright.errors import ConfigurationError, ModelError
from gatewright.graph.table import Table
from gatewright.routing import failures, tools
from gatewright.routing.contract import CannotHelp, Command, ModelCall, Routing, Situation
from gatewright.routing.failures import Failure
from gatewright.routing.picking import OpenChoice, keys_in, prompt_for
from gatewright.routing.prompt import BUDGET, SHORTLIST, Prompt, build_prompt
from gatewright.routing.tool_calls import (
    MAX_COMMANDS,
    ParsedCall,
    commands_of,
    merge_retry,
    parse_calls,
)
from gatewright.routing.transport import Reply, fetch, fields, short_name
from gatewright.routing.workflow_search import ranked

log = logging.getLogger("gatewright.routing")

DEADLINE = 20.0
MAX_CALLS = 6
"""Requests to one model in one turn, whatever their reasons."""
_FIRST_PAUSE = 0.25
_SMALLEST_BUDGET = 1500
_ARGUMENT_BYTES_KEPT = 2000
_HARMLESS = tools.compact({"message": "Hello"})

Messages = Sequence[Mapping[str, Any]]


class Settings(TypedDict, total=False):
    client: Any
    base_url: str | None
    api_key: str | None
    force: bool
    deadline: float | None
    retries: int
    budget: int
    max_tokens: int
    extra_body: Mapping[str, Any]


class ModelRouter(ABC):
    """Routes with one model. A subclass knows its API's requests and replies, and nothing else."""

    provider: ClassVar[str]
    """The SDK's module, and in capitals the prefix of its environment variables."""
    _client_class: ClassVar[str]
    _home: ClassVar[str]
    _key_variables: ClassVar[tuple[str, ...]]
    _account_headers: ClassVar[tuple[str, ...]] = ()

    def __init__(self, model: str, **settings: Unpack[Settings]) -> None:
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"{type(self).__name__} has no setting {', '.join(sorted(unknown))}.")
        self.model = model
        self.name = f"{self.provider}:{model}"
        self.deadline = _deadline(settings.get("deadline"))
        self._force = settings.get("force", False)
        self._retries = settings.get("retries", 2)
        self._budget = settings.get("budget", BUDGET)
        self._max_tokens = settings.get("max_tokens", 1024)
        self._extra_body = dict(settings.get("extra_body") or {})
        self._client: Any = settings.get("client")
        self._base_url, self._api_key = settings.get("base_url"), settings.get("api_key")
        if self._client is not None and (self._base_url or self._api_key):
            raise ConfigurationError("A client has its own base_url and api_key. Set them on it.")
        if self._budget < _SMALLEST_BUDGET:
            raise ConfigurationError(f"budget is in tokens, and at least {_SMALLEST_BUDGET}.")
        self._clients: list[Any] = []
        self._lock = Lock()

    def route(self, situation: Situation) -> Routing:
        return self._route_within(situation, self.deadline)

    def _route_within(self, situation: Situation, seconds: float) -> Routing:
        self._connect()
        rounds = _Rounds(self, situation, monotonic() + seconds)
        try:
            return Routing(rounds.commands(), rounds.calls)
        except Failure as failure:
            detail = self._without_keys(failure.detail)
            log.warning("%s is unavailable: %s %r", self.name, failure.code, detail)
            return Routing(calls=rounds.calls, unavailable=True)

    def _pick_within(
        self, choice: OpenChoice, situation: Situation, seconds: float
    ) -> tuple[list[str], list[ModelCall]]:
        """The keys that the model takes the user's words for, and the calls that took."""
        self._connect()
        rounds = _Rounds(self, situation, monotonic() + seconds)
        with suppress(Failure):
            if prompt := prompt_for(choice, situation, self._budget):
                return keys_in(rounds._ask(prompt, ()), choice), rounds.calls
        return [], rounds.calls

    def _connect(self) -> None:
        """Import the SDK and make its client, once. It sends nothing."""
        with self._lock:
            if not self._clients:
                self._clients = self._open() if self._client is None else [self._adopt()]

    def _adopt(self) -> Any:
        if hasattr(self._client, "__aenter__") or not hasattr(self._client, "with_options"):
            raise ModelError(
                f"{self.name} cannot use a client of type {type(self._client).__name__}. Give it "
                f"a synchronous one, such as {self.provider}.{self._client_class}(). The async "
                "methods of the assistant use it too."
            )
        # The SDKs' own retries would sleep past the deadline.
        return self._client.with_options(max_retries=0)

    def _open(self) -> list[Any]:
        prefix = self.provider.upper()
        ambient_url = os.environ.get(f"{prefix}_BASE_URL", "").strip() or self._home
        urls = self._base_urls(_checked(self._base_url or ambient_url))
        # The environment's key and headers were set for the environment's endpoint.
        ambient = urls[0] == self._base_urls(ambient_url)[0]
        keys = (os.environ.get(name, "").strip() for name in self._key_variables if ambient)
        key = (self._api_key or "").strip() or next(filter(None, keys), "")
        if not key and urls == self._base_urls(self._home):
            raise ModelError(f"{self.name} needs a key. Set {prefix}_API_KEY, or use embedded.")
        if not re.fullmatch(r"[ -~]*", key):
            raise ModelError(f"The key for {self.name} has a stray character. Copy it again.")
        try:
            sdk = importlib.import_module(self.provider)
        except ImportError:
            raise ConfigurationError(
                f"{self.name} needs its SDK. Run: pip install {self.provider}"
            ) from None
        # A local server wants no key, but the SDKs insist on one.
        key = key or "no-key"
        headers = {}
        if not ambient:
            lines = os.environ.get(f"{prefix}_CUSTOM_HEADERS", "").splitlines()
            names = (*(line.partition(":")[0].strip() for line in lines), *self._account_headers)
            headers = {
                name: f"Bearer {key}" if name.lower() == "authorization" else sdk.Omit()
                for name in names
            }
        http = sdk.DefaultHttpxClient(follow_redirects=False)
        options = {"max_retries": 0, "default_headers": headers, "http_client": http}
        make = getattr(sdk, self._client_class)
        return [make(api_key=key, base_url=url, **options) for url in urls]

    def _without_keys(self, text: str) -> str:
        for name in ("api_key", "auth_token"):
            if isinstance(key := getattr(self._clients[0], name, None), str) and key:
                text = text.replace(key, "[key]")
        return text[:300]

    @abstractmethod
    def _base_urls(self, url: str) -> list[str]:
        """What the SDK might need as its base, the likeliest first."""

    @abstractmethod
    def _request(
        self, prompt: Prompt, repair: Messages, *, force: bool, max_tokens: int
    ) -> dict[str, Any]: ...

    @abstractmethod
    def _post(self, client: Any, **arguments: Any) -> AbstractContextManager[Any]: ...

    @abstractmethod
    def _reply(self, body: Mapping[str, Any]) -> Reply: ...

    @abstractmethod
    def _results(self, parsed_calls: Sequence[ParsedCall]) -> Messages:
        """The messages that answer each call by its id."""


class _Rounds:
    """One model's part in one turn: a call, then at most one search and one repair."""

    def __init__(self, router: ModelRouter, situation: Situation, end: float) -> None:
        self.router, self.situation, self.end = router, situation, end
        self.calls: list[ModelCall] = []
        self.clients, self.force = router._clients, router._force
        self.max_tokens, self.budget = router._max_tokens, router._budget
        self.failures = 0
        self.may_refresh = router._client is not None
        self.refuses_force = False

    def commands(self) -> list[Command]:
        situation = self.situation
        prompt, reply = self._open(None)
        searches = [call for call in reply.calls if call.name == tools.FIND_WORKFLOW.name]
        if searches and reply.ending == "complete" and not prompt.whole:
            query = " ".join(str(fields(call.arguments).get("query")) for call in searches)
            called = {call.name for call in reply.calls}
            wanted = [each for each in situation.workflows if tools.tool_name(each) in called]
            found = ranked(situation.workflows, query[:1000])[: SHORTLIST * 2 // 3]
            # A fresh request, since a thinking block may not be replayed with other tools.
            prompt, reply = self._open([*wanted, *found])
        if reply.ending == "refusal":
            return [CannotHelp()]
        parsed_calls = parse_calls(reply.calls, situation)
        if any(parsed.problems for parsed in parsed_calls):
            with suppress(Failure):
                second = self._ask(prompt, [reply.turn, *self.router._results(parsed_calls)])
                if second.ending == "complete":
                    parsed_calls = merge_retry(parsed_calls, parse_calls(second.calls, situation))
        return commands_of(parsed_calls, situation)

    def _open(self, wanted: Sequence[Table] | None) -> tuple[Prompt, Reply]:
        prompt = build_prompt(self.situation, self.budget, wanted)
        try:
            return prompt, self._ask(prompt, ())
        except Failure as failure:
            if failure.rejected:
                self._rule_out_the_setup(prompt)
            if failure.code != "overflow" or self.budget < self.router._budget:
                raise
        self.budget //= 3
        self.situation = replace(self.situation, recent=())
        return self._open(wanted)

    def _rule_out_the_setup(self, prompt: Prompt) -> None:
        """Raise ModelError if the request is rejected with a harmless message in it too.

        A moderated message and an unknown model get the same statuses, in each provider's own
        words. Only the second is the host's to repair, and no user may bring that error about.
        """
        if len(self.calls) >= MAX_CALLS or monotonic() >= self.end:
            return
        try:
            self._attempt(replace(prompt, user=_HARMLESS), ())
        except Failure as failure:
            if failure.rejected:
                raise self._error(failure) from None
        # What the model made of the greeting is no part of this conversation.
        self.calls[-1] = replace(self.calls[-1], tools=(), arguments=())

    def _error(self, failure: Failure) -> ModelError:
        router = self.router
        said = router._without_keys(failure.detail)
        if failure.code == failures.LOCAL:
            return ModelError(f"{router.name} could not send its request. {said}")
        # A provider's words about a wrong key can quote a part of it.
        quoted = "" if failure.bad_key else f" It said: {said!r}"
        return ModelError(f"{router.name} {failures.repair_of(failure, router.provider)}{quoted}")

    def _ask(self, prompt: Prompt, repair: Messages) -> Reply:
        """A reply that is complete or a refusal. Nothing is read from any other."""
        while True:
            if len(self.calls) >= MAX_CALLS or monotonic() >= self.end:
                raise Failure("too_many_calls" if len(self.calls) >= MAX_CALLS else "timeout")
            try:
                reply = self._attempt(prompt, repair)
            except Failure as failure:
                self._recover(failure)
                continue
            self.router._clients = self.clients[:1]
            if self.refuses_force:
                self.router._force = False
            if self.calls[-1].error == failures.CALL_AS_TEXT:
                raise Failure(failures.CALL_AS_TEXT, detail=failures.TEMPLATE_REPAIR)
            if reply.ending in ("complete", "refusal"):
                return reply
            if reply.ending == "cut" and self.max_tokens == self.router._max_tokens:
                self.max_tokens *= 4
            else:
                self._recover(
                    Failure(reply.ending, wait=0 if reply.ending == "discarded" else None)
                )

    def _recover(self, failure: Failure) -> None:
        """Return when another attempt is worth making, and raise if none is."""
        status = failure.status
        if status == 401 and self.may_refresh:
            # The SDK has dropped the expired token, and would fetch another on its own retry.
            self.may_refresh = False
        elif status == 404 and len(self.clients) > 1:
            self.clients = self.clients[1:]
        elif failure.bad_key or status == 404 or failure.code == failures.LOCAL:
            raise self._error(failure) from None
        elif failure.too_long:
            raise Failure("overflow", detail=failure.detail)
        elif failure.rejected and status in (400, 422) and self.force:
            self.force, self.refuses_force = False, failure.about_tool_choice
        else:
            pause = _FIRST_PAUSE * 2**self.failures * random.uniform(0.5, 1)
            pause = max(pause, failure.wait or 0)
            self.failures += 1
            spent = self.failures > self.router._retries or monotonic() + pause >= self.end
            if failure.wait is None or spent:
                raise failure
            sleep(pause)

    def _attempt(self, prompt: Prompt, repair: Messages) -> Reply:
        router, client, began = self.router, self.clients[0], monotonic()
        request = router._request(prompt, repair, force=self.force, max_tokens=self.max_tokens)
        call = ModelCall(router.name, 0, request_bytes=tools.size_of(request | router._extra_body))
        seconds = max(self.end - began, 0.001)
        options = {"timeout": seconds, "extra_body": router._extra_body or None}
        try:
            with tracing.span("model_call", model=router.name, attempt=len(self.calls) + 1):
                reply = self._exchange(client, request | options, seconds)
        except Failure as failure:
            self.calls.append(replace(call, seconds=monotonic() - began, error=failure.code))
            raise
        if not reply.stop_reason and reply.output_tokens >= self.max_tokens:
            reply = replace(reply, ending="cut")
        as_text = (
            not reply.calls
            and reply.ending != "refusal"
            and failures.holds_a_call(reply.text, (tool.name for tool in prompt.tools))
        )
        made = reply.calls[:MAX_COMMANDS]
        self.calls.append(
            replace(
                call,
                seconds=monotonic() - began,
                stop_reason=reply.stop_reason,
                error=failures.CALL_AS_TEXT if as_text else None,
                tools=tuple(each.name for each in made),
                arguments=tuple(_for_the_record(each.arguments) for each in made),
                input_tokens=reply.input_tokens,
                output_tokens=reply.output_tokens,
                cached_tokens=reply.cached_tokens,
            )
        )
        return reply

    def _exchange(self, client: Any, arguments: Mapping[str, Any], seconds: float) -> Reply:
        router = self.router
        with tracing.chat(router.provider, router.model, client, self.max_tokens) as span:
            try:
                body = fetch(lambda: router._post(client, **arguments), seconds)
                reply = router._reply(body)
            except Failure as failure:
                span["error.type"] = str(failure.status or failure.code)
                raise
            span |= {
                "gen_ai.response.id": short_name(body.get("id")),
                "gen_ai.response.model": str(body.get("model") or "")[:200],
                "gen_ai.response.finish_reasons": [reply.stop_reason] if reply.stop_reason else [],
                "gen_ai.usage.input_tokens": reply.input_tokens,
                "gen_ai.usage.output_tokens": reply.output_tokens,
                "gen_ai.usage.cache_read.input_tokens": reply.cached_tokens,
            }
        return reply


def _for_the_record(arguments: object) -> object:
    size = tools.size_of(arguments)
    return arguments if size <= _ARGUMENT_BYTES_KEPT else f"({size} bytes)"


def _deadline(given: float | None) -> float:
    written = os.environ.get("GATEWRIGHT_MODEL_DEADLINE") or DEADLINE if given is None else given
    with suppress(ValueError):
        if 0 < (seconds := float(written)) <= 3600:
            return seconds
    raise ConfigurationError(
        f"The deadline (GATEWRIGHT_MODEL_DEADLINE) is {written!r}. Give seconds, up to 3600."
    )


def _checked(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url := url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    # The URL is left out, as it can hold a password.
    raise ConfigurationError(
        "The model's base URL must look like http://HOST:PORT or https://HOST."
    )
