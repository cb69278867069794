"""The parameters that routes share."""

from typing import Annotated

from fastapi import Depends, Query, Request

from gatewright.conversation import validation as check
from gatewright.language.text import Wording
from gatewright.server.access import Access
from gatewright.server.middleware import ACCESS

MAX_PAGE = 200
PAGE = 50


async def _access(request: Request) -> Access:
    access: Access = request.scope[ACCESS]
    return access


Caller = Annotated[Access, Depends(_access)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE, description="The most items on a page.")]
After = Annotated[str | None, Query(description="The `next` of the page before.")]
AfterSeq = Annotated[int, Query(ge=0, description="The `seq` of the last one that you have.")]
Language = Annotated[str | None, Query(description="Such as en or zh.")]
Search = Annotated[
    str, Query(max_length=200, description="Words, or parts of words. All must fit.")
]


def wording_for(caller: Access, language: str | None) -> Wording:
    front = caller.state.front
    return Wording(check.language(language) or front.language or "en", front.texts)
