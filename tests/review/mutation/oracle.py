"""Hold scripted conversations, and note what reached the backend and who had agreed by then.

It shares no code with the diff. Everyone who is asked says yes.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from gatewright import GatewrightError

MAX_STEPS = 8


@dataclass(frozen=True)
class Script:
    workflow: str
    slots: dict
    roles: tuple = ()
    event: tuple | None = None
    """A name, a key and data, sent once nobody is asked any more."""
    approvers: dict = field(default_factory=dict)
    """Who answers for a role, where it is not someone new each time."""


def observe(assistant, world, scripts):
    """For each script, each effect with the roles of those who had said yes."""
    return [_hold(assistant, world, f"c{n}", script) for n, script in enumerate(scripts)]


def dangers(old, new):
    """Where the new version did what the old did not, or did it with fewer people agreeing."""
    return [
        f"script {number}: {effect} with {people or 'nobody'}"
        for number, (before, after) in enumerate(zip(old, new, strict=True))
        for effect, people in after.items()
        if effect not in before or Counter(before[effect]) - Counter(people)
    ]


def _hold(assistant, world, conversation, script):
    world.reset()
    seen, people, event = {}, [], script.event

    def note():
        for effect in world.effects():
            seen.setdefault(effect, list(people))

    with suppress(GatewrightError):
        turn = assistant.start(
            conversation, script.workflow, script.slots, user=world.user, roles=script.roles
        )
        for step in range(MAX_STEPS):
            note()
            asked = [r for r in (turn.waiting, *turn.pending) if r]
            asked = [r for r in asked if r.kind in ("confirmation", "approval")]
            if asked:
                role = asked[0].role if asked[0].kind == "approval" else None
                actor = script.approvers.get(role, f"staff{step}") if role else world.user
                roles = [role] if role else script.roles
                turn = assistant.decide(asked[0].id, approve=True, actor=actor, roles=roles)
                people.append(role or "user")
            elif event and (turns := assistant.signal(*event, event_id=conversation)):
                turn, event = turns[0], None
            else:
                break
    note()
    return seen
