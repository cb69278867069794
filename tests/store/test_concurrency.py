import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from datetime import timedelta

import pytest

from gatewright.errors import Busy
from gatewright.store import open_store
from tests.store.processes import python
from tests.store.samples import NOW, entry, notice, save


def together(count, work):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def is_free(store, name):
    with suppress(Busy), store.lock(name, 0.02):
        return True
    return False


def test_eighty_threads_on_one_name_all_get_through(store):
    def turn(_):
        with store.lock("conversation:c1", 60):
            found = store.conversation("c1")
            save(store, revision=found.revision + 1 if found else 1)

    together(80, turn)
    assert store.conversation("c1").revision == 80


def test_eight_processes_create_one_store_and_take_turns(db):
    code = """
        print("ready"); input()
        store = open_store(db)
        for _ in range(15):
            with store.lock("conversation:c1", 60):
                found = store.conversation("c1")
                save(store, revision=found.revision + 1 if found else 1)
    """
    with ExitStack() as stack:
        workers = [stack.enter_context(python(code, db)) for _ in range(8)]
        assert [worker.stdout.readline() for worker in workers] == ["ready\n"] * 8
        for worker in workers:
            worker.stdin.write("go\n")
        assert [worker.wait() for worker in workers] == [0] * 8
    with closing(open_store(db)) as store:
        assert store.conversation("c1").revision == 120


def test_a_killed_process_loses_its_lock(db, store):
    code = """
        with open_store(db).lock("订单", 1):
            print("held"); input()
    """
    with python(code, db) as holder:
        assert holder.stdout.readline() == "held\n"
        assert not is_free(store, "订单")
        assert is_free(store, "another")
        holder.kill()
        with store.lock("订单", 30):
            assert not is_free(store, "订单")


def test_a_crowded_process_does_not_starve_another(db, store):
    code = """
        import threading
        store = open_store(db)
        def crowd():
            while True:
                with store.lock("name", 60):
                    time.sleep(0.05)
        for _ in range(4):
            threading.Thread(target=crowd).start()
        print("crowding"); input()
    """
    with python(code, db) as crowd:
        assert crowd.stdout.readline() == "crowding\n"
        for _ in range(5):
            time.sleep(0.05)
            with store.lock("name", 5):
                assert crowd.poll() is None


def test_a_second_store_neither_shares_nor_drops_the_first_ones_lock(db, store):
    with store.lock("name", 1):
        with closing(open_store(db)) as second:
            assert not is_free(second, "name")
            assert is_free(second, "another")
        code = """
            try:
                with open_store(db).lock("name", 0): print("taken")
            except Busy: print("busy")
        """
        with python(code, db) as other:
            assert other.stdout.read() == "busy\n"


def test_locks_are_released_in_any_order_and_on_errors(store):
    outer, inner = store.lock("a\0\ud800", 1), store.lock("b", 1)
    outer.__enter__()
    inner.__enter__()
    outer.__exit__(None, None, None)
    assert is_free(store, "a\0\ud800")
    assert not is_free(store, "b")
    save(store)
    inner.__exit__(None, None, None)
    with pytest.raises(KeyError), store.lock("b", 1):
        raise KeyError
    assert is_free(store, "b")


def test_two_hundred_held_locks_leave_room_for_the_inbox(store):
    everyone = threading.Barrier(200, timeout=60)

    def turn(number):
        with store.lock(f"conversation:{number}", 0):
            everyone.wait()
            assert store.requests() == []
            save(store, f"c{number}")
            everyone.wait()

    together(200, turn)
    assert len(store.conversations(limit=999)) == 200


def test_threads_and_names_leave_no_descriptors_or_files(tmp_path):
    def turn(number):
        with store.lock(f"conversation:{number}", 1):
            save(store, f"c{number}")

    with closing(open_store(tmp_path / "state.db")) as store:
        turn(0)
        before = len(os.listdir("/dev/fd"))  # noqa: PTH208
        for number in range(1, 60):
            thread = threading.Thread(target=turn, args=[number])
            thread.start()
            thread.join()
        assert len(os.listdir("/dev/fd")) <= before  # noqa: PTH208
        assert len(store.conversations(limit=99)) == 60
    assert {path.name for path in tmp_path.iterdir()} == {"state.db", "state.db-lock"}


@pytest.mark.parametrize("prize", ["revision", "resource"])
def test_a_race_without_locks_has_one_winner(store, prize):
    save(store)

    def race(number):
        with suppress(Busy):
            if prize == "revision":
                save(store, revision=2)
            else:
                save(store, f"r{number}", journal=[entry(f"k{number}", conversation=f"r{number}")])
            return True
        return False

    assert sum(together(16, race)) == 1


def test_racing_workers_claim_each_notice_once(store):
    save(store, notices=[notice(f"n{number}") for number in range(200)])

    def work(_):
        mine = []
        while claimed := store.claim_notices(NOW, timedelta(minutes=1), 7):
            mine += [each.id for each in claimed]
        return mine

    claimed = [id for mine in together(8, work) for id in mine]
    assert len(claimed) == len(set(claimed)) == 200
