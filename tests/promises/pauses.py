"""Makes the stored fixtures: databases with a run paused at each kind of request and wait.

    python -m tests.promises.pauses NAME

A release's fixtures are never made again. A new storage format adds its own, under a new NAME.
"""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from gatewright import Approved, Context, label, operation
from gatewright.routing import CannotHelp, Clarify
from tests.promises.process_pauses import pause_each_process
from tests.support.bank import Payment, dispute_flow, look_up_bill, pay_flow
from tests.support.desk import Desk
from tests.support.postgres import Cluster, find_programs

FOLDER = Path(__file__).with_name("stored")


def paying(*, idempotent, times_out):
    @label("Pay the bill")
    @operation(lookups=[look_up_bill], resource=lambda payment: payment.note, idempotent=idempotent)
    def pay_bill(context: Context, approved: Approved[Payment]) -> Payment:
        if times_out:
            raise TimeoutError
        context.tools.payments.append(approved.payload)
        return approved.payload

    return pay_flow(pay_bill)


def pause_at_each_kind(db):
    desk = Desk(db, "question")
    desk.start(bill="B-1")

    desk.conversation = "loop"
    desk.start("dispute", bill="B-1", lines=["lamp", "chair"])
    desk.send("1234")

    desk.conversation = "menu"
    desk.send("B-1 please", Clarify(("dispute", "pay")))

    desk.conversation = "confirmation"
    desk.start(bill="B-1", note="房租")

    desk.conversation = "approval"
    desk.start(bill="B-2", note="car")
    desk.send("yes", message_id="m1")

    desk.conversation = "handover"
    for text in ("what?", "what!"):
        desk.send(text, CannotHelp())
    desk.send("yes")

    for desk.conversation, idempotent in (("unknown_outcome", False), ("running", True)):
        desk.deploy(paying(idempotent=idempotent, times_out=True), dispute_flow())
        desk.start(bill="B-1", note=desk.conversation)
        desk.send("yes")
    desk.assistant.close()


def dump_sqlite(pause):
    with tempfile.TemporaryDirectory() as folder:
        pause(path := Path(folder, "state.db"))
        with closing(sqlite3.connect(path)) as connection:
            return list(connection.iterdump())


def dump_postgresql(pause):
    with Cluster() as cluster:
        pause(url := cluster.new_database())
        command = [find_programs() / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.check_output(command, text=True).splitlines()
    return [line for line in lines if line and not line.startswith(("--", "\\", "SET "))]


def restore(name, db):
    if db.startswith("postgresql"):
        import psycopg

        with psycopg.connect(db) as connection:
            connection.execute((FOLDER / f"{name}.postgresql.sql").read_text("utf-8"))
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript((FOLDER / f"{name}.sqlite.sql").read_text("utf-8"))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for store, dump in (("sqlite", dump_sqlite), ("postgresql", dump_postgresql)):
        for suffix, pause in (("", pause_at_each_kind), ("-processes", pause_each_process)):
            path = FOLDER / f"{sys.argv[1]}{suffix}.{store}.sql"
            path.write_text("\n".join([*dump(pause), ""]), "utf-8")
