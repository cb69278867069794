import subprocess
import sys
from pathlib import Path


def test_mypy_accepts_good_wiring_and_rejects_each_miswiring():
    sample = Path(__file__).with_name("miswirings.py")
    command = [sys.executable, "-m", "mypy", "--strict", "--disable-error-code=empty-body", sample]
    checked = subprocess.run(
        [*command, "--follow-imports=silent"], capture_output=True, text=True, cwd=sample.parents[2]
    )
    assert checked.returncode == 0, checked.stdout
