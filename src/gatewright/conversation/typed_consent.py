"""A typed yes or no, which answers only a card that its sender could have seen."""

from gatewright.conversation import decisions
from gatewright.conversation.recognisers import TypedConsent
from gatewright.conversation.shown import could_have_seen, was_just_shown
from gatewright.conversation.turn_context import TurnContext
from gatewright.language.builtin import TEXTS


def apply_consent(turn: TurnContext, consent: TypedConsent) -> None:
    run = consent.run
    assert run.pause is not None
    request = run.pause.request
    if not turn.reaches_user:
        turn.say(TEXTS["confirm.not_typed"])
    elif not (could_have_seen(turn, request) and consent.is_addressed):
        turn.say(TEXTS["confirm.not_yet"])
    elif consent.is_acknowledgement and not was_just_shown(turn, request):
        # After anything else has been said, "ok" may only mean that it was read.
        turn.say(TEXTS["confirm.say_yes"])
    else:
        turn.state.failures = 0
        decisions.decide(turn, run, consent.approve, actor=turn.user, how="typed")
