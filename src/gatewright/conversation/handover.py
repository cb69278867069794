"""Call a person, and tell them what it is about. `live_handover.py` has their talk."""

from contextlib import suppress

from gatewright.conversation import prompts
from gatewright.conversation.run_host import execution_of
from gatewright.conversation.turn_context import TurnContext
from gatewright.graph.table import Approve, Confirm
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.consent import card_text, offer_at
from gatewright.runtime.exceptions import NodeFailed, Stale
from gatewright.runtime.run import Run
from gatewright.types import Choice


def hand_over(turn: TurnContext, role: str | None = None, workflow: str | None = None) -> None:
    role, state = role or turn.services.staff_role, turn.state
    state.failures = 0
    if not any(request.role == role for request in state.handovers):
        text = _summary(turn, workflow)
        state.handovers.append(
            turn.requests.open("handover", text, None, role=role, workflow=workflow)
        )
    turn.say(TEXTS["person.asked"])


def hand_over_run(turn: TurnContext, workflow: str, text: Text, payload: object) -> None:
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


def pass_on_answer(turn: TurnContext, role: str | None) -> None:
    """The user has answered a person who has left, so staff are called again."""
    turn.say(TEXTS["person.passed_on"])
    hand_over(turn, role)


def _summary(turn: TurnContext, workflow: str | None) -> Text:
    """Who asks, what they said last, and what they were doing."""
    lines: list[Text | str] = [TEXTS["person.staff"](user=turn.user)]
    lines += [text for who, text in turn.state.recent if who == "user"][-1:]
    if (table := turn.services.tables.get(workflow or "")) and table.slots:
        lines.append(TEXTS["person.staff_stopped"](title=table.title))
    for run in turn.state.runs:
        lines.append(TEXTS["person.staff_doing"](title=prompts.title_of(turn, run)))
        lines += filter(None, [_place_of(turn, run)])
    return Text.join(lines)


def _place_of(turn: TurnContext, run: Run) -> Text | str | None:
    if run.pause is None:
        return None
    request, table = run.pause.request, turn.services.tables.get(run.workflow)
    node = table.nodes.get(request.node or "") if table else None
    if isinstance(node, Confirm | Approve):
        with suppress(NodeFailed, Stale, TypeError, ValueError):
            execution = execution_of(turn, run)
            card = card_text(execution, node, offer_at(execution, node).payload)
            return Text.join([card, TEXTS[f"person.staff_{request.kind}"]])
    return request.text.partition("\n")[0]
