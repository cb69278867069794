"""Real processes, started from a clean server that has the slow imports done."""

import multiprocessing

context = multiprocessing.get_context("forkserver")
context.set_forkserver_preload(
    ["gatewright.runtime.compiler", "tests.promises.races", "tests.promises.crashes", "psycopg"]
)
