PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo run test lint bench

demo: .venv/has-demo
	$(BIN)/kitbash demo

run: .venv/has-postgres
	$(BIN)/kitbash run

test: lint
	$(BIN)/pytest -q -n 4

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m tests.bench $(ARGS)

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[$*]"
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
