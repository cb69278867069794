"""Installs the checkout into the running virtual environment: `install.py [--compile] TARGET`.

uv does in seconds what takes pip a minute, but it reads none of pip's settings. So pip fetches uv,
and its settings are passed on. Where one can't be, or uv fails, pip does the whole install.
"""

import argparse
import ast
import os
import subprocess
import sys
from collections.abc import Mapping

PIP = [sys.executable, "-m", "pip"]
PINNED = ["--quiet", "--constraint", "constraints.txt"]
# Variables, not flags: an index's URL may hold a password, and anyone can list a process's flags.
VARIABLES = {
    "index-url": ["UV_INDEX_URL"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"],
    "timeout": ["UV_HTTP_TIMEOUT"],
    "default-timeout": ["UV_HTTP_TIMEOUT"],
    "retries": ["UV_HTTP_RETRIES"],
    "no-cache-dir": ["UV_NO_CACHE"],
}
LISTS = {"extra-index-url", "trusted-host"}
REPEATED_FLAGS = {"find-links", "constraint"}
# These change neither what is installed nor where it comes from.
IRRELEVANT = {
    "break-system-packages",
    "cache-dir",
    "disable-pip-version-check",
    "no-color",
    "no-input",
    "progress-bar",
    "quiet",
    "require-virtualenv",
    "root-user-action",
}


def pip_settings() -> dict[str, str]:
    """What `pip install` would take from its files and variables."""
    listed = subprocess.check_output([*PIP, "config", "list"], text=True)
    pairs = [line.split("=", 1) for line in listed.splitlines() if "=" in line]
    return {
        key.removeprefix(section): value
        for section in ("global.", "install.", ":env:.")
        for key, quoted in pairs
        if key.startswith(section) and (value := ast.literal_eval(quoted))
    }


def uv_settings(settings: Mapping[str, str]) -> tuple[list[str], dict[str, str]] | None:
    """The same settings as uv's flags and variables, or None if one has no counterpart here."""
    # Like pip, take the best version from all of the indexes.
    flags = ["--no-config", "--index-strategy", "unsafe-best-match"]
    variables: dict[str, str] = {}
    for name, value in settings.items():
        if name in VARIABLES:
            passed = " ".join(value.split()) if name in LISTS else value
            variables |= dict.fromkeys(VARIABLES[name], passed)
        elif name in REPEATED_FLAGS:
            flags += [f"--{name}={each}" for each in value.split()]
        elif name not in IRRELEVANT:
            return None
    return flags, variables


def install_with_uv(target: str, bytecode: bool) -> bool:
    if (settings := uv_settings(pip_settings())) is None:
        return False
    flags, variables = settings
    if bytecode:
        flags.append("--compile-bytecode")
    fetch = [*PIP, "install", *PINNED, "--only-binary", "uv", "uv"]
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable]
    install += [*PINNED, *flags, "--editable", target]
    # uv's own variables could name an index that outranks pip's.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("UV_")}
    return subprocess.call(fetch) == 0 and subprocess.call(install, env=inherited | variables) == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="such as . or .[dev]")
    parser.add_argument("--compile", action="store_true", help="compile every module now")
    arguments = parser.parse_args()
    if install_with_uv(arguments.target, arguments.compile):
        return 0
    print("Installing with pip, which takes about a minute", file=sys.stderr)
    bytecode = "--compile" if arguments.compile else "--no-compile"
    return subprocess.call([*PIP, "install", *PINNED, bytecode, "--editable", arguments.target])


if __name__ == "__main__":
    sys.exit(main())
