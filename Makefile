PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/.demo
	$(BIN)/freshner demo

test: .venv/.dev
	$(BIN)/pytest -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# A stamp per extra, so that pip runs again only when the dependencies change.
# On Linux, PyPI's PyTorch comes with several GB of CUDA, which the tests do not need. pip takes the
# CPU build instead if PIP_EXTRA_INDEX_URL or PIP_FIND_LINKS shows it one (see PyTorch's install page).
.venv/.demo .venv/.dev: .venv/.%: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
