"""The customer's commands: `chat` and `send`."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from secrets import token_hex
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from gatewright.cli import options as o
from gatewright.cli.output import how_staff_answer, note, print_card, print_turn, say
from gatewright.errors import GatewrightError, ModelError, NotAllowed

if TYPE_CHECKING:
    from gatewright.conversation.assistant import Assistant
    from gatewright.types import Event

POLL_SECONDS = 1
Conversation = Annotated[
    str | None, Option("--conversation", "-c", help="Its id. Default: the user's last one.")
]
New = Annotated[bool, Option("--new", help="Start a new conversation.")]


def chat(
    conversation: Conversation = None,
    new: New = False,
    user: o.User = o.DEMO_USER,
    roles: o.Roles = None,
    language: o.Language = None,
    trace: Annotated[bool, Option("--trace", help="Show the nodes that each turn passes.")] = False,
    reset: o.Reset = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
    model: o.Model = None,
) -> None:
    """Talk to the assistant. A paused conversation is taken up where it stopped."""
    if reset:
        o.reset_demo(demo)
    with o.build_assistant(project, demo, db, model) as assistant:
        assistant.recover()
        id = conversation or _last_or_new(assistant, user, new)
        screen = _Screen(assistant, id, trace, o.place_flags(project, demo, db))
        screen.take_up(user)
        failed = False
        for line in _typed_lines(screen) if sys.stdin.isatty() else _piped_lines():
            if line.strip().casefold() in ("/quit", "/exit"):
                break
            if not line.strip():
                continue
            with screen.lock:
                try:
                    assistant.send(
                        id,
                        line,
                        user=user,
                        roles=roles or (),
                        language=language,
                        reply_to=screen.asked,
                    )
                except ModelError:
                    raise
                except GatewrightError as error:
                    note(f"Error: {error}")
                    failed = True
                screen.show_news()
    if failed and not sys.stdin.isatty():
        raise Exit(1)


def send(
    text: Annotated[str, Argument(help="The message.")],
    conversation: Conversation = None,
    new: New = False,
    user: o.User = o.DEMO_USER,
    roles: o.Roles = None,
    message_id: Annotated[str | None, Option(help="Repeating it returns the stored turn.")] = None,
    reply_to: Annotated[str | None, Option(help="The request that this answers.")] = None,
    language: o.Language = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
    model: o.Model = None,
) -> None:
    """Send one message and print the replies."""
    with o.build_assistant(project, demo, db, model) as assistant:
        turn = assistant.send(
            conversation or _last_or_new(assistant, user, new),
            text,
            user=user,
            roles=roles or (),
            message_id=message_id,
            reply_to=reply_to,
            language=language,
        )
    print_turn(turn, as_json=as_json, place=o.place_flags(project, demo, db))


class _Screen:
    """Shows a conversation's events in order, whichever process caused them."""

    def __init__(self, assistant: Assistant, id: str, trace: bool, place: Sequence[str]) -> None:
        self.assistant, self.id, self.trace, self.place = assistant, id, trace, place
        self.lock = threading.Lock()
        self.asked: str | None = None
        self._seen = 0

    def take_up(self, user: str) -> None:
        stored = o.front_end(self.assistant).records.conversation(self.id)
        if stored and stored.user != user:
            raise NotAllowed("This conversation belongs to another user. Name them with --user.")
        said = [line for line in self.assistant.messages(self.id) if line.role == "user"]
        if sys.stdin.isatty():
            note(f"Conversation {self.id}, as {user}. Ctrl-D leaves, and nothing is lost.")
        if said:
            self._seen = said[-1].seq
            say(f"> {said[-1].text}")
        elif sys.stdin.isatty():
            note('Say "hello" or "你好" to see what the assistant can do.')
        self.show_news()

    def show_news(self) -> None:
        for event in self.assistant.history(self.id, after=self._seen):
            self._seen = event.seq
            self._show(event)

    def _show(self, event: Event) -> None:
        from gatewright import events

        match events.data_of(event):
            case events.MessageSaid() as line if line.role != "user":
                self.asked = line.request
                if self.asked and self.assistant.request(self.asked).kind == "confirmation":
                    print_card(line.text, self.asked)
                else:
                    say(f"[staff] {line.text}" if line.role == "staff" else line.text)
            case events.RequestOpened() as opened if opened.role:
                if (request := self.assistant.request(opened.request)).status == "open":
                    note(how_staff_answer(request, self.place))
            case events.PathTaken() if self.trace:
                from gatewright.cli.audit import describe

                say(f"  [{describe(event)}]")


def _last_or_new(assistant: Assistant, user: str, new: bool) -> str:
    last = [] if new else assistant.conversations(user=user, limit=1)
    return last[0].id if last else f"chat-{token_hex(4)}"


def _piped_lines() -> Iterator[str]:
    for line in sys.stdin.buffer:
        text = line.decode("utf-8-sig", "replace").strip()
        if text:
            say(f"> {text}")
        yield text


def _typed_lines(screen: _Screen) -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.patch_stdout import patch_stdout

    done = threading.Event()

    def watch_for_staff() -> None:
        while not done.wait(POLL_SECONDS):
            with screen.lock, suppress(GatewrightError):
                screen.show_news()

    session: PromptSession[str] = PromptSession("> ")
    threading.Thread(target=watch_for_staff, daemon=True).start()
    try:
        while True:
            with patch_stdout(raw=True):
                line = session.prompt()
            yield line
    except (EOFError, KeyboardInterrupt):
        return
    finally:
        done.set()
