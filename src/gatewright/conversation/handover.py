"""Pass a conversation to a person, and their answer to the user."""

from gatewright.conversation import prompts
from gatewright.conversation.turn_context import TurnContext
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.types import Choice, Request


def hand_over(turn: TurnContext, role: str | None = None, workflow: str | None = None) -> None:
    role, state = role or turn.services.staff_role, turn.state
    state.failures = 0
    if not any(request.role == role for request in state.handovers):
        said = next((text for who, text in reversed(state.recent) if who == "user"), "")
        text = Text.join([TEXTS["person.staff"](user=turn.user), said])
        words = turn.wording.render(text).strip()
        state.handovers.append(
            turn.requests.open("handover", words, None, role=role, workflow=workflow)
        )
    turn.say(TEXTS["person.asked"])


def hand_over_run(turn: TurnContext, workflow: str, text: str, payload: object) -> None:
    """A request of its own, since a handover that is open already says nothing of this run."""
    role = turn.services.staff_role
    turn.state.handovers.append(
        turn.requests.open("handover", text, None, role=role, workflow=workflow, payload=payload)
    )
    turn.say(TEXTS["person.asked"])


def offer_a_person(turn: TurnContext) -> None:
    if not turn.state.handovers:
        render = turn.wording.render
        choices = [Choice(key=key, label=render(TEXTS[key])) for key in ("yes", "no")]
        prompts.ask(turn, "person", TEXTS["person.offer"], choices)


def answer(turn: TurnContext, request: Request, text: str, *, actor: str) -> None:
    state = turn.state
    state.handovers = [other for other in state.handovers if other.id != request.id]
    turn.requests.close(request, "answered", by=actor)
    turn.say(text, role="staff")
