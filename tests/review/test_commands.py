"""`graph` and `review`. Whatever loads a project other than the order desk needs a process."""

import json
import os
import py_compile
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
import yaml
from typer.testing import CliRunner

from gatewright import GatewrightError
from gatewright.cli import app
from tests.review.projects import ROOT, commit_all, contents, copy_desk, edit, gatewright
from tests.support.browser import PHONE, browser, page  # noqa: F401
from tools.shop import SqliteShop
from workflows import assistant as order_desk

REFUND = {"order_id": "ORD-20000001", "reason": "too slow"}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """A command on the order desk, in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOP_DB", str(tmp_path / "shop.db"))
    monkeypatch.setenv("GATEWRIGHT_DB", str(tmp_path / "state.db"))

    def invoke(*arguments):
        place = [] if "--demo" in arguments else ["--project", str(ROOT)]
        result = CliRunner().invoke(app, [*arguments, *place], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


@pytest.fixture
def blank(tmp_path):
    assert CliRunner().invoke(app, ["init", "--blank", str(tmp_path / "notes")]).exit_code == 0
    return tmp_path / "notes"


def pause_a_refund(folder):
    with (
        closing(SqliteShop(folder / "shop.db")) as shop,
        order_desk(db=folder / "state.db", model="embedded", tools=shop) as assistant,
    ):
        turn = assistant.start("c1", "refund", REFUND, user="demo")
        assistant.decide(turn.waiting.id, approve=True, actor="demo")


def rows_of(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def test_graph_prints_the_map_or_a_workflow_and_makes_no_database(run, tmp_path):
    assert "○ Refund or return" in run("graph")
    assert "■ 执行退款" in run("graph", "refund", "--language", "zh-CN")
    assert run("graph", "Cancel-Order", "--format", "Mermaid").startswith("flowchart TD")
    assert json.loads(run("graph", "refund", "-f", "json", "--data"))["data_edges"]
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.PNG", b"\x89PNG"), ("new/a.svg", b"<svg"), ("a.mmd", b"flowchart"), ("a.dot", b"digraph")],
)
def test_the_suffix_gives_the_format(run, tmp_path, name, start):
    assert run("graph", "human", "--out", name) == ""
    assert (tmp_path / name).read_bytes().startswith(start)


def test_graph_marks_where_a_conversation_waits(run, tmp_path):
    pause_a_refund(tmp_path)
    margins = {
        line.lstrip("✓▶│ "): line[0] for line in run("graph", "-c", "c1").split("\n") if line
    }
    assert margins["· Work out the refund"] == "✓"
    assert margins["· List refund methods"] == " "
    assert "▶ │  ◆ Supervisor approves" in run("graph", "refund", "-c", "c1")
    with pytest.raises(GatewrightError, match="The latest are: c1"):
        run("graph", "-c", "c2")
    with pytest.raises(GatewrightError, match="no run of human"):
        run("graph", "human", "-c", "c1")


@pytest.mark.parametrize(
    ("command", "repair"),
    [
        ("graph refnud", "Use order_status, refund"),
        ("graph --format pdf", "one of text, mermaid"),
        ("graph --out refund.py", "names no format"),
        ("graph --data", "Name it"),
        ("graph refund --check", "alone"),
        ("graph --write --demo", "Add --out FOLDER"),
        ("graph --write --language ../x", "language"),
        ("graph -c c1 --db typo.db", "no database typo.db"),
        ("review", "--out review.html"),
        ("review --out r.html --fail-if-weakened", "--against main"),
        ("review --against main --fail-on cosmetic", "weakened or risky"),
        ("review --against main --out notes.md", "review.html"),
        ("review --against main --json --markdown", "not both"),
        ("review --against main --demo", "gatewright init"),
    ],
)
def test_a_wrong_command_names_its_repair_and_makes_nothing(run, tmp_path, command, repair):
    with pytest.raises(GatewrightError, match=repair):
        run(*command.split())
    assert contents(tmp_path) == {}


def test_check_fails_on_drift_until_the_folder_is_written(blank):
    assert gatewright(blank, "graph", "--write", PYTHONHASHSEED="1").stderr == ""
    drawn = contents(blank / "graphs")
    gatewright(blank.parent, "graph", "--check", "--project", "notes", PYTHONHASHSEED="2")
    edit(blank, "nodes/notes.py", "Save the note", "Keep the note")
    assert "add_note.svg is out of date" in gatewright(blank, "graph", "--check", status=1).stdout
    assert contents(blank / "graphs") == drawn


def test_the_demo_is_reviewed_from_an_installed_package_which_stays_as_it_is(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(ROOT / "src/gatewright", tmp_path / "site/gatewright", ignore=ignore)
    starter = contents(copy_desk(package / "starter"))
    variables = {"PYTHONPATH": str(package.parent), "XDG_DATA_HOME": str(tmp_path / "data")}
    gatewright(tmp_path, "review", "--demo", "--out", "review.html", **variables)
    assert '"APPROVAL_LIMIT": "500"' in (tmp_path / "review.html").read_text("utf-8")
    assert contents(package / "starter") == starter


def test_against_needs_a_repository_and_a_revision(blank):
    apart = {"GIT_CEILING_DIRECTORIES": str(blank.parent)}
    command = ["review", "--against", "main~9"]
    assert "inside a git repository" in gatewright(blank, *command, status=1, **apart).stderr
    commit_all(blank)
    assert "or fetch it" in gatewright(blank, *command, status=1).stderr


def test_an_unchanged_project_passes_and_a_missing_database_is_not_made(blank):
    commit_all(blank)
    done = gatewright(blank, "review", "--against", "HEAD", "--fail-if-weakened", "--json")
    report = json.loads(done.stdout)
    assert report == {"against": "HEAD", "changes": [], "paused": None, "weakened": False}
    done = gatewright(blank, "review", "--against", "HEAD", "--db", "typo.db", status=1)
    assert "There is no database typo.db" in done.stderr
    assert not (blank / "typo.db").exists()


def test_fail_on_risky_fails_on_what_was_not_compared_and_names_it(tmp_path):
    project = copy_desk(tmp_path / "desk")
    for name in ("tools/limits.json", "notes.md"):
        (project / name).write_text("500")
    commit_all(project)
    edit(project, "notes.md", "500", "900")
    with (project / "workflows/examples/human.txt").open("a", encoding="utf-8") as examples:
        examples.write("fetch me somebody\n")
    flags = ["review", "--against", "HEAD", "--fail-on", "risky"]
    assert "Changed, but not compared\n  notes.md\n" in gatewright(project, *flags).stdout

    edit(project, "tools/limits.json", "500", "900")
    edit(project, "tools/shop/sqlite.py", '"shop.db"', '"other.db"')
    report = gatewright(project, *flags, "--language", "zh", status=1).stdout
    assert "有 2 个改动过的文件未经比较" in report
    assert "tools/limits.json：助手会用到\n  tools/shop/sqlite.py：助手会用到" in report


def test_check_warns_of_a_card_that_hides_a_field_but_not_of_the_users_own_name(blank):
    assert "Warnings: 0" in gatewright(blank, "check", "--strict").stdout
    edit(blank, "nodes/notes.py", "{text}", "it")
    assert "covers text, which" in gatewright(blank, "check", "--strict", status=1).stdout


def test_stale_bytecode_hides_no_edit(blank):
    commit_all(blank)
    source = blank / "nodes/notes.py"
    py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    before = source.stat()
    edit(blank, "nodes/notes.py", "Save the note", "Keep the note")
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "is labelled differently" in gatewright(blank, "review", "--against", "HEAD").stdout


def test_a_weakened_guard_in_a_subfolder_fails_and_nothing_is_touched(tmp_path, page):  # noqa: F811
    repository = tmp_path / "我的 repository"
    project = copy_desk(repository / "services" / "desk")
    commit_all(repository)
    pause_a_refund(tmp_path)
    edit(project, "workflows/refund.py", 'confirmed, role="supervisor"', 'confirmed, role="intern"')
    databases = [tmp_path / "state.db", tmp_path / "shop.db"]
    tree, rows = contents(repository), [rows_of(path) for path in databases]

    flags = ["--against", "HEAD", "--markdown", "--fail-if-weakened", "--db", databases[0]]
    out = tmp_path / "review.html"
    done = gatewright(project, "review", *flags, "--out", out, status=1, SHOP_DB=str(databases[1]))

    weakened = "issue_refund is now approved by an intern, not a supervisor"
    assert f"### Guards weakened\n\n- refund: {weakened}\n" in done.stdout
    assert "c1 (refund, approval) is asked again at unshipped.approve_intern" in done.stdout
    assert "```mermaid" in done.stdout
    assert (contents(repository), [rows_of(path) for path in databases]) == (tree, rows)

    page.set_viewport_size(PHONE)
    page.goto(out.as_uri())
    assert "c1" in page.inner_text(".change.asked_again")
    page.click(".change.weakened a")
    assert weakened in page.inner_text("aside")
    assert page.get_attribute("[data-node='unshipped.approve_intern']", "data-state") == "changed"


def test_the_documented_job_reports_a_pull_request_and_fails_it(blank):
    manual = (ROOT / "docs/design-review.md").read_text("utf-8")
    job = yaml.safe_load(manual.partition("```yaml\n")[2].partition("```")[0])
    (step,) = [step for step in job["jobs"]["review"]["steps"] if step.get("id") == "diff"]
    command = step["run"].partition(">")[0].replace("$GITHUB_BASE_REF", "main")
    commit_all(blank)
    subprocess.run(["git", "update-ref", "refs/remotes/origin/main", "HEAD"], cwd=blank, check=True)
    edit(blank, "nodes/notes.py", "    return ", "    return None or ")
    comment = gatewright(blank, *shlex.split(command)[1:], status=1).stdout
    assert comment.startswith("## Design review against origin/main")
    assert "a look.**" in comment
    assert (blank / "review.html").exists()
