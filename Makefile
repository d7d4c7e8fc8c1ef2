PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
BROWSER_DATA := .venv/node_modules/@mdn/browser-compat-data/data.json
# Three keep two cores busy while one waits for a browser or a server. Each takes the next test in tests/conftest.py's order.
WORKERS ?= -n 3 --maxschedchunk 1
# The tests start dozens of servers, which should not each compile the source.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run app test test-all test-long test-browsers test-install test-cluster bench pictures lint

run: .venv/run-installed
	$(BIN)/python manage.py serve --port $(PORT)

app: .venv/run-installed
	$(BIN)/python -m config.app.build dist/app

test: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m pytest $(WORKERS) -m quick $(ARGS)

test-all: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m pytest $(WORKERS) -m 'not (quick or install or cluster or engines)' $(ARGS)

test-long: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium
	STAFFWORK_FULL_TESTS=1 $(BIN)/python -m pytest $(WORKERS) -m long $(ARGS)

test-browsers: .venv/dev-installed
	PATH="$$PATH:$(CURDIR)/.tools/bin" xvfb-run -a dbus-run-session -- $(BIN)/python -m pytest -m engines tests/engines $(ARGS)

test-install: .venv/dev-installed
	$(BIN)/python -m pytest -m install tests/hosting $(ARGS)

test-cluster: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m tests.cluster -n 2 --dist loadfile $(ARGS)

bench: .venv/dev-installed
	@$(BIN)/python -m tests.browser.chromium
	@$(BIN)/python -m benchmarks $(if $(QUICK),--quick)

pictures: .venv/dev-installed
	@$(BIN)/python -m tests.browser.chromium
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -c 'import django; django.setup(); from tests.browser.pictures import main; main()'

lint: .venv/dev-installed $(BROWSER_DATA)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --lint --quiet templates
	npx --yes @biomejs/biome@2.6 ci
	$(BIN)/python -m tests.oldest_browsers $(BROWSER_DATA)
	$(BIN)/lint-imports --no-cache
	STAFFWORK_DATA_DIR=.venv/lint-data $(BIN)/mypy

$(BROWSER_DATA): | .venv/usable
	npm install --silent --no-save --prefix .venv @mdn/browser-compat-data@8

# No recipe: when it is missing, the next rule runs.
$(BIN)/python:

# An environment that is half made, or whose Python is too old, is made again.
.venv/usable: $(BIN)/python
	@$(BIN)/python -c 'import config.python_version, pip' 2>/dev/null \
		|| { $(PYTHON) config/python_version.py && $(PYTHON) -m venv --clear .venv; }
	@touch $@

.venv/run-installed: requirements.txt .venv/usable
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/dev-installed: requirements.txt requirements-dev.txt .venv/usable
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
