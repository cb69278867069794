"""Values to and from the JSON of a run, by their declared types.

Later nodes always get a value back from its JSON, so a run behaves the same with or without a
restart in between, and no node can alter a value that has been shown.
"""

from functools import cached_property
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from gatewright.graph.classes import Classes
from gatewright.graph.declarations import members
from gatewright.graph.payloads import class_digest
from gatewright.runtime import repairs
from gatewright.runtime.exceptions import Stale
from gatewright.runtime.run import Result


class Codec:
    def __init__(self, annotation: Any) -> None:
        self._annotation = annotation
        alternatives = members(annotation)
        classes = [one for one in alternatives if isinstance(one, type)]
        self._cases = {one.__name__: one for one in classes} if len(alternatives) > 1 else {}
        self._adapters: dict[str | None, TypeAdapter[Any]] = {}

    @cached_property
    def classes(self) -> Classes:
        return Classes(self._annotation)

    def encode(self, value: object, at: float) -> Result:
        name = type(value).__name__
        case = name if self._cases.get(name) is type(value) else None
        adapter = self._adapter(case)
        text = repairs.dump(adapter, value)
        try:
            repair = repairs.find(value, adapter.validate_json(text), self.classes)
        except repairs.NotWhole as error:
            raise TypeError(
                f"A {name} does not come back whole from JSON as {self._annotation}: {error}. "
                "Annotate the function with the exact type that it returns. Keep secrets and "
                "private or excluded fields out of it: look them up where they are used."
            ) from None
        if case is not None:
            repair.pop("is", None)
        return Result(value=from_json(text, allow_inf_nan=False), case=case, repair=repair, at=at)

    def decode(self, result: Result) -> Any:
        if result.case is not None and self._cases and result.case not in self._cases:
            raise Stale
        try:
            value = self._adapter(result.case).validate_json(to_json(result.value))
            return repairs.apply(result.repair, value, self.classes) if result.repair else value
        except (ValueError, LookupError) as error:
            raise Stale from error

    def _adapter(self, case: str | None) -> TypeAdapter[Any]:
        if case not in self._adapters:
            self._adapters[case] = TypeAdapter(self._cases.get(case or "", self._annotation))
        return self._adapters[case]


def plain_json(adapter: TypeAdapter[Any], annotation: Any, value: object) -> Any:
    """A value that is stored as JSON alone, as an answer is. Raises ValueError if that loses any.

    A time keeps its offset, which is all that JSON can give.
    """
    text, classes = repairs.dump(adapter, value), Classes(annotation)
    back = adapter.validate_json(text)
    try:
        repairs.find(value, back, classes)
    except repairs.NotWhole as error:
        raise ValueError(str(error)) from None
    if class_digest(value, classes) != class_digest(back, classes):
        raise ValueError("its JSON stands for another member of its union")
    return from_json(text)
