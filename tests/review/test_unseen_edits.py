"""Edits that leave every node's own code as it was, and must still fail `--fail-on risky`."""

import subprocess

import pytest

from tests.review.projects import commit_all, edit, gatewright

PROJECT = """\
import functools
import logging
import operator
import sys

from pydantic import BaseModel

from gatewright import Assistant, Confirmed, Context, Refusal, Text, Workflow, operation

sys.path.append("plugins")
log = logging.getLogger(__name__)
pick = operator.attrgetter("amount")
TEXTS = {"en": {"confirm.how": "Reply YES to go ahead.", "choose.none": "Nothing here."}}


class Bank:
    def pay(self, amount): ...
    def charge(self, amount): ...


class Fee(BaseModel):
    amount: int


@functools.singledispatch
def size(value):
    return 0


@size.register
def _(value: int):
    return value


def draft(amount: int) -> Fee | Refusal:
    return Fee(amount=amount) if size(amount) < 100 else Refusal("large", "Too much.")


def is_even(fee: Fee) -> Fee | Refusal:
    return Refusal("odd", "Odd.") if fee.amount % 2 else fee


def pays_too(fee: Fee) -> Fee | Refusal:
    return Refusal("failed", "Failed.") if Bank().pay(fee.amount) else fee


@operation(lookups=[], resource=None, idempotent=False)
def charge(context: Context, yes: Confirmed[Fee]) -> None:
    context.tools.charge(pick(yes.payload))


def card(fee: Fee) -> Text:
    return Text("Charge {amount}", zh="收取 {amount}")(amount=fee.amount)


flow = Workflow("fee")
fee = flow.step(draft, flow.ask("amount", int, "How much?"))
flow.write(charge, flow.confirm(fee, show=card))
flow.reply("Done.")


def assistant(**settings):
    return Assistant([flow], **{"tools": Bank(), "texts": TEXTS, **settings})


if __name__ == "__main__":
    print("Run me.")
"""
NOT_COMPARED = "fees.py: the assistant uses it"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fees")
    (folder / "fees.py").write_text(PROJECT, "utf-8")
    (folder / "pyproject.toml").write_text('[tool.gatewright]\nassistant = "fees:assistant"\n')
    commit_all(folder)
    return folder


def review(project, *edits, status):
    subprocess.run(["git", "checkout", "-q", "fees.py"], cwd=project, check=True)
    for old, new in edits:
        edit(project, "fees.py", old, new)
    arguments = ["review", "--against", "HEAD", "--fail-on", "risky"]
    return gatewright(project, *arguments, status=status, PYTHONDONTWRITEBYTECODE="1").stdout


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("flow = Workflow", "Bank.charge = Bank.pay\nflow = Workflow", NOT_COMPARED),
        ('"Done.")\n', '"Done.")\nif log:\n    setattr(Bank, "charge", Bank.pay)\n', NOT_COMPARED),
        ("    return value\n", "    return 0\n", NOT_COMPARED),
        ("getLogger(__name__)", "getLogger(__name__).getChild('x')", NOT_COMPARED),
        ("收取", "退还", "may mean something else"),
        ("to go ahead", "to stop this", "“confirm.how” is reworded"),
        ("flow.write(", "flow.step(pays_too, fee)\nflow.write(", "the step pays_too is added"),
    ],
    ids=[
        "patch",
        "call",
        "handler",
        "library's object",
        "card",
        "built-in text",
        "check that pays",
    ],
)
def test_an_edit_that_is_not_shown_to_be_harmless_needs_a_look(project, old, new, says):
    report = review(project, (old, new), status=1)
    assert "a look." in report.partition("\n")[0]
    assert says in report


def test_harmless_edits_pass_beside_statements_that_run_on_import(project):
    edits = [
        ("How much?", "What amount?"),
        ("Nothing here.", "There is none."),
        ("Run me.", "Start me."),
        (
            "    return value\n",
            '    """A number is its own size."""\n    return (value)  # As is.\n',
        ),
        ("flow.write(", "flow.step(is_even, fee)\nflow.write("),
    ]
    assert "No guard is weakened." in review(project, *edits, status=0)
