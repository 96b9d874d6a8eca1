PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test lint translations

demo: $(READY)
	$(BIN)/yakugo demo --port $(PORT)

test: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	YAKUGO_HOME=.venv/home $(BIN)/mypy
	$(BIN)/lint-imports

translations: $(READY)
	YAKUGO_HOME=.venv/home $(BIN)/python manage.py translations

$(READY): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	$(BIN)/python -m compileall -q scoring baselines platform
	touch $@
