"""Puts the order desk into the wheel as `gatewright/starter`, for `init` and `--demo`."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDERS = ("workflows", "nodes", "tools", "graphs")
SUFFIXES = {".py", ".txt", ".md", ".mmd", ".svg"}


class StarterHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root, files = Path(self.root), build_data["force_include"]
        files["pyproject.toml"] = "gatewright/starter/pyproject.toml"
        # File by file: a whole folder would be shipped with its .env and its databases.
        for path in (path for folder in FOLDERS for path in (root / folder).rglob("*")):
            name = path.relative_to(root).as_posix()
            hidden = "/." in name or self.build_config.path_is_excluded(name)
            if path.is_file() and path.suffix in SUFFIXES and not hidden:
                files[name] = f"gatewright/starter/{name}"
