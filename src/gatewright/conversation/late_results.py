"""What a write returned after its deadline, or in a turn that could not be saved.

It goes to the log, the audit trail and staff. It never moves a run: that is for a resend, or for
the person who resolves the write.
"""

import json
import logging
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from pydantic_core import to_jsonable_python

from gatewright.conversation.services import Services, locked
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Busy, StoreError
from gatewright.events import WriteAnsweredLate, WriteFinished, of_kind
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, Wording
from gatewright.types import Context, Refusal, Request

log = logging.getLogger("gatewright")

PAUSES = (0, 0.5, 2, 5, 15, 60, 300, 900, 3600)
"""Seconds before each try at saving one."""
SHOWN_LENGTH = 500


def keep(services: Services, conversation: str, context: Context[Any], result: object) -> None:
    """Save it from another thread, since this one may hold the conversation."""
    refused = isinstance(result, Refusal)
    outcome = "a refusal" if refused else "success"
    log.error("The write %s answered with %s, too late for its turn", context.key, outcome)
    if isinstance(result, Refusal):
        if context.resent:
            # It says nothing of the first send.
            return
        result = result.code
    late = WriteAnsweredLate(context.key, "refused" if refused else "done", _plain(result))
    services.in_background(lambda: _save_in_the_end(services, conversation, late))


def keep_when_it_comes(
    services: Services, conversation: str, context: Context[Any], answer: Future[Any]
) -> None:
    def arrived(_: Future[Any]) -> None:
        if error := answer.exception():
            log.error("The write %s failed after its deadline", context.key, exc_info=error)
        else:
            keep(services, conversation, context, answer.result())

    answer.add_done_callback(arrived)


def show_to_staff(turn: TurnContext) -> None:
    """Add each late result to its unknown outcome, or call a person if it was settled otherwise."""
    work = turn.work
    if not turn.state.late_results:
        return
    journal = {entry.key: entry for entry in turn.services.store.journal(work.conversation.id)}
    journal.update(work.journal)
    for late in [one for one in turn.state.late_results if journal[one.key].status != "running"]:
        turn.state.late_results.remove(late)
        entry, shown = journal[late.key], json.dumps(late.result, ensure_ascii=False)
        text = TEXTS["write.late_done" if late.status == "done" else "write.late_refused"]
        line, wording = text(key=late.key, result=shown[:SHOWN_LENGTH]), turn.wording
        pauses = (run.pause for run in turn.state.runs if run.pause)
        if pause := next((one for one in pauses if one.subject == late.key), None):
            pause.request = _with_line(pause.request, line, wording)
            turn.requests.reword(pause.request)
        elif (entry.status == "done") != (late.status == "done"):
            words, role = Text.join([line, TEXTS["write.late_differs"]]), turn.services.staff_role
            about = {"workflow": entry.workflow, "payload": late.to_json()}
            turn.state.handovers.append(
                turn.requests.open("handover", words, None, role=role, **about)
            )


def _with_line(request: Request, line: Text, wording: Wording) -> Request:
    translations = {
        language: f"{text}\n{replace(wording, language=language).render(line)}"
        for language, text in request.translations.items()
    }
    text = f"{request.text}\n{wording.render(line)}"
    return request.model_copy(update={"text": text, "translations": translations})


def _save_in_the_end(services: Services, conversation: str, late: WriteAnsweredLate) -> None:
    for pause in PAUSES:
        is_closing = services.closing.wait(pause)
        try:
            _save(services, conversation, late)
        except (Busy, StoreError):
            if is_closing:
                break
        else:
            return
    log.error("The late answer to the write %s could not be saved", late.key)


def _save(services: Services, conversation: str, late: WriteAnsweredLate) -> None:
    store = services.store
    with locked(services, conversation):
        if (stored := store.conversation(conversation)) is None:
            return
        # A commit that reported a failure may have been saved all the same.
        finished = of_kind(WriteFinished, store.events(conversation, kinds=[WriteFinished.KIND]))
        if WriteFinished(late.key, late.status, late.result) in finished:
            return
        turn = TurnContext(services, stored)
        turn.record(late)
        turn.state.late_results.append(late)
        show_to_staff(turn)
        turn.work.save()


def _plain(result: object) -> Any:
    try:
        return to_jsonable_python(result, inf_nan_mode="strings", serialize_unknown=True)
    except ValueError:
        return f"<{type(result).__name__}>"
