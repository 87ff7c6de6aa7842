PYTHON ?= python3
BIN := .venv/bin
# How many processes run the tests: one for each core. JOBS=0 suits a debugger.
JOBS ?= logical
PYTEST := $(BIN)/pytest --numprocesses $(JOBS) --maxprocesses 8
INSTALLED := .venv/installed
DEV_INSTALLED := .venv/dev-installed
GENERATOR := .venv/client-generator
# A Dart or a geckodriver on PATH will do. Otherwise one is installed here.
DART := $(or $(shell command -v dart),.venv/dart/bin/dart)
GECKODRIVER := $(or $(shell command -v geckodriver),.venv/geckodriver/bin/geckodriver)

# The tests start hundreds of servers, and each would otherwise compile all of the source.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run compile-bots test test-clients test-web lint format schema chaos bench

run: $(INSTALLED)
	$(BIN)/sobremesa serve $(ARGS)

# Test servers are short-lived, and each would otherwise begin compiling the bots anew.
compile-bots: $(INSTALLED)
	$(BIN)/python -m ai.warmup

test: $(DEV_INSTALLED) $(GENERATOR)/installed compile-bots
	$(PYTEST) --ignore tests/clients --ignore tests/web $(ARGS)

test-clients: $(DEV_INSTALLED) compile-bots tests/clients/node_modules clients/javascript/node_modules \
		examples/typescript/node_modules examples/react/node_modules \
		tests/clients/openapi/node_modules $(DART)
	$(PYTEST) tests/clients $(ARGS)

test-web: $(DEV_INSTALLED) compile-bots tests/web/node_modules clients/javascript/node_modules \
		examples/react/node_modules $(GECKODRIVER)
	$(PYTEST) tests/web $(ARGS)

chaos: $(DEV_INSTALLED) compile-bots
	$(BIN)/python -m tests.chaos.storm $(ARGS)
	$(BIN)/python -m tests.chaos.tournaments

bench: $(DEV_INSTALLED) compile-bots benchmarks/service/boardgame/node_modules
	$(BIN)/python -m benchmarks.service $(ARGS)

lint: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(DEV_INSTALLED)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

schema: $(DEV_INSTALLED) clients/javascript/node_modules
	$(BIN)/sobremesa schema > schema.graphql
	$(BIN)/sobremesa schema --openapi > docs/openapi.json
	node clients/javascript/generate.js
	$(BIN)/sobremesa schema --operator | $(BIN)/python clients/python/generate.py

%/node_modules: %/package.json
	npm install --prefix $* --no-package-lock --no-audit --no-fund --ignore-scripts
	touch $@

$(INSTALLED): pyproject.toml clients/python/pyproject.toml deploy/requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint deploy/requirements.txt --editable . --editable clients/python
	touch $@

$(DEV_INSTALLED): $(INSTALLED) deploy/requirements-dev.txt
	$(BIN)/pip install --quiet --constraint deploy/requirements.txt \
		--constraint deploy/requirements-dev.txt --editable '.[dev]'
	touch $@

$(GENERATOR)/installed: deploy/requirements-generator.txt | $(INSTALLED)
	$(PYTHON) -m venv $(GENERATOR)
	$(GENERATOR)/bin/pip install --quiet --requirement $<
	touch $@

.venv/dart/bin/dart: | $(INSTALLED)
	$(BIN)/python -m tests.support.install_program 'dart-sdk >=3,<4' .venv/dart

.venv/geckodriver/bin/geckodriver: | $(INSTALLED)
	$(BIN)/python -m tests.support.install_program 'geckodriver >=0.36' .venv/geckodriver
