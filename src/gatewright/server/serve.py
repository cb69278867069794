"""Run an app on uvicorn, for `gatewright serve`."""

import errno
import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from gatewright.errors import ConfigurationError

_GRACE_SECONDS = 30
_BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise ConfigurationError(
                f"Port {port} is in use. Stop what listens there, or choose another with --port."
            ) from error
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise ConfigurationError(
            f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port."
        ) from error
    # Connections inherit it. Without it, each response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server(uvicorn.Server):
    """Says when it is ready, and answers long polls before it waits for requests to end."""

    def __init__(self, app: FastAPI, *, on_ready: Callable[[], None], verbose: bool) -> None:
        config = uvicorn.Config(
            app,
            log_level="info" if verbose else "warning",
            access_log=verbose,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._app, self._on_ready = app, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.gatewright.long_polls.close()
        await super().shutdown(sockets)
