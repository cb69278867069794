"""Records, and lists of them, gathered field by field. A draft is plain JSON with gaps."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from gatewright.graph.slots import COUNT, Slot
from gatewright.language.builtin import TEXTS
from gatewright.runtime.reasons import InvalidValue, Reason, reasons_for
from gatewright.runtime.run import Run

SEVERAL = 3


def missing(slot: Slot, draft: Any) -> Slot | None:
    """The first field that is still needed. For a list, that is how many there are."""
    if not slot.is_gathered:
        return slot if draft is None else None
    if slot.shape.many:
        if draft is None:
            return slot.part(COUNT)
        steps = list(enumerate(draft))
        return next(filter(None, (missing(slot.part(step), item) for step, item in steps)), None)
    for part in (part for part in slot.shape.parts if part.required):
        value = (draft or {}).get(part.name)
        is_null = value is None and part.name in (draft or {})
        if not is_null and (found := missing(slot.part(part.name), value)):
            return found
    return None


def fits(slot: Slot, draft: Any) -> bool:
    """Whether a stored draft still has the slot's shape. A deploy may have changed that."""
    if draft is None or not slot.is_gathered:
        return True
    if slot.shape.many:
        return isinstance(draft, list) and all(fits(slot.part(0), item) for item in draft)
    names = {part.name for part in slot.shape.parts}
    return isinstance(draft, dict) and all(
        fits(slot.part(name), value) for name, value in draft.items() if name in names
    )


def without(draft: Any, unwanted: object) -> list[Any]:
    """The items left when each of `unwanted`, given by some of its fields, is taken out."""
    items = list(draft) if isinstance(draft, list) else []
    for one in unwanted if isinstance(unwanted, list | tuple) else [unwanted]:
        fields = one.items() if isinstance(one, Mapping) else ()
        found = [i for i in items if fields and i and all(i.get(k) == v for k, v in fields)]
        if len(found) != 1:
            raise InvalidValue(Reason(TEXTS["answer.invalid"]))
        items.remove(found[0])
    return items


def blanked(draft: Any, path: tuple[str | int, ...]) -> Any:
    """The draft without the field or the item that `path` leads to."""
    if not path:
        return None
    if isinstance(draft, list):
        return [blanked(one, path[1:]) if at == path[0] else one for at, one in enumerate(draft)]
    if not isinstance(draft, dict) or path[0] not in draft:
        return draft
    inner = blanked(draft[path[0]], path[1:])
    return {k: v for k, v in draft.items() if k != path[0]} | ({path[0]: inner} if inner else {})


def size(draft: Any) -> int:
    """How many values it holds."""
    if isinstance(draft, dict | list):
        return sum(map(size, draft.values() if isinstance(draft, dict) else draft))
    return draft is not None


def holds_several(run: Run) -> bool:
    """Whether dropping the run would lose enough of the user's work to be worth a question."""
    given = [key for key, one in run.answers.items() if not one.auto and key not in run.settled]
    return len(given) + size(run.dialogue.drafts) >= SEVERAL


@dataclass
class Merger:
    """Lays an answer over a draft. What is wrong is left out, and `reasons` say why."""

    parse: Callable[[Slot, object, object], Any]
    """Validates a whole value, given the earlier one."""
    whole_lists: bool = False
    """A list names all its items. Otherwise a short one leaves the rest of a draft alone."""
    reasons: list[Reason] = field(default_factory=list)

    def merge(self, slot: Slot, draft: Any, raw: object) -> Any:
        try:
            value = self.parse(slot, raw, None if slot.is_gathered else draft)
        except Exception as error:
            if slot.is_gathered and isinstance(raw, Mapping | list | tuple) and raw:
                by_parts = self._items if slot.shape.many else self._fields
                return by_parts(slot, draft, raw)
            self.reasons += reasons_for(error, slot.path)
            return draft
        if slot.is_gathered and slot.shape.many and not self.whole_lists and missing(slot, draft):
            return [*value, *(draft or [])[len(value) :]]
        return value

    def set_part(self, slot: Slot, draft: Any, path: tuple[str | int, ...], raw: object) -> Any:
        """Give the one field that `path` leads to."""
        if not path:
            return self.merge(slot, draft, raw)
        step, part = path[0], slot.part(path[0])
        if slot.shape.many and step == COUNT:
            if (count := self.merge(part, None, raw)) is None:
                return draft
            items = [*(draft or []), *[None] * count][:count]
        elif isinstance(step, int):
            items = [*(draft or []), *[None] * (step + 1 - len(draft or []))]
            items[step] = self.set_part(part, items[step], path[1:], raw)
        else:
            value = self.set_part(part, (draft or {}).get(step), path[1:], raw)
            return draft if value is None else self._checked(slot, draft, {step: value})
        return self._checked_list(slot, draft, items)

    def _items(self, slot: Slot, draft: Any, raw: Any) -> Any:
        given, earlier = [raw] if isinstance(raw, Mapping) else raw, draft or []
        if len(given) > slot.most:
            self.reasons.append(Reason(TEXTS["value.too_many"](limit=slot.most), slot.path))
            return draft
        length = len(given) if self.whole_lists else max(len(given), len(earlier))
        items = [*earlier, *[None] * slot.most][: max(length, slot.shape.fewest)]
        for position, one in enumerate(given):
            if one is not None:
                items[position] = self.merge(slot.part(position), items[position], one)
        return self._checked_list(slot, draft, items)

    def _fields(self, slot: Slot, draft: Any, raw: Any) -> Any:
        parts = [part for part in slot.shape.parts if isinstance(raw, Mapping) and part.name in raw]
        if raw and not parts:
            self.reasons.append(Reason(TEXTS["answer.invalid"], slot.path))
        changes: dict[str, Any] = {}
        for part in parts:
            value = raw[part.name]
            if value is not None and (not isinstance(value, str) or value.strip()):
                value = self.merge(slot.part(part.name), (draft or {}).get(part.name), value)
                changes |= {} if value is None else {part.name: value}
        return self._checked(slot, draft, changes) if changes else draft

    def _checked(self, slot: Slot, draft: Any, changes: dict[str, Any]) -> Any:
        """A record's own validators can run once it has all its fields."""
        record = {**(draft or {}), **changes}
        if missing(slot, record):
            return record
        try:
            return self.parse(slot, record, None)
        except Exception as error:
            self.reasons += (reasons := reasons_for(error, slot.path))
        if draft is not None and not missing(slot, draft):
            return draft
        depth = len(slot.path)
        wrong = {step for reason in reasons for step in reason.path[depth : depth + 1]}
        record = {name: value for name, value in record.items() if name not in wrong}
        if not missing(slot, record):
            # The rule is about several fields. The one that was given last is asked again.
            needed = [part.name for part in slot.shape.parts if part.required]
            for name in ([name for name in needed if name in changes] or needed)[-1:]:
                del record[name]
        return record if missing(slot, record) else draft

    def _checked_list(self, slot: Slot, draft: Any, items: Any) -> Any:
        if missing(slot, items):
            return items
        try:
            return self.parse(slot, items, None)
        except Exception as error:
            self.reasons += reasons_for(error, slot.path)
        if draft is not None and not missing(slot, draft):
            return draft
        # The rule is about several items. The one that was given last is asked again.
        changed = [at for at, item in enumerate(items) if [item] != (draft or [])[at : at + 1]]
        if not changed:
            return draft
        return [None if at == changed[-1] else item for at, item in enumerate(items)]
