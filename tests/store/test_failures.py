import socket
import sqlite3
import sys
import traceback
from contextlib import ExitStack, closing

import psycopg
import pytest

from gatewright.errors import Busy, StoreError
from gatewright.store import FORMAT, open_store
from gatewright.store.backend import CONNECTIONS
from gatewright.store.records import Changes
from tests.store.processes import python
from tests.store.samples import conversation, event, save
from tests.support.postgres import free_port


def execute(db, sql):
    if str(db).startswith("postgresql://"):
        connection = psycopg.connect(db, autocommit=True)
    else:
        connection = sqlite3.connect(db, isolation_level=None)
    with closing(connection):
        connection.execute(sql)


def test_a_newer_format_is_refused(db):
    open_store(db).close()
    execute(db, f"UPDATE gatewright_format SET version = {FORMAT + 1}")
    with pytest.raises(StoreError, match="Upgrade Gatewright"):
        open_store(db)


def test_a_closed_store_says_so(store):
    store.close()
    for call in (store.requests, lambda: save(store), lambda: store.lock("name", 1)):
        with pytest.raises(StoreError, match="was closed"):
            call()


def test_a_forked_child_is_refused_and_leaves_its_parent_working(db):
    code = """
        import os
        store = open_store(db)
        with store.lock("name", 1):
            if os.fork() == 0:
                try: store.requests()
                except StoreError as error: print(error)
                store.close()
                os._exit(0)
            os.wait()
            save(store)
    """
    with python(code, db) as parent:
        assert "Open it in each worker" in parent.stdout.read()
        assert parent.wait() == 0


@pytest.mark.parametrize(
    "content", [b"\n", b"name,amount\n" * 900, None], ids=["byte", "csv", "db"]
)
def test_a_file_that_is_not_ours_is_left_untouched(tmp_path, content):
    path = tmp_path / "shop.db"
    if content is None:
        execute(path, "CREATE TABLE orders (id)")
    else:
        path.write_bytes(content)
    before = path.read_bytes()
    with pytest.raises(StoreError, match="not a Gatewright database"):
        open_store(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_store_restored_from_a_dump_works_and_is_in_wal_mode(tmp_path):
    with closing(open_store(tmp_path / "old.db")) as store:
        save(store, events=[event(1)])
    with (
        closing(sqlite3.connect(tmp_path / "old.db")) as old,
        closing(sqlite3.connect(tmp_path / "new.db")) as new,
    ):
        new.executescript("\n".join(old.iterdump()))
    with closing(open_store(tmp_path / "new.db")) as store:
        assert store.events("c1") == [event(1)]
        assert (tmp_path / "new.db-wal").exists()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (":memory:", "needs a file"),
        (" ", "needs a file"),
        ("missing/state.db", "no folder"),
        (".", "is a folder"),
        ("x" * 300, "cannot be opened"),
        ("sqlite:///state.db", "neither a path nor"),
        ("mysql://ann:hunter2@127.0.0.1:{port}/shop", "neither a path nor"),
        ("host=127.0.0.1 password=hunter2", "neither a path nor"),
        ("postgresql://ann:hunter2@127.0.0.1:{port}/shop", "server is running"),
        ("POSTGRES://ann@127.0.0.1:{port}/shop?password=hunter2", "server is running"),
        ("postgresql://ann:hunter2%zz@127.0.0.1:{port}/shop", "percent-encode"),
        ("postgresql://ann:a@hunter2@127.0.0.1:{port}/shop", "percent-encode"),
        ("postgresql://ann:hunter2/a@127.0.0.1:{port}/shop", "percent-encode"),
    ],
    ids=lambda value: value[:40],
)
def test_a_wrong_place_gets_its_repair_and_shows_no_password(tmp_path, monkeypatch, given, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StoreError, match=words) as refusal:
        open_store(given.format(port=free_port()))
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))
    assert list(tmp_path.iterdir()) == []


def test_a_silent_server_is_given_up(monkeypatch):
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "2")
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(StoreError, match="time"):
        open_store(f"postgresql://ann@127.0.0.1:{silent.getsockname()[1]}/shop")


def test_a_missing_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "gatewright.store.postgres", raising=False)
    with pytest.raises(StoreError, match=r"postgres extra.*psycopg\[binary\]"):
        open_store(f"postgresql://127.0.0.1:{free_port()}/shop")


def test_opening_a_current_file_imports_nothing_heavy(tmp_path):
    open_store(tmp_path / "state.db").close()
    code = "open_store(db).requests(); print({'sqlite_utils', 'psycopg'} & set(sys.modules))"
    with python(code, tmp_path / "state.db") as process:
        assert process.stdout.read() == "set()\n"


def test_a_disk_without_room_loses_nothing(tmp_path):
    code = """
        from resource import RLIMIT_FSIZE, getrlimit, setrlimit
        store, room = open_store(db), getrlimit(RLIMIT_FSIZE)
        save(store)
        setrlimit(RLIMIT_FSIZE, (500_000, room[1]))
        try: save(store, revision=2, events=[event(1, text="x" * 900_000)])
        except StoreError as error: print(error)
        setrlimit(RLIMIT_FSIZE, room)
        save(store, revision=2)
        print(store.events("c1"))
    """
    with python(code, tmp_path / "state.db") as process:
        assert "disk has room" in process.stdout.readline()
        assert process.stdout.readline() == "[]\n"


def test_a_read_only_folder_gets_its_repair():
    code = """
        import os, pathlib, tempfile
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "state.db")
            open_store(path).close()
            path.chmod(0o444); path.parent.chmod(0o555)
            user = os.geteuid()
            os.seteuid(user or 65534)  # Root ignores permissions.
            for each in (path, path.with_name("new.db")):
                try: save(open_store(each))
                except StoreError as error: print(error)
            os.seteuid(user)
    """
    with python(code, "") as process:
        assert process.stdout.read().count("folder writable") == 2


def test_a_value_that_is_not_json_saves_nothing(store):
    with pytest.raises(ValueError, match="serialize"):
        store.commit(Changes(conversation(), events=[event(1, value=object())]))
    assert store.conversation("c1") is None


def test_postgresql_shares_a_database_and_reports_a_read_only_one(postgres_url):
    execute(postgres_url, "CREATE TABLE events (id int); CREATE TABLE requests (id int)")
    open_store(postgres_url).close()
    replica = f"{postgres_url}?options=-cdefault_transaction_read_only%3Don"
    with closing(open_store(replica)) as store:
        assert store.requests() == []
        with pytest.raises(StoreError, match="primary"):
            save(store)


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_a_restart_fences_the_turn_and_the_store_works_again(postgres, store):
    with store.lock("conversation:c1", 1):
        save(store)
        postgres.restart()
        assert store.conversation("c1").revision == 1
        with store.lock("resource:order:1", 1), pytest.raises(StoreError, match="lost"):
            save(store, revision=2)

    postgres.stop()
    with pytest.raises(StoreError, match="server is running"):
        store.requests()
    with pytest.raises(StoreError, match="server is running"), store.lock("conversation:c1", 1):
        pass
    postgres.start()
    with store.lock("conversation:c1", 1):
        save(store, revision=2)
    assert store.conversation("c1").revision == 2


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_a_dropped_lock_session_is_noticed_by_the_commit(db, store):
    with closing(open_store(db)) as rival, store.lock("conversation:c1", 1):
        with pytest.raises(Busy), rival.lock("conversation:c1", 0):
            pass
        execute(db, "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'")
        with rival.lock("conversation:c1", 30):
            with pytest.raises(StoreError, match="lost"):
                save(store)
            save(rival)


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_a_refused_connection_gives_the_servers_reason(postgres, db, store):
    name, admin = db.rpartition("/")[2], postgres.url("postgres")
    execute(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    execute(
        admin,
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'",
    )
    with pytest.raises(StoreError, match="not currently accepting connections"):
        store.requests()


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_a_full_pool_says_busy_and_works_again(store, monkeypatch):
    monkeypatch.setattr("gatewright.store.postgres_pool.PATIENCE", 2)
    with ExitStack() as stack:
        for _ in range(CONNECTIONS):
            stack.enter_context(store._backend.transaction())
        with pytest.raises(Busy, match="Every connection"):
            store.requests()
    assert store.requests() == []


def test_a_store_left_open_lets_the_process_end_quietly(db):
    code = """
        import os
        os.dup2(1, 2)
        store = open_store(db)
        print(store.requests())
    """
    with python(code, db) as process:
        assert process.stdout.read() == "[]\n"
        assert process.wait() == 0
