"""The `mcp` command."""

import logging
import os
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gatewright.cli import options as o
from gatewright.errors import InvalidInput

if TYPE_CHECKING:
    from gatewright.conversation.assistant import Assistant

log = logging.getLogger("gatewright")
RECOVERY_SECONDS = 5


def mcp(
    user: Annotated[
        str | None, Option("--user", "-u", help="Whom the agent acts for. The demo has its own.")
    ] = None,
    roles: o.Roles = None,
    conversation: Annotated[
        str | None, Option("--conversation", "-c", help="Default: the user's last over MCP.")
    ] = None,
    console_url: Annotated[
        str | None, Option(help="Where `serve` runs on the same database. The user confirms there.")
    ] = None,
    forms: Annotated[
        bool, Option("--forms", help="Trust the client to put confirmations to the user.")
    ] = False,
    language: o.Language = None,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Serve the workflows as MCP tools, over stdin and stdout."""
    import asyncio
    import sys
    from contextlib import redirect_stdout

    from gatewright.conversation import validation as check
    from gatewright.integrations.mcp import McpTools, Peer
    from gatewright.project import target_of

    if user is None and not demo:
        raise InvalidInput("Say whom the agent acts for, with --user.")
    if console_url is not None and not console_url.lower().startswith(("http://", "https://")):
        raise InvalidInput("Give --console-url whole, such as http://127.0.0.1:8000.")
    peer = Peer(
        check.name("user", o.DEMO_USER if user is None else user),
        tuple(check.roles(roles)),
        None if conversation is None else check.name("conversation", conversation),
        check.language(language),
        console_url,
        forms,
    )
    if not demo:
        # The client picks the working folder, where the project would make a second set of files.
        target_of(project := project.resolve())
        os.chdir(project)
    if console_url is None and not forms:
        log.warning("Without --console-url or --forms, only `gatewright approve` answers a card.")
    # What a project prints as it is imported would be taken for the protocol.
    with redirect_stdout(sys.stderr):
        assistant = o.build_assistant(project, demo, db)
    stop = threading.Event()
    recovery = threading.Thread(target=_recover, args=(assistant, stop))
    with assistant, suppress(KeyboardInterrupt):
        recovery.start()
        try:
            asyncio.run(McpTools(assistant, lambda _: peer).serve_stdio())
        finally:
            stop.set()
            recovery.join()


def _recover(assistant: "Assistant", stop: threading.Event) -> None:
    while not stop.wait(RECOVERY_SECONDS):
        try:
            assistant.recover()
        except Exception:
            log.exception("Recovery failed, and will be tried again")
