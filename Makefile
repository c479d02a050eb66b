PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

.PHONY: demo test lint bench fuzz pictures boards regions constraints

demo: .venv/installed
	@$(BIN)/warroom demo

test: .venv/installed-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/mypy --strict tests/user_script.py
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python benchmarks/first_map.py
	$(BIN)/python benchmarks/corpus_check.py
	$(BIN)/python benchmarks/engine.py
	$(BIN)/python benchmarks/chatty_letter.py
	$(BIN)/python benchmarks/long_game.py
	$(BIN)/python benchmarks/long_log.py
	$(BIN)/python benchmarks/bulletin.py
	$(BIN)/python benchmarks/large_dump.py
	$(BIN)/python benchmarks/forecast.py
	$(BIN)/python benchmarks/large_page.py
	$(BIN)/python benchmarks/atlas.py
	$(BIN)/python benchmarks/growth.py
	$(BIN)/python benchmarks/long_replay.py
	$(BIN)/python benchmarks/long_replay.py --style atlas
	$(BIN)/python benchmarks/large_text.py
	$(BIN)/python benchmarks/patterns.py
	OPENBLAS_NUM_THREADS=1 $(BIN)/python benchmarks/layouts.py --seeds 2

fuzz: .venv/installed-dev
	$(PIP) install --group fuzz
	for target in $$($(BIN)/python fuzz/fuzz.py --list); do \
		$(BIN)/python fuzz/fuzz.py $$target -max_total_time=60 || exit 1; done

pictures: .venv/installed-dev
	$(BIN)/python docs/pictures/remake.py

boards: .venv/installed
	$(BIN)/python scripts/remake_boards.py

regions: .venv/installed
	$(BIN)/python scripts/remake_regions.py
	$(BIN)/python scripts/remake_text_grids.py

# Pins the development tools anew. Needs uv.
constraints:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev pyproject.toml -o constraints.txt

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) install -c constraints.txt -e .
	@touch $@

# pip reads dependency groups from 25.1 on.
.venv/installed-dev: .venv/installed
	$(PIP) install "pip>=25.1"
	$(PIP) install -c constraints.txt --group dev
	@touch $@
