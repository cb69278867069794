"""The typed signatures of the lines that call a function with earlier values.

Python cannot map `Value[...]` over a variable number of arguments, so each count is spelled out.
This is what lets mypy reject a step that is handed the wrong value.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Never, NoReturn, TypeAlias, TypeVar, overload

from gatewright.graph.declarations import Function
from gatewright.graph.table import Read, Reply, Say, Step
from gatewright.language.text import Text
from gatewright.types import Context, Refusal

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
G = TypeVar("G")
H = TypeVar("H")
I = TypeVar("I")  # noqa: E741
J = TypeVar("J")
R = TypeVar("R")
T_co = TypeVar("T_co", covariant=True)

Now: TypeAlias = R | Refusal
Later: TypeAlias = Awaitable[R | Refusal]
Words: TypeAlias = Text | str


@dataclass(frozen=True)
class Value(Generic[T_co]):
    """Stands for what a node will produce. Pass it to a later line to make a data edge."""

    _node: str
    _type: Any
    _owner: object = field(repr=False)
    _needs: tuple[tuple[str, str], ...] = ()

    def __bool__(self) -> bool:
        raise TypeError(f"{self._node} has no value until the workflow runs. Use flow.branch().")

    def __gt__(self, other: Never) -> NoReturn:
        raise TypeError(
            f"{self._node} has no value until the workflow runs. "
            "Compare it inside a function: a step, or the `when` of an approval."
        )

    __ge__ = __lt__ = __le__ = __gt__


class Calls(ABC):
    @abstractmethod
    def _compute(
        self,
        kind: type[Read | Step],
        function: Function,
        values: tuple[Value[Any], ...],
        **settings: Any,
    ) -> Value[Any]: ...

    @abstractmethod
    def _speak(
        self, kind: type[Say], text: Words | Function, values: tuple[Value[Any], ...]
    ) -> None: ...

    # fmt: off
    @overload
    def read(self, function: Callable[[Context[Any]], Later[R]], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any]], Now[R]], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A], Later[R]], a: Value[A], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A], Now[R]], a: Value[A], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B], Later[R]], a: Value[A], b: Value[B], /,
             *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B], Now[R]], a: Value[A], b: Value[B], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C], Later[R]], a: Value[A], b: Value[B],
             c: Value[C], /, *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C], Now[R]], a: Value[A], b: Value[B],
             c: Value[C], /, *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D], Later[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], /, *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D], Now[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], /, *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E], Later[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E], Now[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F], Later[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F], Now[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F, G], Later[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F, G], Now[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F, G, H], Later[R]],
             a: Value[A], b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F],
             g: Value[G], h: Value[H], /, *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F, G, H], Now[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G],
             h: Value[H], /, *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F, G, H, I], Later[R]],
             a: Value[A], b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F],
             g: Value[G], h: Value[H], i: Value[I], /, *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F, G, H, I], Now[R]],
             a: Value[A], b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F],
             g: Value[G], h: Value[H], i: Value[I], /, *, keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F, G, H, I, J], Later[R]],
             a: Value[A], b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F],
             g: Value[G], h: Value[H], i: Value[I], j: Value[J], /, *,
             keep: bool = False) -> Value[R]: ...
    @overload
    def read(self, function: Callable[[Context[Any], A, B, C, D, E, F, G, H, I, J], Now[R]],
             a: Value[A], b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F],
             g: Value[G], h: Value[H], i: Value[I], j: Value[J], /, *,
             keep: bool = False) -> Value[R]: ...
    # fmt: on
    def read(self, function: Function, /, *values: Value[Any], keep: bool = False) -> Value[Any]:
        """Look something up: `function(context, *values)`. It is redone before a write.

        With `keep`, as for a quote or a drafted text, it is redone only when `values` change.
        It then does not count as a write's lookup.
        """
        return self._compute(Read, function, values, keep=keep)

    # fmt: off
    @overload
    def step(self, function: Callable[[], Later[R]], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[], Now[R]], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A], Later[R]], a: Value[A], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A], Now[R]], a: Value[A], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B], Later[R]], a: Value[A], b: Value[B],
             /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B], Now[R]], a: Value[A], b: Value[B], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C], Later[R]], a: Value[A], b: Value[B], c: Value[C],
             /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C], Now[R]], a: Value[A], b: Value[B], c: Value[C],
             /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D], Later[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D], Now[R]], a: Value[A], b: Value[B], c: Value[C],
             d: Value[D], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E], Later[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], e: Value[E], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E], Now[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], e: Value[E], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F], Later[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], e: Value[E], f: Value[F], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F], Now[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], e: Value[E], f: Value[F], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F, G], Later[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F, G], Now[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F, G, H], Later[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], h: Value[H],
             /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F, G, H], Now[R]], a: Value[A], b: Value[B],
             c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], h: Value[H],
             /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F, G, H, I], Later[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G],
             h: Value[H], i: Value[I], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F, G, H, I], Now[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G],
             h: Value[H], i: Value[I], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F, G, H, I, J], Later[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G],
             h: Value[H], i: Value[I], j: Value[J], /) -> Value[R]: ...
    @overload
    def step(self, function: Callable[[A, B, C, D, E, F, G, H, I, J], Now[R]], a: Value[A],
             b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G],
             h: Value[H], i: Value[I], j: Value[J], /) -> Value[R]: ...
    # fmt: on
    def step(self, function: Function, /, *values: Value[Any]) -> Value[Any]:
        """Check or compute: `function(*values)`, which must depend on nothing else."""
        return self._compute(Step, function, values)

    # fmt: off
    @overload
    def say(self, text: Words, /) -> None: ...
    @overload
    def say(self, function: Callable[[A], Words], a: Value[A], /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B], Words], a: Value[A], b: Value[B], /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B, C], Words], a: Value[A], b: Value[B], c: Value[C],
            /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B, C, D], Words], a: Value[A], b: Value[B], c: Value[C],
            d: Value[D], /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B, C, D, E], Words], a: Value[A], b: Value[B], c: Value[C],
            d: Value[D], e: Value[E], /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B, C, D, E, F], Words], a: Value[A], b: Value[B],
            c: Value[C], d: Value[D], e: Value[E], f: Value[F], /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B, C, D, E, F, G], Words], a: Value[A], b: Value[B],
            c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B, C, D, E, F, G, H], Words], a: Value[A], b: Value[B],
            c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], h: Value[H],
            /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B, C, D, E, F, G, H, I], Words], a: Value[A], b: Value[B],
            c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], h: Value[H],
            i: Value[I], /) -> None: ...
    @overload
    def say(self, function: Callable[[A, B, C, D, E, F, G, H, I, J], Words], a: Value[A],
            b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G],
            h: Value[H], i: Value[I], j: Value[J], /) -> None: ...
    # fmt: on
    def say(self, text: Words | Function, /, *values: Value[Any]) -> None:
        """Say a text, or what `function(*values)` returns, and go on."""
        self._speak(Say, text, values)

    # fmt: off
    @overload
    def reply(self, text: Words, /) -> None: ...
    @overload
    def reply(self, function: Callable[[A], Words], a: Value[A], /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B], Words], a: Value[A], b: Value[B], /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B, C], Words], a: Value[A], b: Value[B], c: Value[C],
              /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B, C, D], Words], a: Value[A], b: Value[B], c: Value[C],
              d: Value[D], /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B, C, D, E], Words], a: Value[A], b: Value[B],
              c: Value[C], d: Value[D], e: Value[E], /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B, C, D, E, F], Words], a: Value[A], b: Value[B],
              c: Value[C], d: Value[D], e: Value[E], f: Value[F], /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B, C, D, E, F, G], Words], a: Value[A], b: Value[B],
              c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B, C, D, E, F, G, H], Words], a: Value[A], b: Value[B],
              c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G], h: Value[H],
              /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B, C, D, E, F, G, H, I], Words], a: Value[A],
              b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G],
              h: Value[H], i: Value[I], /) -> None: ...
    @overload
    def reply(self, function: Callable[[A, B, C, D, E, F, G, H, I, J], Words], a: Value[A],
              b: Value[B], c: Value[C], d: Value[D], e: Value[E], f: Value[F], g: Value[G],
              h: Value[H], i: Value[I], j: Value[J], /) -> None: ...
    # fmt: on
    def reply(self, text: Words | Function, /, *values: Value[Any]) -> None:
        """Say a text, or what `function(*values)` returns, and end the run."""
        self._speak(Reply, text, values)
