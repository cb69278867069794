"""A card as an `interrupt()`, whose resume answers that card and no other.

LangGraph has no public way to ask what a resume was for, so this file alone uses private names.
"""

import logging
import time
from collections.abc import Callable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph._internal._constants import (
    CONFIG_KEY_CHECKPOINTER,
    CONFIG_KEY_DURABILITY,
    CONFIG_KEY_RESUME_MAP,
    CONFIG_KEY_SCRATCHPAD,
    NULL_TASK_ID,
    RESUME,
)
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.config import get_config
from langgraph.func import task
from langgraph.types import _interrupt_id, interrupt

from gatewright.conversation.assistant import Assistant
from gatewright.integrations.agent_tools import without_reply_yes
from gatewright.types import Request

log = logging.getLogger("gatewright")
_DECISIONS = ("approve", "reject")
_HOW_TO_RESUME = 'Resume with {"decisions": [{"type": "approve"}]}, or with "reject".'
_SAVE_SECONDS = 10


def ask(assistant: Assistant, find: Callable[[], Request | None]) -> tuple[str, bool] | None:
    """Interrupt with the card that `find` gives. Returns its id and the answer, or None if no card.

    LangGraph runs the node again on a resume, and hands the value to whichever `interrupt` comes
    first, even one that nobody has seen. So the card's id is kept as a task's result, which
    `update_state` cannot write, and a value that was there before the card is passed over.
    """
    is_new = False

    @task
    def gatewright_card() -> dict[str, str | None]:
        nonlocal is_new
        is_new, card = True, find()
        if card:
            _forget_earlier_resume()
        return {"request": card.id if card else None}

    @task
    def gatewright_resume(is_addressed: bool, is_decision: bool) -> dict[str, bool]:
        if not is_decision:
            log.warning("A resume held no decision, so its card is asked again. %s", _HOW_TO_RESUME)
        return {"is_answer": is_addressed and is_decision and not is_new}

    if (id := gatewright_card().result()["request"]) is None:
        return None
    value = _value_for(assistant.request(id))
    # Raising on a bad value would not do: the checkpoint keeps it, and would raise on each resume.
    while True:
        decision = _decision_in(interrupt(value))
        resume = gatewright_resume(_is_addressed_here(), decision is not None).result()
        if resume["is_answer"] and decision:
            return id, decision == "approve"


def drop_resume() -> None:
    """For a call that is refused. Its resume would be delivered again, as the next caller's."""
    if scratchpad := get_config().get("configurable", {}).get(CONFIG_KEY_SCRATCHPAD):
        _forget_earlier_resume()
        # LangGraph may save only as it exits, and would then bring it back.
        scratchpad.get_null_resume(True)


def _is_addressed_here() -> bool:
    """Whether the newest resume names no interrupt, or the one that took it.

    LangGraph lets the id of a task's first interrupt resume each later one too.
    """
    own = get_config()["configurable"]
    newest = _interrupt_id(own["checkpoint_ns"], len(own[CONFIG_KEY_SCRATCHPAD].resume) - 1)
    return not (ids := own.get(CONFIG_KEY_RESUME_MAP)) or newest in ids


def _forget_earlier_resume() -> None:
    """LangGraph keeps a resume that names no interrupt, and `invoke(None)` would deliver it again.

    It would then answer the new card, though it was given for something else.
    """
    own = get_config()["configurable"]
    if own[CONFIG_KEY_SCRATCHPAD].get_null_resume(False) is None:
        return
    saver: BaseCheckpointSaver[Any] = own[CONFIG_KEY_CHECKPOINTER]
    root = {"checkpoint_ns": "", "checkpoint_id": own["checkpoint_map"][""]}
    config: RunnableConfig = {"configurable": {"thread_id": own["thread_id"], **root}}
    # LangGraph saves it in the background, and a late save would undo ours.
    deadline = time.monotonic() + (0 if own.get(CONFIG_KEY_DURABILITY) == "exit" else _SAVE_SECONDS)
    while time.monotonic() < deadline and not _holds_a_resume(saver, config):
        time.sleep(0.02)
    saver.put_writes(config, [(RESUME, None)], NULL_TASK_ID)


def _holds_a_resume(saver: BaseCheckpointSaver[Any], config: RunnableConfig) -> bool:
    saved = saver.get_tuple(config)
    return any(
        (writer, channel) == (NULL_TASK_ID, RESUME) and value is not None
        for writer, channel, value in (saved.pending_writes if saved else None) or ()
    )


def _value_for(card: Request) -> dict[str, Any]:
    """In the format of LangChain's human-in-the-loop middleware."""
    arguments = {"request": card.id, "payload": card.payload}
    text = without_reply_yes(card.text)
    return {
        "action_requests": [{"name": card.workflow, "args": arguments, "description": text}],
        "review_configs": [{"action_name": card.workflow, "allowed_decisions": [*_DECISIONS]}],
    }


def _decision_in(resume: object) -> str | None:
    match resume:
        case {"decisions": [{"type": str(decision)}]} if decision in _DECISIONS:
            return decision
    return None
