"""What the assistant says of its own accord: menus, the request in front, and reminders."""

from typing import Literal

from gatewright.conversation.shown import card_behind_a_menu, mark_shown
from gatewright.conversation.state import Prompt
from gatewright.conversation.turn_context import TurnContext
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.questions import QUESTION_LIFE
from gatewright.runtime.run import Run
from gatewright.runtime.signals import where_it_stands
from gatewright.runtime.waits import ForResume, ForRetry
from gatewright.types import Choice, RequestStatus

MAX_SAID = 500


def title_of(turn: TurnContext, run: Run) -> Text | str:
    table = turn.services.tables.get(run.workflow)
    return table.title if table else run.title


def ask(
    turn: TurnContext,
    about: Literal["menu", "change", "person", "stop", "second"],
    text: Text,
    choices: list[Choice],
    said: str = "",
) -> None:
    close(turn, "void")
    words = turn.wording.render(text)
    request = turn.requests.open("question", words, QUESTION_LIFE, options=choices)
    turn.state.prompt = Prompt(request=request, about=about, said=said[:MAX_SAID])


def close(turn: TurnContext, status: RequestStatus) -> None:
    if turn.state.prompt:
        turn.requests.close(turn.state.prompt.request, status)
        turn.state.prompt = None


def offer_to_stop(turn: TurnContext) -> None:
    """Ask whether to go on, so that any no, "stop" or "cancel" in reply drops the run."""
    if (run := turn.state.front_run) and run.dialogue.stop == "to_offer":
        run.dialogue.stop = "offered"
        ask(turn, "stop", TEXTS["stop.offer"](title=title_of(turn, run)), [])


def drop_needless_offer(turn: TurnContext) -> None:
    """An earlier offer of a person lapses when the last run finishes without one."""
    prompt, ended = turn.state.prompt, turn.result.ended
    is_open = prompt and prompt.about == "person" and not turn.requests.is_new(prompt.request)
    if is_open and ended and ended[-1].outcome == "finished" and not turn.state.runs:
        close(turn, "void")


def has_news(turn: TurnContext) -> bool:
    """Whether there is more to say than the assistant's own question, which was said last."""
    prompt, shown = turn.state.prompt, turn.state.shown
    return bool(turn.result.replies) or not (
        prompt and shown and shown.request == prompt.request.id
    )


def show_front(turn: TurnContext) -> None:
    """End the turn on the request in front. A typed yes can answer only what is named here."""
    state, front = turn.state, turn.state.front
    if front is None:
        state.shown = None
        return
    if state.floor:
        # What is typed goes to the person, so only a button or a form answers this.
        state.shown = None
        if turn.requests.is_new(front):
            turn.say(front.text, request=front.id)
        return
    stayed = state.shown and state.shown.request == front.id and not state.shown.behind_a_menu
    if (behind := card_behind_a_menu(turn)) and behind.pause:
        mark_shown(turn, behind.pause.request, behind_a_menu=True)
        still_open = TEXTS["confirm.still_open"](title=title_of(turn, behind))
        turn.say(Text.join([front.text, still_open]), request=front.id)
        return
    if not (stayed or turn.requests.is_new(front) or state.prompt) and (run := state.front_run):
        turn.say(TEXTS["back_to"](title=title_of(turn, run)))
    mark_shown(turn, front)
    turn.say(front.text, request=front.id)


def say_where_things_stand(turn: TurnContext) -> None:
    if turn.state.handovers:
        turn.say(TEXTS["person.waiting"])
    elif not turn.state.runs:
        turn.say(TEXTS["nothing_waiting"])
    for run in turn.state.runs:
        remind(turn, run)


def remind(turn: TurnContext, run: Run) -> None:
    title = title_of(turn, run)
    if attempt := run.in_doubt:
        turn.say(TEXTS["write.unknown" if run.pause else "write.retrying"](action=attempt.action))
    elif run.awaited:
        turn.say(where_it_stands(title, run, turn.services.tables.get(run.workflow), turn.wording))
    elif isinstance(run.waits_for, ForResume):
        turn.say(TEXTS["suspended"](title=title))
    elif isinstance(run.waits_for, ForRetry):
        turn.say(TEXTS["retry.later"](title=title))
    elif run.status == "queued":
        turn.say(TEXTS["queued"](title=title))
    elif run.pause and run.pause.request.kind == "approval":
        turn.say(TEXTS["approval.waiting"](title=title))
    elif run.pause and run.pause.request.kind == "confirmation":
        turn.say(TEXTS["confirm.not_yet"])
