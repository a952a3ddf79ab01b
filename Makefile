PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench chromium

run: .venv/runtime
	$(BIN)/treeviz

test: .venv/tools chromium
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

bench: .venv/tools chromium
	$(BIN)/pip install --quiet --group bench
	$(BIN)/python -m benchmarks $(ONLY)

# The browser tests use the Chromium on PATH, or else Playwright's own.
chromium: .venv/tools
	command -v chromium || $(BIN)/playwright install chromium

.venv/runtime: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet "pip>=25.1"
	$(BIN)/pip install --editable .
	touch $@

.venv/tools: .venv/runtime
	$(BIN)/pip install --group test
	touch $@
