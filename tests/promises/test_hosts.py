"""One assistant shared by threads, or by an async host's tasks."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from gatewright import AsyncAssistant
from tests.promises.ledger import FileBank, bank_assistant

NOTES = [f"note {number}" for number in range(24)]


def test_threads_share_one_assistant_and_keep_their_conversations_apart(db, tmp_path):
    def pay(note):
        assistant.start(note, "pay", {"bill": "B-1", "note": note}, user=note)
        return assistant.send(note, "yes", user=note).writes[0].payload["note"]

    with bank_assistant(db, tmp_path) as assistant, ThreadPoolExecutor(12) as pool:
        assert list(pool.map(pay, NOTES)) == NOTES
    assert sorted(payment.note for payment in FileBank(tmp_path).paid) == sorted(NOTES)


def test_tasks_that_decide_together_write_once(db, tmp_path):
    async def host():
        async with AsyncAssistant(bank_assistant(db, tmp_path)) as assistant:
            turn = await assistant.start("c", "pay", {"bill": "B-1", "note": "x"}, user="ann")
            clicks = [assistant.decide(turn.waiting.id, approve=True, actor="ann") for _ in NOTES]
            return await asyncio.gather(*clicks)

    first, *others = asyncio.run(host())
    assert all(turn == first for turn in others) and len(FileBank(tmp_path).paid) == 1
