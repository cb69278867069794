"""Let a model pick an option that code could not match, a few times a turn at most."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from gatewright.conversation import router_input
from gatewright.conversation.summary import Summary
from gatewright.conversation.turn_context import TurnContext
from gatewright.events import ModelCalled
from gatewright.routing.contract import ModelCall, Router, Situation
from gatewright.routing.fallback import Fallback
from gatewright.routing.model_router import ModelRouter
from gatewright.routing.picking import OpenChoice
from gatewright.types import Option

log = logging.getLogger("gatewright")

MAX_PICKS = 5


@dataclass
class Picker:
    message: str
    summary: Summary
    calls: list[ModelCall] = field(default_factory=list)
    """The turn's so far. They say which model is up, and how much of its deadline is left."""
    situation: Situation | None = None
    """What the router was told, if one was asked."""
    _picks: int = 0

    def __call__(
        self, turn: TurnContext, question: str, words: str, options: Sequence[Option], several: bool
    ) -> list[str]:
        model = self._model(turn.services.router)
        if model is None or self._picks >= MAX_PICKS:
            return []
        self._picks += 1
        if turn.work.journal:
            # A write's outcome is saved, and its resource let go, before anything slow.
            turn.commit()
            turn.locks.release()
        choice = OpenChoice(question, words, options, several)
        seconds = model.deadline - sum(call.seconds for call in self.calls)
        try:
            self.situation = self.situation or self.summary.added_to(
                router_input.outline(turn, self.message)
            )
            keys, calls = model._pick_within(choice, self.situation, seconds)
        except Exception:
            # The turn may have written already, and the user can still pick from the list.
            log.exception("The model failed to pick an option")
            self._picks = MAX_PICKS
            return []
        self.calls += calls
        for call in calls:
            turn.record(ModelCalled(**asdict(call)))
        return keys

    def _model(self, router: Router) -> ModelRouter | None:
        """The first whose last call in this turn, if it had one, did not fail."""
        down = {call.model: bool(call.error) for call in self.calls}
        routers = router.routers if isinstance(router, Fallback) else [router]
        models = (each for each in routers if isinstance(each, ModelRouter))
        return next((model for model in models if not down.get(model.name)), None)
