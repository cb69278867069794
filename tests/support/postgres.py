"""A private PostgreSQL cluster on loopback, for tests and benchmarks."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path


def find_programs():
    """The folder with the server's programs, or None. Debian keeps them off the PATH."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    initdb = newest or shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _server_account():
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    import pwd

    names = {account.pw_name for account in pwd.getpwall()}
    account = pwd.getpwnam("postgres" if "postgres" in names else "nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


class Cluster:
    """Runs inside `with`, and leaves nothing behind.

    Without `fsync` it still survives its own crash, though not the machine's. A benchmark that
    times commits turns it on.
    """

    def __init__(self, *, fsync=False):
        self._programs = find_programs()
        if self._programs is None:
            raise RuntimeError("PostgreSQL's server is missing. Run `apt-get install postgresql`.")
        self._fsync = fsync
        self._account = _server_account()
        self._numbers = itertools.count(1)
        self._running = False

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="gatewright-postgres-"))
        self._data = self._folder / "data"
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            shutil.rmtree(self._folder)

    def url(self, database):
        return f"postgresql://gatewright@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"test_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        if self._running:
            self._execute(f"DROP DATABASE IF EXISTS {url.rpartition('/')[2]} WITH (FORCE)")

    def start(self):
        if not self._running:
            self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log")
            self._running = True

    def stop(self):
        """Stop as a crash would: no checkpoint, and no goodbye to clients."""
        if self._running:
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")
            self._running = False

    def restart(self):
        self.stop()
        self.start()

    def _create(self):
        if self._account:
            os.chown(self._folder, self._account["user"], self._account["group"])
        self._run("initdb", "-U", "gatewright", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.port = free_port()
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                f"unix_socket_directories = ''\nfsync = {self._fsync}\n"
                "dynamic_shared_memory_type = mmap\n"
            )

    def _execute(self, sql):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, "-D", self._data, *arguments],
            cwd=self._folder,
            capture_output=True,
            text=True,
            **self._account,
        )
        if done.returncode:
            log = self._folder / "log"
            tail = log.read_text()[-2000:] if log.exists() else ""
            raise RuntimeError(f"{program} failed:\n{done.stdout}{done.stderr}{tail}")
