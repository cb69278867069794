"""The workflows themselves: their list, their graphs, the review page and how they are used."""

from datetime import timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, Response

from gatewright.conversation.frontend import Statistics, may_start
from gatewright.errors import InvalidInput, NotFound
from gatewright.graph.table import Effect, roles_of
from gatewright.review.diagrams.formats import Format, draw
from gatewright.review.page import page_policy, review_page
from gatewright.routing.prompt import describe_request
from gatewright.server.access import Access
from gatewright.server.routes.conversations import runs_of
from gatewright.server.routes.parameters import PAGE, After, Caller, Language, Limit, wording_for
from gatewright.server.schemas import Page, RunSummary, WorkflowSummary, page_from

MAX_DAYS = 36_500
_MEDIA = {"svg": "image/svg+xml", "png": "image/png", "json": "application/json"}

router = APIRouter(tags=["Workflows"])


@router.get("/workflows")
async def list_workflows(
    caller: Caller, language: Language = None, after: After = None, limit: Limit = PAGE
) -> Page[WorkflowSummary]:
    """Those that you may start or approve. Staff get all."""
    wording = wording_for(caller, language)
    roles = caller.who.roles
    offered = [
        WorkflowSummary(
            name=name,
            title=wording.render(table.title),
            slots=list(table.slots),
            writes=any(isinstance(node, Effect) for node in table.nodes.values()),
        )
        for name, table in caller.state.assistant.workflows.items()
        if caller.sees_all
        or (may_start(table, roles) and not table.proposes)
        or any(roles_of(node).intersection(caller.staff_roles) for node in table.nodes.values())
    ]
    return page_from(offered, after, limit, lambda workflow: workflow.name)


@router.get(
    "/graphs/{workflow}",
    response_class=Response,
    responses={200: {"content": {media: {} for media in (*_MEDIA.values(), "text/plain")}}},
)
async def get_graph(
    caller: Caller,
    workflow: str,
    format: Format = "svg",
    language: Language = None,
    conversation: Annotated[str | None, Query(description="Mark its run's path.")] = None,
    run: Annotated[str | None, Query(description="Default: the one that moved last.")] = None,
) -> Response:
    """A workflow's diagram. For staff, unless the server makes graphs public."""
    caller.require_graphs()
    state, tag = caller.state, wording_for(caller, language).language
    if (table := state.assistant.workflows.get(workflow)) is None:
        raise NotFound("There is no such workflow. GET /workflows lists them.")
    path = await state.read(_run, caller, workflow, conversation, run)
    taken, waits = (path.taken, path.waits) if path else ([], None)
    picture = await state.report(
        lambda: draw(table, format, language=tag, texts=state.front.texts, taken=taken, waits=waits)
    )
    return Response(picture, media_type=_MEDIA.get(format, "text/plain"))


@router.get("/review", response_class=Response, responses={200: {"content": {"text/html": {}}}})
async def get_review(caller: Caller, language: Literal["en", "zh"] = "en") -> Response:
    """The design review page, which shows source code. For staff."""
    caller.require_staff()
    state, tables = caller.state, caller.state.assistant.workflows

    def page() -> str:
        if language not in state.review_pages:
            state.review_pages[language] = review_page(
                tables,
                model_request=describe_request(
                    (t for t in tables.values() if not t.proposes),
                    instructions=state.front.instructions,
                ),
                language=language,
                texts=state.front.texts,
            )
        return state.review_pages[language]

    policy = f"{page_policy()}; frame-ancestors 'self'"
    return HTMLResponse(await state.report(page), headers={"Content-Security-Policy": policy})


@router.get("/stats")
async def get_stats(
    caller: Caller,
    days: Annotated[int | None, Query(ge=1, le=MAX_DAYS, description="Only the last.")] = None,
) -> Statistics:
    """Use per workflow, abstentions, refusals, and where users drop out. For staff."""
    caller.require_staff()
    state = caller.state
    since = state.front.clock() - timedelta(days=days) if days else None
    return await state.report(lambda: state.front.statistics(since))


def _run(
    caller: Access, workflow: str, conversation: str | None, id: str | None
) -> RunSummary | None:
    if conversation is None:
        if id is not None:
            raise InvalidInput("Name the run's conversation too.")
        return None
    for run in runs_of(caller, conversation):
        if run.workflow == workflow and id in (None, run.id):
            return run
    raise NotFound(f"This conversation has no such run of {workflow}.")
