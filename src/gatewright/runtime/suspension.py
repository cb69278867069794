"""While a workflow is suspended, its runs stop before anything is sent, and keep their yeses."""

from gatewright.events import RunResumed, RunSuspended
from gatewright.language.builtin import TEXTS
from gatewright.runtime.exceptions import Waiting
from gatewright.runtime.execution import Execution
from gatewright.runtime.host import Host
from gatewright.runtime.run import Run
from gatewright.runtime.waits import ForResume


def stop_if_suspended(execution: Execution, node: str) -> None:
    """A block that has begun is let through, since half of it must not be left standing."""
    run, host = execution.run, execution.host
    if run.block:
        return
    if (suspension := host.suspension(run.workflow)) is None:
        _release(run, host)
        return
    if not isinstance(run.waits_for, ForResume):
        execution.drop_pause()
        run.waits_for = ForResume(kind="resume", node=node)
        host.record(RunSuspended(run.workflow, run.id, node, suspension.suspended_by))
        host.say(TEXTS["suspended"](title=execution.table.title))
    raise Waiting


def wake(runs: list[Run], host: Host) -> bool:
    """Ready the runs whose suspension has ended. False if there are none."""
    stopped = (run for run in runs if isinstance(run.waits_for, ForResume))
    woken = [run for run in stopped if host.suspension(run.workflow) is None]
    for run in woken:
        _release(run, host)
        run.status = "ready"
    return bool(woken)


def _release(run: Run, host: Host) -> None:
    if isinstance(run.waits_for, ForResume):
        run.waits_for = None
        host.record(RunResumed(run.workflow, run.id))
