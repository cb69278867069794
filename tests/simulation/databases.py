"""An empty database for each history."""

import tempfile
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def sqlite_file():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "state.db")


@contextmanager
def postgres_database(cluster):
    url = cluster.new_database()
    try:
        yield url
    finally:
        cluster.drop_database(url)
