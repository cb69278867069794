"""A small project with one of every guard, for the tests to edit."""

from expenses.books import Books
from expenses.flows import WORKFLOWS

from gatewright import Assistant


def assistant(**settings):
    return Assistant(WORKFLOWS, **({"tools": Books()} | settings))
