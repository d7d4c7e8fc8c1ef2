PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test test-install test-cluster bench lint

run: .venv/run-installed
	$(BIN)/python manage.py serve --port $(PORT)

test: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m pytest -n 2 $(ARGS)

test-install: .venv/dev-installed
	$(BIN)/python -m pytest -m install tests/hosting/test_install.py $(ARGS)

test-cluster: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m tests.cluster -n 2 $(ARGS)

bench: .venv/dev-installed
	@$(BIN)/python -m tests.browser.chromium
	@$(BIN)/python -m benchmarks $(if $(QUICK),--quick)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	STAFFWORK_DATA_DIR=.venv/lint-data $(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/dev-installed: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
