PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo run test test-install test-kill lint bench

demo: .venv/has-demo
	$(BIN)/kitbash demo

run: .venv/has-postgres
	$(BIN)/kitbash run

test: lint
	$(BIN)/pytest -q -n 6 --dist worksteal

test-install: .venv/has-dev
	$(BIN)/pytest -q -n 3 -m install tests/process

test-kill: .venv/has-dev
	KITBASH_TEST_KILLS=100 $(BIN)/pytest -q -rP --show-capture=stdout tests/process/test_kills.py -k random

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
