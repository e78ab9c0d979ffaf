PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS ?= inference structure em dynamic fault_trees itemsets sensitivity coding events event_labels drafts definitions causes links levels decisions corrected_shares further_checks false_findings false_patterns false_headlines trends plans interval_coverage reading workbench_network workbench_coding whole_study scale breadth workbench_settings changes workbench_explore

.PHONY: demo test lint wheel-check bench

$(BIN)/handrail: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/dev-installed: $(BIN)/handrail
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@

demo: $(BIN)/handrail
	$(BIN)/handrail demo

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Each core has a test process, so BLAS threads would only contend. A file stays in one process,
# which then builds its fixtures once.
test: lint
	scripts/install_chromium.sh
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile

# Builds the wheel, installs it in a new environment and runs the demo outside the checkout.
wheel-check: .venv/dev-installed
	$(BIN)/python scripts/check_wheel.py

bench: .venv/dev-installed
	scripts/install_chromium.sh
	for name in $(BENCHMARKS); do $(BIN)/python benchmarks/$$name.py || exit 1; done
