"""What every kind of line needs."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from typing import Any

from gatewright.graph import declarations as declared
from gatewright.graph.calls import Value
from gatewright.graph.declarations import Function
from gatewright.graph.wiring import Wiring


class Lines:
    _wiring: Wiring

    def _result(self, function: Function, arguments: int) -> tuple[Any, bool]:
        name = declared.name_of(function)
        try:
            signature = inspect.signature(function, eval_str=True)
            signature.bind(*range(arguments))
        except NameError as error:
            repair = "Import the types that it names at the top of its module."
            self._wiring.fault("annotations", f"{name}'s annotations fail: {error}", repair)
        except (TypeError, ValueError) as error:
            self._wiring.fault(
                "arguments",
                f"{name} cannot be called with {arguments} arguments: {error}",
                "A read, a write and a follow-up take the Context first; a step takes none. "
                "An undo takes the Context, its write's token, and what its write returned.",
            )
        else:
            return declared.result_of(signature)
        return Any, True


def short_name(value: Value[Any]) -> str:
    return str(getattr(value, "_node", "")).rpartition(".")[2]


def list_of(item: Any) -> Any:
    return list[item]


def strings(given: Sequence[str]) -> tuple[str, ...]:
    # A lone string is a sequence too: roles="admin" must not mean five one-letter roles.
    return (given,) if isinstance(given, str) else tuple(given)
