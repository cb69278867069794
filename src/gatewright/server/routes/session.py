"""Who the caller is, and keeping their token in a cookie."""

from fastapi import APIRouter, Request, Response

from gatewright.server.identity import session_id
from gatewright.server.routes.parameters import Caller
from gatewright.server.schemas import Session

router = APIRouter(prefix="/session", tags=["Session"])


@router.get("")
async def get_session(caller: Caller) -> Session:
    """Who the server takes you for."""
    pages = {
        "chat": True,
        "graph": caller.sees_graphs,
        "inbox": caller.has_inbox,
        **dict.fromkeys(("runs", "conversations", "stats", "review"), caller.sees_all),
    }
    return Session(
        id=session_id(caller.who),
        user=caller.who.user,
        roles=list(caller.who.roles),
        pages=[page for page, is_allowed in pages.items() if is_allowed],
        can_sign_out=caller.state.tokens is not None,
    )


@router.post("")
async def open_session(caller: Caller, request: Request, response: Response) -> Session:
    """Keep the bearer token in a cookie that scripts cannot read, until it expires."""
    if tokens := caller.state.tokens:
        tokens.open_session(request, response)
    return await get_session(caller)


@router.delete("", status_code=204)
async def close_session(
    caller: Caller, request: Request, response: Response, everyone: bool = False
) -> None:
    """Remove your cookie, or `everyone`'s in this browser. A token stays valid until it expires."""
    if tokens := caller.state.tokens:
        tokens.close_session(request, response, caller.who, everyone=everyone)
