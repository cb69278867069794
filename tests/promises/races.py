"""Races between processes. The tests run a few trials of each, and the benchmark all of them."""

from collections import Counter
from contextlib import contextmanager

from gatewright import GatewrightError
from tests.promises.ledger import FileBank, bank_assistant
from tests.promises.processes import context

PROCESSES = 8


def _work(db, folder, barrier, pipe):
    while job := pipe.recv():
        (method, *arguments), options, settings = job
        with bank_assistant(db, folder, **settings) as assistant:
            barrier.wait(120)
            try:
                pipe.send(getattr(assistant, method)(*arguments, **options))
            except GatewrightError as error:
                pipe.send(error.code)


@contextmanager
def racers(db, folder):
    """Yields a function that makes one call in each process at the same moment.

    It returns each call's turn, or its error's code.
    """
    barrier, pipes, processes = context.Barrier(PROCESSES), [], []
    for _ in range(PROCESSES):
        ours, theirs = context.Pipe()
        processes.append(context.Process(target=_work, args=(db, folder, barrier, theirs)))
        processes[-1].start()
        theirs.close()
        pipes.append(ours)

    def race(calls, **settings):
        for pipe, (call, options) in zip(pipes, calls, strict=True):
            pipe.send((call, options, settings))
        return [pipe.recv() for pipe in pipes]

    try:
        yield race
    finally:
        for process in processes:
            process.kill()
            process.join()


def _up_to_the_approval(assistant, conversation):
    turn = assistant.start(conversation, "pay", {"bill": "B-2", "note": conversation}, user="ann")
    return assistant.decide(turn.waiting.id, approve=True, actor="ann").pending[0].id


def _deciding(request, approve, actor):
    return ("decide", request), {"approve": approve, "actor": actor, "roles": ["supervisor"]}


def one_request_decided_by_all(db, folder, trials):
    """The number of payments for each trial. Half are one double click, half are colleagues."""
    with bank_assistant(db, folder) as assistant, racers(db, folder) as race:
        for trial in range(trials):
            request = _up_to_the_approval(assistant, f"all-{trial}")
            race([_deciding(request, True, f"lead-{n * (trial % 2)}") for n in range(PROCESSES)])
    paid = Counter(payment.note for payment in FileBank(folder).paid)
    return [paid[f"all-{trial}"] for trial in range(trials)]


def approve_against_reject(db, folder, trials):
    """For each trial: how many calls won, the request's status, and the number of payments."""
    outcomes = []
    with bank_assistant(db, folder) as assistant, racers(db, folder) as race:
        for trial in range(trials):
            request = _up_to_the_approval(assistant, name := f"split-{trial}")
            calls = [_deciding(request, n % 2 == 0, f"lead-{n}") for n in range(PROCESSES)]
            winners = PROCESSES - race(calls).count("request_closed")
            paid = sum(payment.note == name for payment in FileBank(folder).paid)
            outcomes.append((winners, assistant.request(request).status, paid))
    return outcomes


def conversations_paying_one_bill(db, folder, trials):
    """The number of payments for each trial, in which every conversation has its own yes."""
    counts, bank = [], FileBank(folder)
    with bank_assistant(db, folder) as assistant, racers(db, folder) as race:
        for trial in range(trials):
            bank.payments.path.write_text("")
            turns = [
                assistant.start(f"one-{trial}-{n}", "pay", {"bill": "B-1", "note": "x"}, user="ann")
                for n in range(PROCESSES)
            ]
            yes = {"approve": True, "actor": "ann"}
            race([(("decide", turn.waiting.id), yes) for turn in turns], remembers=True)
            counts.append(len(bank.paid))
    return counts


def _flood(db, folder, barrier, texts, busy_timeout, results):
    from concurrent.futures import ThreadPoolExecutor

    def send(text):
        barrier.wait(120)
        try:
            assistant.send("flood", text, user="ann", message_id=text)
        except GatewrightError as error:
            return text, error.code
        return text, "applied"

    assistant = bank_assistant(db, folder, busy_timeout=busy_timeout)
    with assistant, ThreadPoolExecutor(len(texts)) as pool:
        results.put(list(pool.map(send, texts)))


def eighty_messages_at_once(db, folder, busy_timeout):
    """What each sender was told, by text, and the texts that the conversation then holds."""
    barrier, results = context.Barrier(80), context.Queue()
    for process in range(PROCESSES):
        texts = [f"message {process} {thread}" for thread in range(80 // PROCESSES)]
        arguments = (db, folder, barrier, texts, busy_timeout, results)
        context.Process(target=_flood, args=arguments, daemon=True).start()
    told = dict(pair for _ in range(PROCESSES) for pair in results.get(timeout=240))
    with bank_assistant(db, folder) as assistant:
        return told, [line.text for line in assistant.messages("flood") if line.role == "user"]
