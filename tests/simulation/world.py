"""Two workers on one database, with customers and staff. Each public method is one kind of step."""

from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import count
from random import Random
from unittest.mock import patch

from gatewright import Assistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import Busy, Conflict, InvalidInput, NotAllowed, NotFound, StoreError
from gatewright.routing import Cancel, Repeat, SetSlot
from gatewright.runtime.blocks import WHOLE
from gatewright.testing import ScriptedRouter
from tests.simulation.backend import Backend, Died, receipt_for
from tests.simulation.definitions import ESCALATION, ROLES, next_version, workflows_of
from tests.simulation.oracle import Oracle

USERS = ("ann", "bob")
STAFF = ("sue", "sam", "sid")
REMARKS = {
    "make it B1": SetSlot("bill", "B1"),
    "make it B2": SetSlot("bill", "B2"),
    "forget about it": Cancel(),
    "where are we": Repeat(),
    "no": Repeat(),
}
# How a call may be turned away. Anything else that it raises is a fault.
_REFUSALS = (Busy, Conflict, InvalidInput, NotAllowed, NotFound, StoreError)


class World:
    def __init__(self, db, definition):
        self.db, self.now, self.ids = db, datetime(2026, 3, 1, tzinfo=UTC), count()
        self.oracle, self.violations, self.background = Oracle(lambda: self.now), [], []
        self.backend = Backend(
            lambda: self.now,
            on_send=lambda effect: self._judge(self.oracle.check_send, effect),
            on_effect=lambda e: self._judge(self.oracle.check_effect, e, self.backend.effects),
        )
        self.router = ScriptedRouter()
        for text, command in REMARKS.items():
            self.router.on(text, command)
        self.skews, self.definitions = [timedelta(0)] * 2, [definition] * 2
        self.workers = [self._boot(0), self._boot(1)]
        self.in_front = dict.fromkeys(USERS)
        """What each customer's screen shows: the request that a call last returned for them."""
        self.cards, self.staff_requests, self.calls = {}, [], []
        self.read_up_to = dict.fromkeys(USERS, 0)
        self.runs = {}
        """By id: the user of each run, and the reference that it was started with."""
        self.next_failure = self.last_deploy = self.last_ref = None

    def close(self):
        for worker in self.workers:
            worker.close()

    # What customers do.

    def start(self, worker, user, bill):
        ref, id = f"r{next(self.ids)}", f"m{next(self.ids)}"
        slots = {"bill": bill, "ref": ref}
        if self.definitions[worker].long_form:
            slots = {"bill": bill, "payer": {"ref": ref}, "express": bill == "B2"}

        def call(assistant):
            self.last_ref = ref
            return assistant.start(user, "pay", slots, user=user, message_id=id)

        self._call(worker, call)

    def fill(self, worker, user, bill, name):
        slots = {"payer": {"name": name}} if self.definitions[worker].long_form else {"bill": bill}
        id = f"m{next(self.ids)}"

        def call(assistant):
            self.oracle.long_refs.clear()
            return assistant.fill(user, slots, user=user, message_id=id)

        self._call(worker, call)

    def say(self, worker, user, text):
        self._call(worker, self._message(user, text))

    def say_yes(self, worker, user):
        self._call(worker, self._yes(user))

    def say_yes_that_is_overtaken(self, worker, user, bill, how):
        """Another call makes a new card while the yes waits for the lock, or for its retry."""
        yes, store = self._yes(user), self.workers[worker]._services.store
        lock, overtaken = store.lock, []

        def contended(name, *arguments, **options):
            if not overtaken:
                overtaken.append(name)
                self.start(1 - worker, user, bill)
                if how == "busy":
                    raise Busy("Another turn holds the conversation.")
            return lock(name, *arguments, **options)

        with patch.object(store, "lock", contended):
            self._call(worker, yes)
        if how == "busy":
            self._call(worker, yes)

    def press(self, worker, age, approve):
        if card := _aged(list(self.cards.values()), age):
            if approve:
                self.oracle.user_agrees(card)
            self._call(worker, lambda a: a.decide(card.id, approve=approve, actor=card.user))

    # What staff and other systems do.

    def vote(self, worker, age, actor, choice):
        if not (request := _aged([r for r in self.staff_requests if r.kind == "approval"], age)):
            return
        amended = {"amount": "75.00"} if choice == "amend" else {}
        approve, roles = choice != "reject", [ESCALATION[1]] if choice == "as_manager" else ROLES

        def call(assistant):
            if approve:
                definition = self.definitions[self.workers.index(assistant)]
                self.oracle.staff_agree(request, actor, roles, amended, definition)
            options = {"actor": actor, "roles": roles, "amend": amended or None}
            return assistant.decide(request.id, approve=approve, **options)

        self._call(worker, call)

    def resolve(self, worker, with_result):
        """Staff look the key up in the backend, once nothing is in flight, and tell the truth."""
        self.backend.deliver_late_calls()
        for request in self.workers[worker].pending(kind="unknown_outcome", limit=1):
            keys = [e.data["key"] for e in self._history(request.user) if e.kind == "write_started"]
            key = max((key for key in keys if key in request.text), key=len)
            options = {"happened": self.backend.did(key), "actor": "sue", "roles": ROLES}
            if request.node == WHOLE:
                # A block that can go neither on nor back is reversed by hand.
                self.oracle.reversed_by_staff.add(self.oracle.sends[key].terms["ref"])
                options["happened"] = False
            if with_result and options["happened"]:
                options["result"] = receipt_for(self.oracle.sends[key].terms["ref"])
            self._call(worker, lambda a, id=request.id, o=options: a.resolve(id, **o))

    def parcel_arrives(self, worker, age, deduction):
        refs = [
            sent.terms["ref"] for sent in self.oracle.sends.values() if sent.operation == "label"
        ]
        if ref := _aged(refs, age):
            key, data, id = receipt_for(ref), {"deduction": deduction}, f"e{next(self.ids)}"

            def call(assistant):
                # A worker that lacks the workflow refuses its event.
                if "pay" in assistant.workflows:
                    self.oracle.waits.parcel_reported(key)
                return assistant.signal("parcel", key, data, event_id=id)

            self._call(worker, call)

    def end_run(self, worker, age):
        """One that is listed as held up. If there is none, staff try another."""
        held = [one.run for one in FrontEnd(self.workers[worker]).held_runs()]
        if run := _aged(held or list(self.runs), age):
            user, ref = self.runs[run]

            def call(assistant):
                turn = assistant.end_run(user, run, actor="sue")
                self._judge(self.oracle.staff_ended, ref, turn)
                return turn

            self._call(worker, call)

    def switch(self, worker, off):
        if off:
            with suppress(NotFound):
                self.workers[worker].suspend("pay", actor="sue")
                self.oracle.suspended = True
        else:
            self._call(worker, self._resume)

    # What happens to the system.

    def redeliver(self, worker, age):
        if call := _aged(self.calls, age):
            self._call(worker, call)

    def recover(self, worker):
        is_undisturbed = self.next_failure is None and not self.backend.fates
        self._call(worker, Assistant.recover)
        if is_undisturbed:
            self._judge(self.oracle.waits.check_none_is_overdue)

    def deploy(self, workers, seed):
        self.last_deploy = seed
        definition = next_version(self.definitions[workers[0]], Random(seed))
        for worker in workers:
            self._install(worker, definition)

    def time_passes(self, minutes):
        self.backend.deliver_late_calls()
        while self.background:
            self.background.pop(0)()
        self.now += timedelta(minutes=minutes)

    def clock_drifts(self, worker, seconds):
        self.skews[worker] = timedelta(seconds=seconds)

    def bill_changes(self, bill, field, value):
        setattr(self.backend.bills[bill], field, Decimal(value) if field == "amount" else value)

    def writes_fail(self, fates):
        self.backend.fates = list(fates)

    def reads_fail(self, times):
        self.backend.failing_reads = times

    def commit_fails(self, number, how):
        self.next_failure = number, how

    def settle(self):
        """Mend everything, let every timer run out, and judge what is left."""
        self.backend.fates, self.backend.failing_reads, self.next_failure = [], 0, None
        self.switch(0, off=False)
        for minutes in (1, 1, 30, 30, 60 * 24 * 8, 60 * 24 * 31, 60 * 24 * 31, 60 * 24 * 8):
            self.time_passes(minutes)
            self.recover(0)
        for user in USERS:
            with_staff = self.workers[0].pending(conversation=user)
            ending = (user, self._history(user), with_staff, self.backend)
            self._judge(self.oracle.check_ending, *ending)

    def _boot(self, worker):
        def clock():
            self.now += timedelta(milliseconds=1)
            return self.now + self.skews[worker]

        self.oracle.deployed(self.definitions[worker])
        flows = workflows_of(self.definitions[worker])
        settings = {"tools": self.backend, "db": self.db, "model": self.router, "clock": clock}
        assistant = Assistant(flows, **settings).__enter__()
        # A late answer is saved by a thread, whose timing would make a seed unrepeatable.
        assistant._services.in_background = self.background.append
        return assistant

    def _install(self, worker, definition):
        self.workers[worker].close()
        self.definitions[worker] = definition
        self.workers[worker] = self._boot(worker)

    def _resume(self, assistant):
        self.oracle.suspended = False
        return assistant.resume("pay", actor="sue")

    def _message(self, user, text):
        self.oracle.typed[user].add(text)
        id = f"m{next(self.ids)}"
        return lambda a: a.send(user, text, user=user, message_id=id)

    def _yes(self, user):
        if (card := self.in_front[user]) and card.kind == "confirmation":
            self.oracle.user_agrees(card)
        return self._message(user, "yes")

    def _call(self, worker, call):
        self.calls.append(call)
        returned = []
        try:
            with suppress(*_REFUSALS), self._failing(self.workers[worker]):
                returned = call(self.workers[worker])
        except Died:
            # Once deploys have begun, a death may be one: the workers come back on other code.
            if self.last_deploy is not None:
                self.deploy((0, 1), self.last_deploy + 1)
        self._note_new_events()
        for turn in returned if isinstance(returned, list) else [returned]:
            # A stored turn that comes back again takes no newer card off the screen.
            now = self.workers[worker].waiting(turn.conversation)
            if (turn.waiting and turn.waiting.id) == (now and now.id):
                self._show(turn.conversation, turn.waiting)

    def _show(self, user, request):
        self.in_front[user] = request
        if request and request.kind == "confirmation":
            self._judge(self.oracle.check_card, request, self.backend.drafts)
            self.cards.pop(request.id, None)
            self.cards[request.id] = request

    @contextmanager
    def _failing(self, assistant):
        (number, how), self.next_failure = self.next_failure or (None, None), None
        commits = count()

        def commit(save, changes):
            fails = next(commits) == number
            if fails and how != "dies_after":
                raise Died if how == "dies_before" else StoreError("The disk is full.")
            save(changes)
            # A reply that is lost after its turn has ended can't be told from one that arrived.
            if fails and changes.conversation.state.get("unfinished"):
                raise Died

        with FrontEnd(assistant).intercept(commit=commit, call=lambda real, *a, **k: real(*a, **k)):
            yield

    def _note_new_events(self):
        for user in USERS:
            for event in self.workers[0].history(user, after=self.read_up_to[user]):
                self.read_up_to[user] = event.seq
                self._judge(self.oracle.waits.note, event)
                if event.kind == "run_started":
                    self.runs[event.data["run"]] = user, self.last_ref
                elif event.kind == "request_opened":
                    request = self.workers[0].request(event.data["request"])
                    self._judge(self.oracle.request_opened, request)
                    self.staff_requests += [request] if request.role else []

    def _history(self, user):
        return self.workers[0].history(user)

    def _judge(self, check, *arguments):
        """Noted rather than raised, since Gatewright would take an error for the backend's."""
        try:
            check(*arguments)
        except AssertionError as violation:
            self.violations.append(str(violation))


def _aged(items, age):
    """The newest at age 0, and older ones from there."""
    return items[-1 - age % len(items)] if items else None
