"""The options that commands share, and the assistant or store that they lead to."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from gatewright.errors import InvalidInput

if TYPE_CHECKING:
    from gatewright.conversation.assistant import Assistant
    from gatewright.conversation.frontend import FrontEnd
    from gatewright.store import Store

DEMO_USER = "demo"
HERE = Path()

Project = Annotated[Path, Option("--project", "-p", help="The folder with the pyproject.toml.")]
Demo = Annotated[bool, Option("--demo", help="Use the bundled order desk in place of a project.")]
Db = Annotated[
    str | None, Option("--db", help="A path or a postgresql:// URL. Default: GATEWRIGHT_DB.")
]
Model = Annotated[
    str | None,
    Option(
        "--model",
        help="embedded, anthropic:MODEL or openai:MODEL; several, with commas, to fall back. "
        "Default: GATEWRIGHT_MODEL.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
User = Annotated[str, Option("--user", "-u", help="Who is writing.")]
Roles = Annotated[list[str] | None, Option("--role", help="A role that they have. Repeatable.")]
Language = Annotated[str | None, Option("--language", help="Fix the language, such as en or zh.")]
Reset = Annotated[bool, Option("--reset", help="With --demo: start again from the demo's data.")]


def starter() -> Path:
    """The bundled order desk. An editable install has none, and uses its repository."""
    package = Path(__file__).parents[1]
    return package / "starter" if (package / "starter").is_dir() else package.parents[1]


def demo_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("gatewright", ensure_exists=True)


def project_root(project: Path, demo: bool) -> Path:
    return starter() if demo else project.resolve()


def build_assistant(
    project: Path, demo: bool, db: str | None = None, model: str | None = None, **settings: Any
) -> Assistant:
    """The assistant, with its database not yet opened. Use it in a `with` to open that."""
    from gatewright.project import build

    if demo and not os.environ.get("SHOP_DB"):
        os.environ["SHOP_DB"] = str(demo_folder() / "shop.db")
    if model := model or os.environ.get("GATEWRIGHT_MODEL"):
        settings["model"] = model
    return build(project_root(project, demo), db=_database(project, demo, db), **settings)


def open_database(project: Path, demo: bool, db: str | None) -> Store:
    """The store alone, for commands that need none of the project's code."""
    from gatewright.project import target_of
    from gatewright.store import open_store

    if not (demo or db or os.environ.get("GATEWRIGHT_DB")):
        target_of(project.resolve())
    return open_store(_database(project, demo, db))


def reset_demo(demo: bool) -> None:
    """Only the demo's own files, never a database that a variable or a flag names."""
    if not demo:
        raise InvalidInput("--reset is for the demo's data. Add --demo.")
    for path in demo_folder().glob("*.db*"):
        path.unlink()


def _database(project: Path, demo: bool, db: str | None) -> str:
    from gatewright.store import default_db

    return db or default_db(demo_folder() if demo else project.resolve())


def place_flags(project: Path, demo: bool, db: str | None) -> list[str]:
    """The flags to repeat in a suggested command. A URL may hold a password, and is not shown."""
    flags = ["--demo"] if demo else [] if project == HERE else ["--project", str(project)]
    return [*flags, "--db", "URL" if "://" in db else db] if db else flags


def front_end(assistant: Assistant) -> FrontEnd:
    # Imported late, so that `--help` starts quickly.
    from gatewright.conversation.frontend import FrontEnd

    return FrontEnd(assistant)
