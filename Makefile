PYTHON ?= python3
BIN := .venv/bin
# No standard input, so that a conversation piped into `make chat` reaches the chat.
INSTALL := </dev/null $(BIN)/python scripts/install.py
NPM_INSTALL := npm install --no-package-lock --no-audit --no-fund --ignore-scripts
VENDURE := examples/vendure/server
# The workers fill the cores already, so NumPy's own threads would only spin against them.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal -ra

# A module is compiled when it is first imported. Unless that is kept, every start pays it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: chat serve test quick live lint lint-js vendure test-vendure

chat: .venv/run.stamp
	@$(BIN)/gatewright chat $(ARGS)

serve: .venv/run.stamp
	@$(BIN)/gatewright serve --demo $(ARGS)

test: .venv/dev.stamp
	$(PYTEST) $(ARGS)

quick: .venv/dev.stamp
	$(PYTEST) -m "not slow" $(ARGS)

live: .venv/dev.stamp
	$(BIN)/python -m tests.routing.live $(ARGS)

vendure: .venv/run.stamp $(VENDURE)/node_modules/install.stamp
	@PYTHONPATH=examples/vendure $(BIN)/python -m vendure_desk.sandbox $(ARGS)

# In one process, since each worker would start a Vendure of its own.
test-vendure: .venv/dev.stamp $(VENDURE)/node_modules/install.stamp
	$(BIN)/python -m pytest -ra examples/vendure $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/gatewright check
	$(BIN)/gatewright graph --check
	$(BIN)/gatewright graph --check --language zh

# The files listed in .ci/tsconfig.exempt.json predate these checks. Add none to the list.
lint-js: node_modules/install.stamp
	node_modules/.bin/eslint --max-warnings 0
	node_modules/.bin/tsc --build .ci/tsconfig.browser.json .ci/tsconfig.node.json

node_modules/install.stamp: package.json
	$(NPM_INSTALL) --include dev
	@touch $@

$(VENDURE)/node_modules/install.stamp: $(VENDURE)/package.json
	@command -v npm >/dev/null || { echo "Vendure needs Node.js 20 or later, and npm." >&2; exit 1; }
	cd $(VENDURE) && $(NPM_INSTALL) --loglevel error
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Gatewright needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv (once)" >&2
	@$(INSTALL) . >&2
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --compile '.[dev]'
	@touch $@ .venv/run.stamp
