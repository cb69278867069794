import subprocess
import sys

import pytest


@pytest.mark.parametrize("flags", [[], ["--blank"]])
def test_a_new_project_is_proved_and_passes_its_own_tests(terminal, tmp_path, flags):
    terminal.run("init", project := tmp_path / "my shop", *flags)
    assert "Proved." in terminal.run("check", cwd=project)
    tests = subprocess.run([sys.executable, "-m", "pytest"], cwd=project, capture_output=True)
    assert tests.returncode == 0, tests.stdout.decode()
    assert "nothing was made" in terminal.run("init", project, *flags, exits=1)


def test_check_names_the_workflow_the_path_and_the_repair(terminal, tmp_path):
    terminal.run("init", tmp_path, "--blank")
    path = tmp_path / "workflows/add_note.py"
    wiring = path.read_text("utf-8")
    path.write_text(wiring.replace("save_note, confirmed", "save_note, note"), "utf-8")
    faults = terminal.run("check", cwd=tmp_path, exits=1)
    assert "fault: add_note: " in faults and "-> save_note" in faults and "confirm" in faults

    path.write_text(wiring.replace("notes.check_new", "notes.chek_new"), "utf-8")
    assert "workflows/add_note.py, line" in terminal.run("check", cwd=tmp_path, exits=1)
