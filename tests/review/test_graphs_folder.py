import re

import pytest

from gatewright import Workflow
from gatewright.conversation.frontend import FrontEnd
from gatewright.review.diagrams.graphs_folder import drift, graph_files, update
from tests.review.projects import ROOT
from tests.review.samples import bank_tables


@pytest.fixture
def files(tmp_path):
    files = graph_files(bank_tables())
    update(tmp_path, files)
    return files


@pytest.mark.parametrize(("folder", "language"), [("graphs", "en"), ("graphs/zh", "zh")])
def test_the_committed_diagrams_are_up_to_date(desk, folder, language):
    files = graph_files(desk.workflows, language=language, texts=FrontEnd(desk).texts)
    assert drift(ROOT / folder, files) == {}, f"Run: gatewright graph --write --language {language}"


def test_other_fonts_and_line_endings_are_no_drift(files, tmp_path):
    moved = re.sub(r' x="[\d.]+"', ' x="7"', files["pay.svg"])
    assert moved != files["pay.svg"]
    (tmp_path / "pay.svg").write_text(moved, "utf-8")
    (tmp_path / "pay.mmd").write_text(files["pay.mmd"], "utf-8", newline="\r\n")
    assert update(tmp_path, files) == {}
    assert (tmp_path / "pay.svg").read_text("utf-8") == moved


def test_an_edited_or_missing_file_is_drift(files, tmp_path):
    (tmp_path / "pay.svg").write_text(files["pay.svg"].replace("Over 500", "Over 5"), "utf-8")
    (tmp_path / "pay.mmd").unlink()
    assert update(tmp_path, files) == {"pay.svg": "out of date", "pay.mmd": "missing"}
    assert drift(tmp_path, files) == {}


def test_only_our_own_files_are_deleted(files, tmp_path):
    (tmp_path / "logo.svg").write_text("<svg/>")
    flow = Workflow("pay")
    flow.reply("Nothing to pay.")
    found = update(tmp_path, graph_files({"pay": flow.build()}))
    assert found["pay.svg"] == found["README.md"] == "out of date"
    assert found["dispute.svg"] == found["dispute.mmd"] == "left over"
    assert not (tmp_path / "dispute.svg").exists()
    assert (tmp_path / "logo.svg").exists()


def test_the_index_links_every_file(files):
    assert set(re.findall(r"\]\((.+?)\)", files["README.md"])) == set(files) - {"README.md"}
