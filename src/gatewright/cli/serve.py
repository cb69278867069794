"""Commands for the HTTP server: `serve` and `token`."""

from __future__ import annotations

import logging
import os
import secrets
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gatewright.cli import options as o
from gatewright.cli.output import say
from gatewright.errors import ConfigurationError

if TYPE_CHECKING:
    from gatewright.integrations.channels.channel import Channel

DEMO_SUPERVISOR = "lead"
DEMO_LINKS_LAST = timedelta(hours=12)
MAX_MINUTES = 366 * 24 * 60


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    webhook_url: Annotated[
        str | None,
        Option(
            envvar="GATEWRIGHT_WEBHOOK_URL",
            help="Where to post events, signed with GATEWRIGHT_WEBHOOK_SECRET.",
        ),
    ] = None,
    webhook_messages: Annotated[
        bool,
        Option(
            "--webhook-messages",
            envvar="GATEWRIGHT_WEBHOOK_MESSAGES",
            help="Also post message.sent, for replies that the user's own calls did not return.",
        ),
    ] = False,
    channels: Annotated[
        list[str] | None,
        Option("--channel", help="MODULE:NAME of a Slack or Feishu in the project. Repeatable."),
    ] = None,
    allow_origins: Annotated[
        list[str] | None,
        Option("--allow-origin", help="A site whose pages may call the API or embed the chat."),
    ] = None,
    rate_limit: Annotated[
        int, Option(min=0, help="Each user's calls a minute. 0 turns the limit off.")
    ] = 600,
    mcp_forms: Annotated[
        bool, Option("--mcp-forms", help="Trust MCP clients to put confirmations to the user.")
    ] = False,
    reset: o.Reset = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
    model: o.Model = None,
) -> None:
    """Serve the HTTP API and the web console. Tokens are signed with GATEWRIGHT_SECRET."""
    from gatewright.server import create_app, mint_token
    from gatewright.server.routes.signals import SIGNAL_ROLE
    from gatewright.server.serve import Server, address_of, listen

    secret = _secret(demo)
    # The port first: if a server has it, its data must not be reset under it.
    with listen(host, port) as listener:
        if reset:
            o.reset_demo(demo)
        assistant = o.build_assistant(project, demo, db, model)
        app = create_app(
            assistant,
            secret=secret,
            webhook_url=webhook_url,
            webhook_secret=os.environ.get("GATEWRIGHT_WEBHOOK_SECRET"),
            webhook_messages=webhook_messages,
            channels=[_channel(target, o.project_root(project, demo)) for target in channels or ()],
            allow_origins=allow_origins or (),
            rate_limit=rate_limit,
            public_graphs=demo,
            mcp_forms=mcp_forms,
        )
        address, staff = address_of(listener), [o.front_end(assistant).staff_role]

        def link(user: str, roles: list[str]) -> str:
            minted = mint_token(secret, user, roles=roles, lifetime=DEMO_LINKS_LAST)
            return f"{address}/#token={minted}"

        def announce() -> None:
            say(f"Serving at {address}, with its API described at /openapi.json. Ctrl-C stops.")
            if demo:
                say(f"\nCustomer:   {link(o.DEMO_USER, [])}")
                say(f"\nSupervisor: {link(DEMO_SUPERVISOR, [*staff, SIGNAL_ROLE])}")
            else:
                say(f"Sign in with a token from `gatewright token --user NAME --role {staff[0]}`.")

        verbose = logging.getLogger("gatewright").isEnabledFor(logging.DEBUG)
        with assistant, suppress(KeyboardInterrupt):
            Server(app, on_ready=announce, verbose=verbose).run([listener])


def token(
    user: Annotated[str, Option("--user", "-u", help="Who it is for.")],
    roles: o.Roles = None,
    minutes: Annotated[int, Option(min=1, max=MAX_MINUTES, help="How long it lasts.")] = 60,
    agent: Annotated[
        bool, Option("--agent", help="For their agent: it starts and fills, and can't say yes.")
    ] = False,
    demo: Annotated[bool, Option("--demo", help="Sign it for `serve --demo`.")] = False,
) -> None:
    """Print a token for the API and the console, signed with GATEWRIGHT_SECRET."""
    from gatewright.server import mint_token

    lifetime = timedelta(minutes=minutes)
    say(mint_token(_secret(demo), user, roles=roles or (), lifetime=lifetime, agent=agent))


def _channel(target: str, root: Path) -> Channel:
    from gatewright.integrations.channels.channel import Channel
    from gatewright.project import find

    module, colon, _ = target.partition(":")
    found = find(target, root) if colon and not module.endswith(".py") else None
    if not isinstance(found, Channel):
        raise ConfigurationError(
            f"--channel {target} names no channel. Give MODULE:NAME, such as team:slack for a "
            "team.py that sets slack = Slack(...)."
        )
    return found


def _secret(demo: bool) -> str:
    if secret := os.environ.get("GATEWRIGHT_SECRET"):
        return secret
    if not demo:
        raise ConfigurationError(
            "GATEWRIGHT_SECRET is not set. Set it to 32 characters or more, as "
            "`export GATEWRIGHT_SECRET=$(openssl rand -hex 32)` does, or try --demo."
        )
    return _kept_secret(o.demo_folder() / "secret")


def _kept_secret(path: Path) -> str:
    """Kept in a file, so that the demo's links outlive a restart."""
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_hex(32), "ascii")
    return path.read_text("ascii")
