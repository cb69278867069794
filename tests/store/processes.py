"""Other processes on the same store."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

PREAMBLE = """
import sys, time
from gatewright.errors import Busy, StoreError
from gatewright.store import open_store
from tests.store.samples import *
db = sys.argv[1]
"""


@contextmanager
def python(code, db):
    """Runs `code`, with pipes to its `input()` and `print()`, until the block ends."""
    with subprocess.Popen(
        [sys.executable, "-u", "-c", PREAMBLE + dedent(code), str(db)],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
