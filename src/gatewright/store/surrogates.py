"""Half of a surrogate pair, as a cut-off emoji leaves, cannot be sent as UTF-8."""

import json
import re
from typing import TypeVar

from pydantic import BaseModel
from pydantic_core import PydanticSerializationError

M = TypeVar("M", bound=BaseModel)

_SURROGATE = re.compile("[\ud800-\udfff]")


def encodable(model: M) -> M:
    """For showing: the same record, with U+FFFD for each half pair anywhere in it."""
    try:
        model.model_dump_json()
    except PydanticSerializationError:
        text = json.dumps(model.model_dump(), ensure_ascii=False, default=str)
        return model.model_validate(json.loads(_SURROGATE.sub("\ufffd", text)))
    return model
