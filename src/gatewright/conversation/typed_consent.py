"""A typed yes or no, which answers only a card that its sender could have seen."""

from gatewright.conversation import decisions
from gatewright.conversation.recognisers import Incoming, TypedConsent
from gatewright.conversation.shown import could_have_seen
from gatewright.conversation.turn_context import TurnContext
from gatewright.language.builtin import TEXTS


def apply_consent(turn: TurnContext, message: Incoming, consent: TypedConsent) -> None:
    run = turn.state.front_run
    assert run is not None and run.pause is not None
    request = run.pause.request
    if could_have_seen(turn, request) and message.may_answer(request):
        turn.state.failures = 0
        decisions.decide(turn, run, consent.approve, actor=turn.user, how="typed")
    else:
        turn.say(TEXTS["confirm.not_yet"])
