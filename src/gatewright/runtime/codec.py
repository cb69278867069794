"""Values to and from the JSON of a run, by their declared types.

Later nodes always get a value back from its JSON, so a run behaves the same with or without a
restart in between, and no node can alter a value that has been shown.
"""

from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from gatewright.graph.declarations import members
from gatewright.graph.payloads import canonical
from gatewright.runtime.exceptions import Stale
from gatewright.runtime.run import Result


class Codec:
    def __init__(self, annotation: Any) -> None:
        self._annotation = annotation
        alternatives = members(annotation)
        classes = [one for one in alternatives if isinstance(one, type)]
        self._cases = {one.__name__: one for one in classes} if len(alternatives) > 1 else {}
        self._adapters: dict[str | None, TypeAdapter[Any]] = {}

    def encode(self, value: object, at: float) -> Result:
        name = type(value).__name__
        case = name if self._cases.get(name) is type(value) else None
        adapter = self._adapter(case)
        text = adapter.dump_json(value, warnings=False, round_trip=True, by_alias=True)
        back = adapter.validate_json(text)
        if back != value and canonical(back) != canonical(value):
            raise TypeError(
                f"A {name} does not come back whole from JSON as {self._annotation}. "
                "Annotate the function with the exact type that it returns."
            )
        return Result(value=from_json(text, allow_inf_nan=False), case=case, at=at)

    def decode(self, result: Result) -> Any:
        if result.case is not None and self._cases and result.case not in self._cases:
            raise Stale
        try:
            return self._adapter(result.case).validate_json(to_json(result.value))
        except ValidationError as error:
            raise Stale from error

    def _adapter(self, case: str | None) -> TypeAdapter[Any]:
        if case not in self._adapters:
            self._adapters[case] = TypeAdapter(self._cases.get(case or "", self._annotation))
        return self._adapters[case]
