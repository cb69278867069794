"""From what `--model` says to a router."""

import os
import re
import unicodedata
from collections.abc import Sequence

from gatewright.errors import ConfigurationError
from gatewright.language.text import Catalogue
from gatewright.routing.anthropic_router import AnthropicRouter
from gatewright.routing.contract import Router
from gatewright.routing.embedded import EmbeddedRouter
from gatewright.routing.fallback import Fallback
from gatewright.routing.openai_router import OpenAIRouter

_FORMS = "anthropic:MODEL, openai:MODEL or embedded, with commas between fallbacks"


def make_router(
    model: str | Router | Sequence[str | Router] | None,
    *,
    out_of_scope: Sequence[str] = (),
    texts: Catalogue | None = None,
) -> Router:
    """The router for `anthropic:MODEL`, `openai:MODEL` or `embedded`. Several are tried in order.

    None reads GATEWRIGHT_MODEL. Without that it is Anthropic's small model if ANTHROPIC_API_KEY
    is set, and else `embedded`, which also learns from the `out_of_scope` messages and `texts`.
    """
    if model is None:
        keyed = os.environ.get("ANTHROPIC_API_KEY", "").strip()
        default = "anthropic" if keyed else "embedded"
        model = os.environ.get("GATEWRIGHT_MODEL", "").strip() or default
    routers: list[Router] = []
    for entry in model if isinstance(model, Sequence) and not isinstance(model, str) else [model]:
        if isinstance(entry, str):
            specs = map(str.strip, unicodedata.normalize("NFKC", entry).split(","))
            routers += [_from_spec(spec, out_of_scope, texts) for spec in specs if spec]
        elif callable(getattr(entry, "route", None)) and not isinstance(entry, type):
            routers.append(entry)
        else:
            raise ConfigurationError(
                f"A model is {_FORMS}, or an object with a route method, not a "
                f"{type(entry).__name__}. Wrap an SDK's client: AnthropicRouter(client=...)."
            )
    if not routers:
        raise ConfigurationError(f"No model is named. Give {_FORMS}.")
    return routers[0] if len(routers) == 1 else Fallback(routers)


def _from_spec(spec: str, out_of_scope: Sequence[str], texts: Catalogue | None) -> Router:
    provider, colon, name = map(str.strip, spec.partition(":"))
    match provider.casefold(), bool(colon):
        case "embedded", False:
            return EmbeddedRouter(out_of_scope, texts)
        case "anthropic", False:
            return AnthropicRouter()
        case "openai", False:
            return OpenAIRouter()
        case "anthropic", True if name:
            return AnthropicRouter(name)
        case "openai", True if name:
            return OpenAIRouter(name)
    if re.match(r"sk-", spec):
        raise ConfigurationError(f"The model looks like an API key. Give {_FORMS}.")
    guess = {"claude": "anthropic", "gpt": "openai"}.get(spec.partition("-")[0].casefold())
    repair = f"Write {guess}:{spec}" if guess else f"Give {_FORMS}"
    raise ConfigurationError(f"{spec!r} names no router. {repair}.")
