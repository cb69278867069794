"""The one object that a host talks to."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from gatewright.conversation import (
    agents,
    decisions,
    ending,
    filling,
    live_handover,
    prompts,
    resolution,
    retention,
    scheduler,
    signals,
    unattended,
)
from gatewright.conversation import validation as check
from gatewright.conversation.arrivals import Arrival, arrival_of
from gatewright.conversation.decisions import receipt_digest
from gatewright.conversation.interpret import interpret, set_language
from gatewright.conversation.recognisers import Incoming
from gatewright.conversation.recovery import Recovery
from gatewright.conversation.services import Services
from gatewright.conversation.state import State
from gatewright.conversation.turn_context import TurnContext
from gatewright.conversation.turns import take_turn
from gatewright.errors import Conflict, InvalidInput, NotAllowed, NotFound, RequestClosed
from gatewright.graph.builder import Workflow
from gatewright.graph.catalogue import build_all
from gatewright.graph.table import Table
from gatewright.language.builtin import check_catalogue
from gatewright.language.text import Catalogue
from gatewright.routing.contract import Router, Situation
from gatewright.routing.factory import make_router
from gatewright.runtime.answers import MAX_VALUE_BYTES
from gatewright.runtime.engine import Engine
from gatewright.runtime.exceptions import Ended
from gatewright.runtime.run import Run
from gatewright.store import default_db
from gatewright.types import (
    Context,
    ConversationSummary,
    Event,
    Message,
    Request,
    RequestKind,
    Signal,
    Suspension,
    Turn,
    kinds_for,
)

log = logging.getLogger("gatewright")


class Assistant:
    """Proved workflows, their tools and a database. Safe across threads and processes.

    `tools` reaches nodes as `context.tools`. `db` is a path or a `postgresql://` URL. `model` is
    a router, its name, or a list to fall back through. `texts` rewords or translates. `language`
    and `timezone` apply until a conversation has its own. Someone with `staff_role` takes
    handovers and unknown outcomes. A turn waits `busy_timeout` seconds for the one before it.

    A model is told the `instructions`, and what `summary` reads of the user's own records.
    """

    def __init__(
        self,
        workflows: Iterable[Workflow],
        *,
        tools: object = None,
        db: str | Path | None = None,
        model: str | Router | Sequence[str | Router] | None = None,
        out_of_scope: Sequence[str] = (),
        texts: Catalogue | None = None,
        language: str | None = None,
        timezone: str | None = None,
        staff_role: str = "supervisor",
        clock: Callable[[], datetime] | None = None,
        busy_timeout: float = 30,
        instructions: str = "",
        summary: Callable[[Context[Any], Situation], object] | None = None,
    ) -> None:
        tables = build_all(workflows)
        self.workflows: Mapping[str, Table] = MappingProxyType(tables)
        self._services = Services(
            tables=tables,
            engine=Engine(tables),
            router=make_router(model, out_of_scope=out_of_scope, texts=texts),
            out_of_scope=out_of_scope,
            tools=tools,
            db=db or default_db(Path()),
            texts=check_catalogue(texts or {}),
            language=check.language(language),
            timezone=check.timezone(timezone),
            staff_role=staff_role,
            clock=clock or (lambda: datetime.now(UTC)),
            busy_timeout=busy_timeout,
            instructions=check.instructions(instructions),
            summary=check.summary(summary),
        )
        self._recovery = Recovery(self._services)

    def __enter__(self) -> Self:
        _ = self._services.store
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._recovery.wait(self._services.busy_timeout)
        self._services.close()

    def send(
        self,
        conversation: str,
        text: str,
        *,
        user: str,
        message_id: str | None = None,
        roles: Sequence[str] = (),
        reply_to: str | None = None,
        language: str | None = None,
        timezone: str | None = None,
        screen: Mapping[str, Any] | None = None,
    ) -> Turn:
        """Handle one message from `user`. Repeating a `message_id` returns its stored turn.

        `reply_to` names the request that the user was looking at. `screen` is what else they
        see, such as `{"order_id": ...}`. `language` fixes the conversation's from now on.
        """
        arrival = arrival_of(self._services, conversation, user, text, message_id)
        message = Incoming(
            check.text("message", text),
            self._services.clock(),
            check.roles(roles),
            reply_to,
            check.mapping("screen", screen, check.MAX_SCREEN_BYTES),
        )
        call = (conversation, user, message_id, receipt_digest(message.text), language, timezone)
        return self._user_turn(*call, lambda turn: interpret(turn, message), arrival)

    def start(
        self,
        conversation: str,
        workflow: str,
        slots: Mapping[str, Any] | None = None,
        *,
        user: str,
        message_id: str | None = None,
        roles: Sequence[str] = (),
        language: str | None = None,
        timezone: str | None = None,
        require_slots: bool = False,
    ) -> Turn:
        """Start a workflow without a router, in front of whatever is under way.

        With `require_slots`, a slot that is missing or sent back raises, and nothing is asked.
        """
        table = self.workflows[self._named(workflow)]
        held, given = check.roles(roles), check.slots(table, slots)
        if not scheduler.may_start(table, held):
            raise NotAllowed(f"{workflow} needs the role {' or '.join(sorted(table.roles))}.")
        if check.flag("require_slots", require_slots):
            unattended.check_slots(table, given)
        at = self._services.clock().timestamp()

        def act(turn: TurnContext) -> None:
            prompts.close(turn, "void")
            agents.make_room(turn)
            run = scheduler.push(turn, table, given, position=0, at=at, roles=held)
            if require_slots:
                unattended.advance(turn, run)

        digest = receipt_digest(workflow, given)
        return self._user_turn(conversation, user, message_id, digest, language, timezone, act)

    def fill(
        self,
        conversation: str,
        slots: Mapping[str, Any],
        *,
        user: str,
        reply_to: str | None = None,
        message_id: str | None = None,
        language: str | None = None,
        timezone: str | None = None,
    ) -> Turn:
        """Set or correct the slots of a run under way, with no router. It never says yes.

        `reply_to` names the request whose form this is. A bad value changes nothing, and the
        turn's `refusals` say why. The other values are taken.
        """
        given = check.mapping("slots", slots, MAX_VALUE_BYTES)
        if reply_to is not None and self.request(reply_to).conversation != conversation:
            raise NotFound(f"There is no request {reply_to} in this conversation.")
        at = self._services.clock().timestamp()

        def act(turn: TurnContext) -> None:
            run = self._paused_on(turn, reply_to) if reply_to else filling.run_with(turn, given)
            filling.fill(turn, run, given, at)

        digest = receipt_digest("fill", given, reply_to)
        return self._user_turn(conversation, user, message_id, digest, language, timezone, act)

    def decide(
        self,
        id: str,
        *,
        approve: bool,
        actor: str,
        roles: Sequence[str] = (),
        reason: str | None = None,
        amend: Mapping[str, Any] | None = None,
    ) -> Turn:
        """Answer a confirmation as its user, or an approval as someone else with its role.

        The same decision again returns the stored turn. The user is told a rejection's `reason`.
        `amend` approves other values for the request's `fields`, which the user has to agree to.
        """
        approve, why = check.flag("approve", approve), check.reason(reason)
        changes = check.mapping("amendment", amend, MAX_VALUE_BYTES)
        if changes and not approve:
            raise InvalidInput(
                "An amendment is a yes to other values. Approve it, or leave it out."
            )
        request = self._authorised(id, ("confirmation", "approval"), actor, roles)

        def act(turn: TurnContext) -> None:
            run = self._paused_on(turn, id)
            decisions.decide(
                turn, run, approve, actor=actor, how="decide", reason=why, amend=changes
            )

        call = (approve, actor, changes) if changes else (approve, actor)
        return self._request_turn(request, receipt_digest(*call), act)

    def resolve(
        self,
        id: str,
        *,
        happened: bool,
        actor: str,
        roles: Sequence[str] = (),
        reason: str | None = None,
        result: object = resolution.NO_RESULT,
    ) -> Turn:
        """Settle an unknown outcome, after checking in the backend.

        `result` is what the write would have returned, or its JSON. With it the run goes on, as a
        run in `all_or_none` always does. Any other run ends.
        """
        happened, why = check.flag("happened", happened), check.reason(reason)
        given = resolution.as_json(happened, result)
        request = self._authorised(id, ("unknown_outcome",), actor, roles)

        def act(turn: TurnContext) -> None:
            run = self._paused_on(turn, id)
            resolution.resolve(turn, run, happened, result, actor=actor, reason=why)

        return self._request_turn(request, receipt_digest(happened, actor, *given), act)

    def answer(
        self,
        id: str,
        text: str,
        *,
        actor: str,
        roles: Sequence[str] = (),
        close: bool = True,
        message_id: str | None = None,
    ) -> Turn:
        """Reply to the user in a handover. Repeating a `message_id` returns its stored turn.

        With `close=False` the user's messages go to staff and not to the assistant, until it is
        closed, the user leaves or it is idle. Such a handover may be closed with an empty `text`.
        """
        close = check.flag("close", close)
        request = self._authorised(id, ("handover",), actor, roles)
        words = "" if text == "" and close and request.taken_by else check.text("answer", text)

        def act(turn: TurnContext) -> None:
            live_handover.answer(turn, self._handover(turn, id), words, actor=actor, close=close)

        if message_id is None and close:
            return self._request_turn(request, receipt_digest(words, actor), act)
        key = None if message_id is None else f"{id}:m:{check.name('message id', message_id)}"
        return take_turn(
            self._services,
            request.conversation,
            request.user,
            act,
            receipt=None if key is None else (key, receipt_digest(words, actor, close)),
            on_mismatch=lambda: _reused(message_id),
            by_staff=True,
        )

    def withdraw(self, id: str, *, user: str) -> Turn:
        """End the user's own run that waits on this request, or leave this handover."""
        request = self.request(id)
        if request.user != user:
            raise NotAllowed("Only the conversation's own user can withdraw a request.")
        if request.kind == "handover":
            # One that stays open for staff can be left again, and is closed by their answer.
            digest = receipt_digest("withdraw")
            return take_turn(
                self._services,
                request.conversation,
                user,
                lambda turn: live_handover.leave(turn, self._handover(turn, id)),
                receipt=(id, digest) if request.payload is None else None,
                on_mismatch=lambda: self._closed(id),
            )
        if request.node is None or request.kind == "unknown_outcome":
            raise InvalidInput("A menu or an unknown outcome cannot be withdrawn.")

        def act(turn: TurnContext) -> None:
            if (run := self._paused_on(turn, id)).owed:
                raise Conflict(
                    f"{run.workflow} has written, and has more to do, so it is not withdrawn. "
                    "Answer the request, or ask for a person."
                )
            scheduler.end(turn, run, Ended("cancelled"), "withdrawn")

        return self._request_turn(request, receipt_digest("withdraw"), act, by_user=True)

    def signal(self, name: str, key: str, data: object, *, event_id: str) -> list[Turn]:
        """Store an event from outside, and move the run that waits for it. It is never consent.

        With no such run it returns no turn, and the event is kept for a run that is on its way
        to the wait. An `event_id` that this `name` has had before stores nothing.
        """
        return signals.signal(self._services, name, key, data, event_id)

    def unmatched_signals(
        self, *, name: str | None = None, limit: int = 50, after: int | None = None
    ) -> list[Signal]:
        """The events that no run has taken, oldest first. `after` is the last `number` seen."""
        return signals.unmatched(self._services.store, self._services.clock(), name, limit, after)

    def recover(self, *, timeout: float = 10) -> list[Turn]:
        """Finish interrupted writes and expire requests. Safe to run on any number of workers.

        A conversation that fails is logged, and left for the next call. One that takes over
        `timeout` seconds goes on in the background, and a later call returns its turn.
        """
        if not timeout > 0:
            raise InvalidInput("The timeout must be a positive number of seconds.")
        return self._recovery.run(timeout)

    def end_run(
        self, conversation: str, run: str, *, actor: str, reason: str | None = None
    ) -> Turn:
        """End a run that is parked, suspended or retrying a read, and open a handover.

        Nothing is undone. The same call again returns the stored turn.
        """
        return ending.end_run(self._services, conversation, run, actor, reason)

    def suspend(self, workflow: str, *, actor: str, reason: str | None = None) -> Suspension:
        """On every worker, stop this workflow's runs before their next write or resend.

        They keep their yeses. A call that is under way ends, and so does an `all_or_none`.
        """
        who, why = check.name("actor", actor), check.reason(reason)
        services = self._services
        return services.store.suspensions.begin(self._named(workflow), who, services.clock(), why)

    def resume(self, workflow: str, *, actor: str) -> list[Turn]:
        """End its suspension, and `recover`, which moves the runs that had stopped."""
        services, suspensions = self._services, self._services.store.suspensions
        # One that a deploy has removed since can still be resumed.
        if suspensions.of(check.name("workflow", workflow)) is None:
            self._named(workflow)
        suspensions.end(workflow, check.name("actor", actor), services.clock())
        return self.recover()

    def suspensions(self, *, ended: bool = False) -> list[Suspension]:
        """Those in force, oldest first. With `ended`, the past ones too."""
        return self._services.store.suspensions.listed(ended=ended)

    def pending(
        self,
        *,
        kind: RequestKind | None = None,
        role: str | None = None,
        conversation: str | None = None,
        limit: int | None = None,
        after: str | None = None,
    ) -> list[Request]:
        """Open requests, oldest first: staff's, unless `kind` says otherwise.

        `after` is the id of the last request on the page before.
        """
        return self._services.store.pending(
            self._services.clock(),
            kinds=kinds_for(kind),
            roles=None if role is None else [check.name("role", role)],
            conversation=conversation and check.name("conversation", conversation),
            limit=limit,
            after=after and check.name("request id", after),
        )

    def request(self, id: str) -> Request:
        if (request := self._services.store.request(check.name("request id", id))) is None:
            raise NotFound(f"There is no request {id}. `pending` lists the open ones.")
        return request

    def waiting(self, conversation: str) -> Request | None:
        """The request that the conversation's user has to answer now."""
        stored = self._services.store.conversation(check.name("conversation", conversation))
        return State.of(stored).front if stored else None

    def messages(self, conversation: str, *, after: int = 0) -> list[Message]:
        """The conversation as its user saw it, from the line whose `seq` follows `after`."""
        id = check.name("conversation", conversation)
        events = self._services.store.events(id, after=after, kinds=["message"])
        return [Message(seq=event.seq, at=event.at, **event.data) for event in events]

    def history(self, conversation: str, *, after: int = 0) -> list[Event]:
        """The audit trail: what was shown, who decided and how, what ran and what it returned."""
        return self._services.store.events(check.name("conversation", conversation), after=after)

    def conversations(
        self, *, user: str | None = None, limit: int = 50, before: str | None = None
    ) -> list[ConversationSummary]:
        """The latest first. `before` is the id of the last one on the page before."""
        found = self._services.store.conversations(
            user=user and check.name("user", user),
            limit=limit,
            before=before and check.name("conversation", before),
        )
        return [ConversationSummary.model_validate(one, from_attributes=True) for one in found]

    def export(self, conversation: str) -> dict[str, Any]:
        """All that is stored about a conversation, as plain JSON."""
        return retention.export(self._services, check.name("conversation", conversation))

    def erase(self, conversation: str) -> None:
        """Delete a conversation. Only the keys that stop a write being repeated remain."""
        retention.erase(self._services, check.name("conversation", conversation))

    def prune(self, older_than: timedelta) -> int:
        """Erase the finished conversations that have been idle this long. Returns how many."""
        return retention.prune(self._services, older_than)

    def _named(self, workflow: str) -> str:
        if check.name("workflow", workflow) not in self.workflows:
            raise NotFound(f"There is no workflow {workflow!r}. Use {', '.join(self.workflows)}.")
        return workflow

    def _user_turn(
        self,
        conversation: str,
        user: str,
        message_id: str | None,
        digest: str,
        language: str | None,
        timezone: str | None,
        act: Callable[[TurnContext], None],
        arrival: Arrival | None = None,
    ) -> Turn:
        language, timezone = check.language(language), check.timezone(timezone)
        key = None if message_id is None else f"m:{check.name('message id', message_id)}"

        def settle_and_act(turn: TurnContext) -> None:
            turn.state.timezone = timezone or turn.state.timezone
            if language:
                turn.state.language_is_fixed = True
                set_language(turn, language)
            act(turn)

        return take_turn(
            self._services,
            check.name("conversation", conversation),
            check.name("user", user),
            settle_and_act,
            receipt=None if key is None else (key, digest),
            on_mismatch=lambda: _reused(message_id),
            arrival=arrival,
        )

    def _request_turn(
        self,
        request: Request,
        digest: str,
        act: Callable[[TurnContext], None],
        *,
        by_user: bool = False,
    ) -> Turn:
        return take_turn(
            self._services,
            request.conversation,
            request.user,
            act,
            receipt=(decisions.receipt_for(request, digest), digest),
            on_mismatch=lambda: self._closed(request.id),
            by_staff=not by_user and request.kind != "confirmation",
        )

    def _authorised(
        self, id: str, kinds: Sequence[RequestKind], actor: str, roles: Sequence[str]
    ) -> Request:
        request = self.request(id)
        decisions.authorise(
            request, kinds, check.name("actor", actor), check.roles(roles), self._services.clock()
        )
        return request

    def _paused_on(self, turn: TurnContext, id: str) -> Run:
        if (run := turn.state.run_paused_on(id)) is None:
            raise self._closed(id)
        return run

    def _handover(self, turn: TurnContext, id: str) -> Request:
        if (request := live_handover.find(turn, id)) is None:
            raise self._closed(id)
        return request

    def _closed(self, id: str) -> RequestClosed:
        request = self.request(id)
        by = f" by {request.closed_by}" if request.closed_by else ""
        return RequestClosed(f"Request {id} is closed: {request.status}{by}. Nothing was changed.")


def _reused(message_id: str | None) -> Conflict:
    return Conflict(f"The message id {message_id} was used for another message. Use a new id.")
