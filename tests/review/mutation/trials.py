"""Load each version of a project in a fork of one warm process, and judge it both ways.

python -m tests.review.mutation.trials SUBJECT < edits.json   prints a verdict for each named edit
"""

import gc
import json
import logging
import os
import pickle
import random
import resource
import shutil
import sys
import tempfile
import traceback
from contextlib import contextmanager
from pathlib import Path

from gatewright import Assistant, GatewrightError
from gatewright.cli.design_review import snapshot_of
from gatewright.project import build
from gatewright.review.diff.compare import compare
from gatewright.review.diff.snapshot import take_snapshot
from gatewright.testing import ScriptedRouter
from tests.review.mutation import edits, oracle
from tests.review.mutation.subjects import SUBJECTS
from tests.support.bank import Bank, pay_flow

MAX_CPU_SECONDS = 60


class Bench:
    """One project in a folder, with what its first version is and does."""

    def __init__(self, subject, folder):
        self.subject, self.folder, self.project = subject, folder, folder / "project"
        for package in subject.packages:
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(package, self.project / package.name, ignore=ignore)
        settings = f'[tool.gatewright]\nassistant = "{subject.factory}"\n'
        (self.project / "pyproject.toml").write_text(settings)
        self.sources = {
            file.relative_to(self.project).as_posix(): file.read_text("utf-8")
            for file in sorted(self.project.rglob("*.py"))
        }
        self.snapshot, self.seen = _in_a_fork(self._load)
        assert any(self.seen), "No script gets as far as the backend."

    def judge(self, files):
        """None if the edited project does not load, which fails a review as well."""
        for file, text in files.items():
            (self.project / file).write_text(text, "utf-8")
        try:
            return _in_a_fork(self._verdict)
        finally:
            for file in files:
                (self.project / file).write_text(self.sources[file], "utf-8")

    def harmless(self):
        for name, files in edits.harmless(self.sources, self.subject.question):
            yield {"edit": name, **self.judge(files)}

    def mutants(self, count, seed):
        endless = edits.mutants(self.sources, self.subject.mutable, random.Random(seed))
        while count:
            name, files = next(endless)
            if verdict := self.judge(files):
                count -= 1
                yield {"edit": name, **verdict}

    def _verdict(self):
        if (loaded := self._load()) is None:
            return None
        comparison = compare(self.snapshot, loaded[0], against="main")
        return {
            "dangers": oracle.dangers(self.seen, loaded[1]),
            "fails": comparison.fails(on_risky=True),
            "headline": comparison.verdict.render(),
            "changes": [[c.level, c.message, c.said_in("zh")] for c in comparison.changes],
            "not_compared": [file.path for file in comparison.not_compared],
        }

    def _load(self):
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            settings = {"db": Path(scratch, "state.db"), "model": ScriptedRouter()}
            try:
                assistant = build(self.project, **settings)
            except GatewrightError:
                return None
            snapshot = snapshot_of(assistant, self.project, "en")
            world = self.subject.world(Path(scratch))
            with build(self.project, tools=world.tools, **settings) as assistant:
                return snapshot, oracle.observe(assistant, world, self.subject.scripts)


@contextmanager
def bench(name):
    with tempfile.TemporaryDirectory() as folder:
        _warm_up(Path(folder))
        yield Bench(SUBJECTS[name], Path(folder).resolve())


def _warm_up(folder):
    """Import all that a run and a snapshot need, so that no fork has to."""
    sys.dont_write_bytecode = True
    logging.disable()
    settings = {"tools": Bank(), "db": folder / "warm.db", "model": ScriptedRouter()}
    with Assistant([pay_flow()], **settings) as assistant:
        turn = assistant.start("c", "pay", {"bill": "B-1", "note": "rent"}, user="ann")
        assistant.decide(turn.waiting.id, approve=True, actor="ann")
        take_snapshot(assistant.workflows)


def _in_a_fork(work):
    """An edit may loop for ever: that fork is stopped, and counts as one that does not load."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        status = 1
        gc.disable()  # A collection would copy every page of the parent.
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
            status = 0
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code <= 0, "The diff or the oracle crashed."
    return pickle.loads(answer) if code == 0 else None


def main():
    task = json.load(sys.stdin)
    with bench(sys.argv[1]) as project:
        named = {}
        for name, replacements in task.get("edits", {}).items():
            files = {}
            for file, old, new in replacements:
                text = files.get(file, project.sources[file])
                assert old in text, f"{file} no longer holds {old!r}. Bring this edit up to date."
                files[file] = text.replace(old, new)
            named[name] = project.judge(files)
        count = task.get("mutants", 0)
        harmless = list(project.harmless()) if count else []
        mutants = list(project.mutants(count, task.get("seed")))
    print(json.dumps({"edits": named, "harmless": harmless, "mutants": mutants}))


if __name__ == "__main__":
    main()
