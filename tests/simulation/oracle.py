"""What must hold, judged from what people saw and did and from what the backend holds.

It knows nothing of digests, journals or a run's state. The audit trail is checked against it, and
is never its source for who agreed to what.
"""

from collections import defaultdict
from decimal import Decimal

from tests.simulation.backend import receipt_for
from tests.simulation.definitions import BLOCK, ESCALATION
from tests.simulation.payloads import terms_on
from tests.simulation.wait_oracle import SLACK, WaitOracle


def _payload_terms(terms):
    return {name: value for name, value in terms.items() if name != "operations"}


def _is_about(request, ref):
    return f"ref={ref} |" in request.text or repr(ref) in repr(request.payload)


def _as_started(ref):
    """A long form adds the payer's name and a quote to the reference that its run began with."""
    return ref.partition("/")[0]


class Oracle:
    def __init__(self, now):
        self.now, self.waits = now, WaitOracle(now)
        self.agreed = {}
        """By request: the user and the terms of each card that they saw and said yes to."""
        self.votes = []
        """Each approval that staff gave: the actor, the role asked for, and the terms."""
        self.decisions = set()
        self.demanded = defaultdict(set)
        """By reference: the roles that were asked about its current card."""
        self.typed = defaultdict(set)
        self.escalating_roles = set()
        self.opened_at = {}
        self.long_refs = {}
        """The reference on each run's last card, unless a payer has been given since."""
        self.ended_by_staff = set()
        self.reversed_by_staff = set()
        self.sends = {}
        self.suspended = False

    def user_agrees(self, card):
        self.agreed[card.id] = card.user, terms_on(card.text)
        self.decisions.add((card.id, card.user))

    def deployed(self, definition):
        self.escalating_roles.update(one.role for one in definition.approvals if one.escalates)

    def staff_agree(self, request, actor, roles, amended, definition):
        """A vote counts only if its voter may give it, now and on this worker's code."""
        is_escalated = (
            request.role in self.escalating_roles
            and self.now() > self.opened_at[request.id] + ESCALATION[0] - SLACK
        )
        may_amend = any(one.amend for one in definition.approvals if one.role == request.role)
        if (request.role not in roles and not is_escalated) or (amended and not may_amend):
            return
        self.votes.append((actor, request.role, _payload_terms(terms_on(request.text)) | amended))
        self.decisions.add((request.id, actor))

    def request_opened(self, request):
        self.opened_at[request.id] = self.now()
        if "ref=" not in request.text:
            return
        if request.kind == "confirmation":
            ref = terms_on(request.text)["ref"]
            self.demanded.pop(ref, None)
            earlier = self.long_refs.setdefault(_as_started(ref), ref)
            assert ref == earlier, f"A kept read was made again: {earlier} became {ref}"
        elif request.kind == "approval":
            terms = terms_on(request.text)
            self.demanded[terms["ref"]].add((request.role, str(_payload_terms(terms))))

    def staff_ended(self, ref, turn):
        self.ended_by_staff.add(ref)
        assert any(one.kind == "handover" for one in turn.pending), f"{ref} ended with no handover"

    def check_send(self, effect):
        ref = _as_started(effect.terms["ref"])
        assert ref not in self.ended_by_staff, f"Sent after staff had ended its run: {effect}"
        is_first_of_block = effect.operation == BLOCK[0] and effect.key not in self.sends
        in_block = effect.operation.removeprefix("undo_") in BLOCK and not is_first_of_block
        assert in_block or not self.suspended, f"Sent while suspended: {effect}"
        first = self.sends.setdefault(effect.key, effect)
        assert (first.operation, first.terms) == (effect.operation, effect.terms), (
            f"One key was sent with two payloads: {first} and {effect}"
        )
        if first is effect and not effect.operation.startswith("undo_"):
            self._check_consent(effect)

    def check_effect(self, effect, effects):
        done = [one.operation for one in effects if one.terms["ref"] == effect.terms["ref"]]
        assert done.count(effect.operation) == 1, f"It happened twice: {effect}"
        assert not {"pay", "credit"} <= set(done), f"It was paid in two ways: {effect}"
        assert effect.operation.removeprefix("undo_") in done, f"Nothing to undo: {effect}"

    def _check_consent(self, effect):
        ref = effect.terms["ref"]
        earlier = [one for one in self.sends.values() if one.terms["ref"] == ref]
        first, definition = earlier[0], effect.definition
        if first.operation == "label" and effect is not first:
            self.waits.check_payment(receipt_for(ref))
            assert Decimal(effect.terms["amount"]) <= Decimal(first.terms["amount"]), effect
        else:
            assert effect.terms == first.terms, f"One yes, two payloads: {first} and {effect}"
        operations = {one.operation for one in earlier if not one.operation.startswith("undo_")}
        assert definition.proposed or any(
            user == effect.user
            and _payload_terms(terms) == first.terms
            and operations <= set(terms["operations"].split(","))
            for user, terms in self.agreed.values()
        ), f"Nobody agreed to a card for {effect}. They agreed to {list(self.agreed.values())}"
        if effect is first:
            self._check_approvals(effect)

    def _check_approvals(self, effect):
        def voters(role):
            return {
                who for who, asked, terms in self.votes if (asked, terms) == (role, effect.terms)
            }

        for role, terms in self.demanded[effect.terms["ref"]]:
            assert terms != str(effect.terms) or voters(role), f"{role} was skipped: {effect}"
        needed = [a for a in effect.definition.approvals if a.applies_to(effect.terms["amount"])]
        for approval in needed:
            assert len(voters(approval.role)) >= approval.count, f"{approval} lacks: {effect}"
        if len(needed) == 2 and needed[1].distinct:
            everyone = voters(needed[0].role) | voters(needed[1].role)
            assert len(everyone) > needed[1].count, f"One person gave both approvals: {effect}"

    def check_card(self, card, drafts):
        """A value came back from storage as it went in. Only staff change its amount."""
        shown = terms_on(card.text)
        # A deploy may have added or dropped a field since, and a computed one is not stored.
        stored = set(shown) - {"charge"}
        if any(terms["amount"] == shown["amount"] for *_, terms in self.votes):
            stored.remove("amount")
        assert any(all(shown[k] == draft[k] for k in stored & set(draft)) for draft in drafts), (
            f"The card shows what no node made: {shown}"
        )

    def check_ending(self, user, history, with_staff, backend):
        """After every timer has run out: each run has ended or is in front of staff."""
        events = defaultdict(list)
        for event in history:
            events[event.kind].append(event.data)
        running = len(events["run_started"]) - len(events["run_ended"])
        holding = [request for request in with_staff if request.kind != "handover"]
        assert running <= len(holding), f"{running} runs of {user} are lost: {with_staff}"
        self._check_audit(user, events, holding, backend)
        refs = {effect.terms["ref"] for effect in backend.effects if effect.user == user}
        for ref in refs - self.reversed_by_staff:
            if any(_is_about(request, ref) for request in holding):
                continue
            done = {effect.operation for effect in backend.effects if effect.terms["ref"] == ref}
            standing = {name for name in BLOCK if name in done and f"undo_{name}" not in done}
            assert standing in (set(), set(BLOCK)), f"Half a block stands for {ref}: {done}"
            if "label" in done and done.isdisjoint(["pay", "credit", BLOCK[-1]]):
                is_with_staff = any(_is_about(request, ref) for request in with_staff)
                assert is_with_staff or self.waits.has_lapsed(receipt_for(ref)), (
                    f"{ref} is still owed, and nobody knows"
                )

    def _check_audit(self, user, events, with_staff, backend):
        said = {line["text"] for line in events["message"] if line["role"] == "user"}
        assert said <= self.typed[user], f"{user} never said {said - self.typed[user]}"
        approved = [
            data for data in events["request_closed"] if data["status"] in ("approved", "amended")
        ]
        for data in approved:
            assert (data["request"], data["by"]) in self.decisions, f"Nobody gave this yes: {data}"
        passed = [step for path in events["path"] for step in path["steps"] if step[1] == "yes"]
        if any(node.startswith("approve") for node, _ in passed):
            assert any(data["kind"] == "approval" for data in approved), "An invented approval"

        started = {data["key"] for data in events["write_started"]}
        outcomes = {data["key"]: data["status"] for data in events["write_finished"]}
        for effect in (effect for effect in backend.effects if effect.user == user):
            assert effect.key in started, f"The audit trail lacks {effect}"
        for key in started:
            outcome = outcomes.get(key)
            if outcome in (None, "unknown"):
                is_with_staff = any(key in request.text for request in with_staff)
                assert outcome and is_with_staff, f"Nobody is looking into {key}"
            else:
                assert (outcome == "done") == backend.did(key), f"{key} is recorded as {outcome}"
