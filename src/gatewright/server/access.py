"""What one caller may see. The assistant itself rules on what they may do.

A user sees their own conversations. Someone with the assistant's staff role sees everything.
Someone with another role sees that role's requests, and a transcript while one of them is open.
An agent sees its user's own conversations, whatever its roles.
"""

from gatewright.conversation import validation as check
from gatewright.errors import NotAllowed, NotFound
from gatewright.server.app_state import AppState
from gatewright.server.identity import Identity
from gatewright.store.records import Conversation
from gatewright.types import STAFF_KINDS, Request, RequestKind, Turn, kinds_for

# By what is allowed, so that a new route is closed to agents.
_FOR_AGENTS = {"start_run", "fill_slots", "list_messages", "list_workflows", "get_session"}


class Access:
    """Methods that query the store block, and belong in `state.read`."""

    def __init__(self, state: AppState, who: Identity) -> None:
        self.state, self.who = state, who
        self.staff_roles = () if who.agent else who.roles
        self.sees_all = state.front.staff_role in self.staff_roles
        self.has_inbox = not state.staff_roles.isdisjoint(self.staff_roles)
        self.sees_graphs = self.sees_all or state.public_graphs

    def require_route(self, name: str) -> None:
        if self.who.agent and name not in _FOR_AGENTS:
            raise NotAllowed(
                "An agent's token only starts workflows and fills slots. The person does the rest."
            )

    def require_staff(self) -> None:
        if not self.sees_all:
            raise NotAllowed(f"This needs the role {self.state.front.staff_role}.")

    def require_graphs(self) -> None:
        if not self.sees_graphs:
            self.require_staff()

    def find(self, id: str) -> Conversation | None:
        """The conversation, if it has begun and they may read its transcript."""
        store = self.state.front.records
        stored = store.conversation(check.name("conversation", id))
        if stored is None or self.sees_whole(stored.user):
            return stored
        if self.staff_roles and store.requests(conversation=id, roles=self.staff_roles, limit=1):
            return stored
        raise NotAllowed("This conversation belongs to another user.")

    def conversation(self, id: str) -> Conversation:
        if (stored := self.find(id)) is None:
            raise NotFound(f"There is no conversation {id}.")
        return stored

    def sees_whole(self, owner: str) -> bool:
        return self.sees_all or owner == self.who.user

    def request(self, id: str) -> Request:
        request = self.state.front.records.request(check.name("request id", id))
        if request is None:
            raise NotFound(f"There is no request {id}.")
        if not self.sees_whole(request.user) and not self.is_theirs(request):
            raise NotAllowed("This request is for another user, or for a role that you lack.")
        return self._without_staff_notes(request)

    def requests(
        self,
        kind: RequestKind | None,
        status: str | None,
        conversation: str | None,
        limit: int,
        after: str | None,
    ) -> list[Request]:
        kinds, roles, user = kinds_for(kind), self.who.roles, None
        by_role = kind is None or kind in STAFF_KINDS
        if conversation is not None:
            if (stored := self.find(conversation)) is None:
                return []
            by_role, user = not self.sees_whole(stored.user), stored.user
        elif not by_role:
            user = self.who.user
        found = self.state.front.records.requests(
            kinds=None if conversation and kind is None else kinds,
            status=status,
            roles=roles if by_role else None,
            conversation=conversation,
            user=user,
            limit=limit,
            after=None if after is None else check.name("cursor", after),
        )
        return [self._without_staff_notes(request) for request in found]

    def share_of(self, turn: Turn, request: Request) -> Turn:
        """Their part of the turn that their decision caused. The rest is said to the user."""
        if self.sees_whole(request.user):
            return self.own(turn)
        return Turn(
            conversation=turn.conversation,
            writes=[
                write.model_copy(update={"payload": None, "result": None})
                for write in turn.writes
                if write.workflow == request.workflow
            ],
            pending=[other for other in turn.pending if self.is_theirs(other)],
        )

    def own(self, turn: Turn) -> Turn:
        """A turn of their own conversation."""
        pending = [self._without_staff_notes(request) for request in turn.pending]
        return turn.model_copy(update={"pending": pending})

    def is_theirs(self, request: Request) -> bool:
        return any(role in self.staff_roles for role in request.roles)

    def _without_staff_notes(self, request: Request) -> Request:
        """A user is told why an approval was rejected, but not by whom, nor what staff noted."""
        if self.sees_all or self.is_theirs(request) or request.closed_by == self.who.user:
            return request
        reason = request.reason if request.status in ("rejected", "amended") else None
        votes = [vote.model_copy(update={"actor": ""}) for vote in request.votes]
        hidden = {"closed_by": None, "reason": reason, "votes": votes, "barred": []}
        taken_by = request.taken_by and "staff"
        return request.model_copy(update={**hidden, "taken_by": taken_by})
