PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4

.PHONY: demo test test-browser test-services test-models lint translations

demo: $(READY)
	$(BIN)/yakugo demo --port $(PORT)

test: $(READY)
	$(PYTEST) --dist loadfile --ignore tests/faults --ignore tests/browser --ignore tests/models

test-browser: $(READY)
	$(PYTEST) --dist loadfile tests/browser

# Starts private PostgreSQL and Redis servers, so their programs must be installed.
test-services: $(READY)
	$(BIN)/python -m tests.services env $(PYTEST) --dist loadfile tests/platform
	$(PYTEST) tests/faults

# Downloads small language models, and serves one on loopback.
test-models: $(READY) .venv/comet/.ready
	$(BIN)/pytest tests/models

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	YAKUGO_HOME=.venv/home $(BIN)/mypy
	$(BIN)/lint-imports

translations: $(READY)
	YAKUGO_HOME=.venv/home $(BIN)/python manage.py translations

# COMET pins libraries of its own.
.venv/comet/.ready: tests/models/comet/requirements.txt
	$(PYTHON) -m venv .venv/comet
	.venv/comet/bin/pip install --quiet --no-compile --requirement $<
	touch $@

$(READY): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	$(BIN)/python -m compileall -q scoring baselines platform
	touch $@
