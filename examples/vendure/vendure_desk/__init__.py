"""The order desk on Vendure: the workflows that its shop supports, and a cancellation."""

import os
from typing import Any

from gatewright import Assistant
from nodes.summary import summarise
from vendure_desk import cancellation
from vendure_desk.api import AdminApi
from vendure_desk.shop import VendureShop
from workflows import TEXTS, WORKFLOWS
from workflows.examples import examples
from workflows.needs import supported


def assistant(**settings: Any) -> Assistant:
    api = AdminApi(
        os.environ.get("VENDURE_URL", "http://127.0.0.1:3000"),
        os.environ.get("VENDURE_USER", "superadmin"),
        os.environ.get("VENDURE_PASSWORD", "superadmin"),
    )
    defaults: dict[str, Any] = {
        "tools": VendureShop(api),
        "out_of_scope": examples("out_of_scope"),
        "texts": TEXTS,
        "summary": summarise,
    }
    settings = defaults | settings
    return Assistant([cancellation.flow, *supported(WORKFLOWS, settings["tools"])], **settings)
