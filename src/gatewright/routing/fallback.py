"""Several routers, tried in order within one deadline."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from gatewright.routing.contract import ModelCall, Router, Routing, Situation
from gatewright.routing.embedded import EmbeddedRouter
from gatewright.routing.model_router import ModelRouter

log = logging.getLogger("gatewright.routing")


class Fallback:
    """The first router that is available answers. The first model's deadline is the turn's."""

    def __init__(self, routers: Sequence[Router]) -> None:
        self.routers: Sequence[Router] = [
            each
            for router in routers
            for each in (router.routers if isinstance(router, Fallback) else [router])
        ]

    def route(self, situation: Situation) -> Routing:
        models = [router for router in self.routers if isinstance(router, ModelRouter)]
        # A fallback that lacks its key should fail today, not in the middle of an outage.
        for model in models:
            model._connect()
        end = monotonic() + (models[0].deadline if models else 0)
        untried = len(models)
        calls: list[ModelCall] = []
        for place, router in enumerate(self.routers):
            if isinstance(router, ModelRouter):
                # An equal share of what is left, so that a hung model leaves time for the next.
                share = min((end - monotonic()) / untried, router.deadline)
                routing = router._route_within(situation, share)
                untried -= 1
            else:
                routing = router.route(situation)
            calls += routing.calls
            if not routing.unavailable:
                if place:
                    log.warning("Fell back to %s.", _name(router))
                fallback = _name(router) if place else routing.fallback
                return replace(routing, calls=calls, fallback=fallback)
        return Routing(calls=calls, unavailable=True)


def _name(router: Router) -> str:
    if isinstance(router, EmbeddedRouter):
        return "embedded"
    return str(getattr(router, "name", type(router).__name__))
