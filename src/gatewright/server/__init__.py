"""The HTTP API and the web console, as an ASGI app to serve or to mount."""

from gatewright.server.app import create_app
from gatewright.server.identity import Identity, mint_token

__all__ = ["Identity", "create_app", "mint_token"]
