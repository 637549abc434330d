# Any Python 3 with venv. It only installs uv, which finds or downloads the version in .python-version.
PYTHON ?= python3
SCENARIO ?= cologne8
# What `setup` installs, and where. docker/Dockerfile sets these.
VENV ?= .venv
PACKAGE ?= --editable '.[dev]'

# Otherwise every worker process would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

BIN := $(VENV)/bin
UV := .uv/bin/uv

.PHONY: run test test-all lint setup lock

run: setup
	$(BIN)/traffic-rl run $(SCENARIO)

test: setup
	$(BIN)/pytest -n 2 --dist worksteal -m 'not slow'

test-all: setup
	$(BIN)/pytest -n 2 --dist worksteal

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: $(VENV)/installed

# Move every dependency to its latest allowed release.
lock: | $(UV)
	$(UV) pip compile --quiet --upgrade --all-extras --python-version $(file < .python-version) --python-platform linux \
		--no-annotate --custom-compile-command 'make lock' --output-file constraints.txt pyproject.toml

$(VENV)/installed: pyproject.toml constraints.txt .python-version | $(UV)
	scripts/install-system-packages
	$(UV) venv --quiet --allow-existing $(VENV)
	$(UV) pip install --python $(VENV) --constraints constraints.txt $(PACKAGE)
	[ ! -d traffic_rl ] || $(BIN)/python -m compileall -q traffic_rl
	touch $@

$(UV):
	@# Outside the checkout, where pyenv does not read .python-version, which it may not have.
	cd / && $(PYTHON) -m venv --clear "$(CURDIR)/.uv"
	.uv/bin/pip install --quiet --disable-pip-version-check 'uv~=0.14'
