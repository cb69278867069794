"""Dropping a safeguard from the real refund workflow is a type error."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Each copy loses one line, and passes on what that line was given.
EDITS = {
    "untouched": ("", ""),
    "no_lookup": ("order = find_order(flow)", 'order = flow.ask("order_id", str, "Which order?")'),
    "no_confirmation": ("confirmed = flow.confirm(draft,", "confirmed = draft  #"),
    "no_approval": ("approved = flow.approve(confirmed,", "approved = confirmed  #"),
    "no_return_confirmation": ("agreed = flow.confirm(request,", "agreed = request  #"),
    "no_return_approval": ("refunds.request_return, allowed)", "refunds.request_return, agreed)"),
}


def test_mypy_rejects_refund_without_its_lookup_confirmation_or_approval(tmp_path):
    source = (ROOT / "workflows/refund.py").read_text("utf-8")
    for name, (line, instead) in EDITS.items():
        assert line in source
        (tmp_path / f"{name}.py").write_text(source.replace(line, instead), "utf-8")
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", *tmp_path.glob("*.py")]
    checked = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    errors = [line for line in checked.stdout.splitlines() if ": error: " in line]
    rejected = {Path(line.partition(".py:")[0]).name for line in errors}
    assert rejected == EDITS.keys() - {"untouched"}, checked.stdout
