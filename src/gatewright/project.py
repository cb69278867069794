"""Find and import the assistant that a project's pyproject.toml names."""

from __future__ import annotations

import importlib
import os
import pkgutil
import sys
import threading
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gatewright.errors import ConfigurationError, GatewrightError
from gatewright.store import default_db

if TYPE_CHECKING:
    from gatewright.conversation.assistant import Assistant

_loading = threading.Lock()
_loaded: list[Path] = []


def load(project: str | os.PathLike[str] = ".", **settings: Any) -> Assistant:
    """The project's assistant, with its database open. `settings` are those of `Assistant`.

    Projects share module names such as `workflows`, so a process can load only one.
    """
    return build(project, **settings).__enter__()


def build(project: str | os.PathLike[str], **settings: Any) -> Assistant:
    """Like `load`, but the database is not touched until it is needed."""
    from gatewright.conversation.assistant import Assistant

    root = Path(project).resolve()
    target = target_of(root)
    module, _, name = target.partition(":")
    settings["db"] = settings.get("db") or default_db(root)
    try:
        with _loading:
            _claim_process(root, module)
            factory = getattr(importlib.import_module(module), name, None)
        assistant = factory(**settings) if callable(factory) else None
    except GatewrightError:
        raise
    except Exception as error:
        raise ConfigurationError(f"Loading {target} failed: {_describe(error, root)}") from error
    if not isinstance(assistant, Assistant):
        raise ConfigurationError(
            f"{target} must be a function that returns an Assistant: "
            f"def {name}(**settings): return Assistant([...], **settings)"
        )
    return assistant


def find(target: str, root: Path) -> Any:
    """The object that `module:name` names, in the project that this process has loaded."""
    try:
        return pkgutil.resolve_name(target)
    except GatewrightError:
        raise
    except Exception as error:
        raise ConfigurationError(f"Loading {target} failed: {_describe(error, root)}") from error


def target_of(root: Path) -> str:
    """The `module:function` that the project names."""
    path = root / "pyproject.toml"
    repair = 'It needs [tool.gatewright] with assistant = "workflows:assistant".'
    try:
        target = tomllib.loads(path.read_text("utf-8-sig"))["tool"]["gatewright"]["assistant"]
    except OSError as error:
        raise ConfigurationError(
            f"{root} is not a Gatewright project: it has no pyproject.toml to read. "
            "Make one with `gatewright init`, or try `gatewright chat --demo`."
        ) from error
    except ValueError as error:
        raise ConfigurationError(f"{path} is not TOML in UTF-8: {error}") from error
    except (KeyError, TypeError) as error:
        raise ConfigurationError(f"{path} names no assistant. {repair}") from error
    if not isinstance(target, str) or ":" not in target:
        raise ConfigurationError(f"{path} names its assistant as {target!r}. {repair}")
    return target


def _claim_process(root: Path, module: str) -> None:
    imported = getattr(sys.modules.get(module), "__file__", None)
    other = next((path for path in _loaded if path != root), None)
    if other or (imported and not Path(imported).resolve().is_relative_to(root)):
        raise ConfigurationError(
            f"This process has loaded {other or imported} already, and cannot load {root} too. "
            "Use a process for each, or build each Assistant from its objects."
        )
    if not _loaded:
        _loaded.append(root)
        sys.path.insert(0, str(root))


def _describe(error: Exception, root: Path) -> str:
    """The error, and the last line of the project's own code that led to it."""
    from traceback import extract_tb

    own = [
        f" ({Path(frame.filename).relative_to(root)}, line {frame.lineno})"
        for frame in extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(root)
        and not Path(frame.filename).is_relative_to(Path(__file__).parent)
        and "site-packages" not in frame.filename
    ]
    return f"{type(error).__name__}: {error}{own[-1] if own else ''}"
