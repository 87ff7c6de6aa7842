PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
DEV_INSTALLED := .venv/dev-installed

.PHONY: run test test-clients test-web lint format schema chaos bench

run: $(INSTALLED)
	$(BIN)/sobremesa serve $(ARGS)

test: $(DEV_INSTALLED)
	$(BIN)/pytest --ignore tests/clients --ignore tests/web $(ARGS)

lint: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(DEV_INSTALLED)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

schema: $(INSTALLED)
	$(BIN)/sobremesa schema > schema.graphql
	$(BIN)/sobremesa schema --openapi > docs/openapi.json

$(INSTALLED): pyproject.toml deploy/requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint deploy/requirements.txt --editable .
	touch $@

$(DEV_INSTALLED): $(INSTALLED) deploy/requirements-dev.txt
	$(BIN)/pip install --quiet --constraint deploy/requirements.txt \
		--constraint deploy/requirements-dev.txt --editable '.[dev]'
	touch $@
