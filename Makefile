PYTHON ?= python3
BIN := .venv/bin
# No standard input, so that a conversation piped into `make chat` reaches the chat.
INSTALL := </dev/null $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: chat serve test live lint

chat: .venv/run.stamp
	@$(BIN)/gatewright chat $(ARGS)

serve: .venv/run.stamp
	@$(BIN)/gatewright serve --demo $(ARGS)

test: .venv/dev.stamp
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 -ra $(ARGS)

live: .venv/dev.stamp
	$(BIN)/python -m tests.routing.live $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/gatewright check
	$(BIN)/gatewright graph --check
	$(BIN)/gatewright graph --check --language zh

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Gatewright needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv (once, about a minute)" >&2
	@$(INSTALL) . >&2
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/run.stamp
