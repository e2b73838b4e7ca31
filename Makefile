PYTHON ?= python3
VENV ?= .venv
WORKERS ?= auto
NATIVE ?= 1
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
PLUGINS := $(patsubst plugins/%/ai/kernel,%,$(wildcard plugins/*/ai/kernel))

.PHONY: play test lint kernels clean

play: kernels
	@$(BIN)/minigames

test: $(VENV)/tools kernels
	$(BIN)/pytest -n $(WORKERS) $(ARGS)

lint: $(VENV)/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict minigames host plugins $(wildcard examples/*/*.py)
	$(BIN)/lint-imports

kernels: $(PLUGINS:%=$(VENV)/kernel-%)

$(VENV)/installed: pyproject.toml
	@echo "Setting up $(VENV) ..."
	@test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@$(PIP) install "setuptools>=77" "mypy>=2.5,<2.6"
	@MINIGAMES_KERNEL=none $(PIP) install --no-build-isolation --editable .
	@$(BIN)/python -m compileall -q minigames host plugins
	@touch $@

$(VENV)/tools: $(VENV)/installed
	@MINIGAMES_KERNEL=none $(PIP) install --no-build-isolation --editable ".[dev,testing,httpd,server,cluster]"
	@touch $@

# An extension module hides its edited source, so the old one goes before the new one is built.
.SECONDEXPANSION:
$(VENV)/kernel-%: $$(wildcard plugins/%/ai/kernel/*.py) | $(VENV)/installed
	@echo "Compiling the search kernel of $* ..."
	@rm -rf plugins/$*/ai/kernel/*.so build/*/$*
	@MINIGAMES_KERNEL=$* MINIGAMES_NATIVE=$(NATIVE) $(BIN)/python setup.py --quiet build_ext --inplace --force
	@touch $@

clean:
	rm -rf $(VENV) build plugins/*/ai/kernel/*.so *.egg-info
