"""One user's conversation with the bank assistant, with a router and a clock under control."""

from datetime import UTC, datetime, timedelta

from gatewright import Assistant
from gatewright.routing.contract import Routing
from tests.support.bank import Bank, dispute_flow, pay_flow


class Script:
    """A router that answers with whatever was queued, and remembers what it was told."""

    def __init__(self):
        self.queue, self.situations = [], []

    def route(self, situation):
        self.situations.append(situation)
        return Routing(self.queue.pop(0))


class Desk:
    def __init__(self, db, conversation="c"):
        self.db, self.conversation, self.bank, self.router = db, conversation, Bank(), Script()
        self.now = datetime(2026, 3, 1, 23, 59, tzinfo=UTC)
        self.assistant = None
        self.deploy(pay_flow(), dispute_flow())

    def deploy(self, *flows, **settings):
        if self.assistant:
            self.assistant.close()
        self.flows = flows
        self.assistant = Assistant(
            flows, tools=self.bank, db=self.db, model=self.router, clock=self.tick, **settings
        )

    def tick(self):
        self.now += timedelta(microseconds=1)
        return self.now

    def wait(self, **duration):
        self.now += timedelta(**duration)

    def start(self, workflow="pay", **slots):
        return self.assistant.start(self.conversation, workflow, slots, user="ann")

    def send(self, text, *commands, **options):
        self.router.queue = [commands] if commands else []
        return self.assistant.send(self.conversation, text, user="ann", **options)

    def approve(self, turn, approve=True, role="supervisor", **options):
        request = turn.pending[0].id
        return self.assistant.decide(
            request, approve=approve, actor="lead", roles=[role], **options
        )

    @property
    def paid(self):
        return [(payment.bill, str(payment.amount)) for payment in self.bank.payments]
