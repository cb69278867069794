"""The line that waits for the outside world: wait."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from pydantic import PydanticUserError, TypeAdapter

from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.calls import Value, Words
from gatewright.graph.declarations import Function
from gatewright.graph.lines.base import Lines
from gatewright.language.text import Text, as_text, in_words
from gatewright.types import TimedOut

E = TypeVar("E")

MAX_TIMEOUT = timedelta(days=36_500)
_LABEL = Text("Wait for: {event}", zh="等待：{event}")


class WaitLines(Lines):
    def wait(
        self,
        name: str,
        type: type[E],
        *,
        key: Value[str],
        timeout: timedelta,
        remind: tuple[timedelta, Words | Callable[[str], Words]] | None = None,
    ) -> Value[E | TimedOut]:
        """Wait for the event that `assistant.signal(name, key, data)` sends, and give its data.

        After `timeout` it gives `TimedOut` instead. `remind` is how long to wait before telling
        the user something, once, and that text or a function that makes it from the key.
        """
        self._check_event(name, type)
        if not isinstance(timeout, timedelta) or not timedelta(0) < timeout <= MAX_TIMEOUT:
            repair = "Pass a positive timedelta of at most 100 years, such as timedelta(days=30)."
            self._wiring.refuse("arguments", f"{name} is given the timeout {timeout!r}", repair)
        remind_after, reminder = self._reminder(name, remind, timeout)
        # Not getattr: a subclass must not show its parent's label.
        about = getattr(type, "__dict__", {}).get("_label") or in_words(name)
        data: Any = type
        node = nodes.WaitNode(
            id=f"wait_{name}",
            label=_LABEL(event=about),
            output=data | TimedOut,
            event=name,
            data=data,
            about=about,
            timeout=timeout,
            remind_after=remind_after,
            reminder=reminder,
        )
        return self._wiring.value(self._wiring.add(node, (key,)))

    def _check_event(self, name: object, data: Any) -> None:
        repair = 'Pass the name, then the class of its data: wait("parcel_received", Parcel, ...).'
        if not isinstance(name, str):
            self._wiring.refuse("arguments", f"wait is given the name {name!r}", repair)
        try:
            TypeAdapter(data | TimedOut)
        except (PydanticUserError, TypeError):
            self._wiring.refuse("arguments", f"{data!r} cannot hold the data of {name}", repair)
        if not {TimedOut, Any, object}.isdisjoint(declared.members(data)):
            problem = f"the data of {name} could not be told from a timeout"
            self._wiring.refuse("arguments", problem, repair)

    def _reminder(
        self, name: str, remind: object, timeout: timedelta
    ) -> tuple[timedelta | None, Text | Function | None]:
        match remind:
            case None:
                pass
            case (timedelta() as after, Text() | str() as text) if timedelta(0) < after < timeout:
                return after, as_text(text)
            case (timedelta() as after, text) if callable(text) and timedelta(0) < after < timeout:
                self._result(text, 1)
                return after, text
            case _:
                repair = "Pass remind=(timedelta, text), with a time shorter than the timeout."
                self._wiring.fault("arguments", f"the reminder of {name} cannot be sent", repair)
        return None, None
