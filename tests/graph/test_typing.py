import subprocess
import sys
from pathlib import Path
from typing import get_args

from gatewright.graph import table


def test_mypy_accepts_good_wiring_and_rejects_each_miswiring():
    sample = Path(__file__).with_name("miswirings.py")
    command = [sys.executable, "-m", "mypy", "--strict", "--disable-error-code=empty-body", sample]
    checked = subprocess.run(
        [*command, "--follow-imports=silent"], capture_output=True, text=True, cwd=sample.parents[2]
    )
    assert checked.returncode == 0, checked.stdout


def test_every_class_of_node_is_in_the_closed_union_under_a_kind_of_its_own():
    classes = {one for one in vars(table).values() if isinstance(one, type)}
    concrete = {one for one in classes if issubclass(one, table.Node) and "kind" in vars(one)}
    assert concrete == set(get_args(table.AnyNode))
    assert sorted(one.kind for one in concrete) == sorted(get_args(table.NodeKind))
