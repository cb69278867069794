"""The wheel, built from a tree that has a developer's secrets lying about."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LITTER = ("tools/.env", "tools/shop.db", "workflows/.notes.txt", "src/gatewright/.env")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    tree = tmp_path_factory.mktemp("tree")
    for folder in ("src", "workflows", "nodes", "tools", "graphs"):
        shutil.copytree(ROOT / folder, tree / folder)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, tree)
    for name in LITTER:
        (tree / name).write_text("secret")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build, cwd=tree, check=True, capture_output=True)
    with zipfile.ZipFile(next(tree.glob("dist/*.whl"))) as wheel:
        yield wheel


def test_the_wheel_holds_one_package_and_no_litter(wheel):
    names = wheel.namelist()
    assert {name.split("/")[0].partition("-")[0] for name in names} == {"gatewright"}
    assert "gatewright/starter/workflows/refund.py" in names
    assert [name for name in names if wheel.read(name) == b"secret" or name.endswith(".pyc")] == []


def test_the_wheel_runs_the_demo_and_makes_a_project_away_from_the_checkout(wheel, tmp_path):
    wheel.extractall(site := tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(site), "XDG_DATA_HOME": str(tmp_path / "data")}

    def python(*arguments, typing=""):
        command = [sys.executable, *arguments]
        return subprocess.check_output(
            command, input=typing, cwd=tmp_path, env=environment, encoding="utf-8"
        )

    assert python("-c", "import gatewright; print(gatewright.__file__)").startswith(str(site))
    said = python("-m", "gatewright", "chat", "--demo", typing="refund ORD-12345678\nslow\nyes\n")
    assert "refunded" in said.splitlines()[-2]
    python("-m", "gatewright", "init", "shop")
    assert (tmp_path / "shop/graphs/README.md").is_file()
    assert "Proved." in python("-m", "gatewright", "check", "--project", "shop")
