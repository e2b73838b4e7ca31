PYTHON ?= python3
VENV ?= .venv
WORKERS ?= auto
NATIVE ?= 1
PIP_FLAGS ?=
LOWEST ?= $(HOME)/.cache/minigames-lowest
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
# A kernel goes by the name of its folder in the SDK, or of its plugin.
KERNELS := $(patsubst minigames/%/kernel,%,$(wildcard minigames/*/kernel)) \
	$(patsubst plugins/%/ai/kernel,%,$(wildcard plugins/*/ai/kernel))
LOCKED := $(BIN)/python tools/build_lock.py

.PHONY: play serve test lowest lint kernels compile wheel clean

# The shell opens at once. The kernels are compiled behind it, and it takes them up when they are ready.
play: $(VENV)/installed
	@$(MAKE) --question --no-print-directory compile || \
		$(LOCKED) --background $(VENV)/kernels.log nice $(MAKE) --jobs 2 compile
	@$(BIN)/minigames

serve: kernels
	@MINIGAMES_KERNEL=none $(PIP) install --no-build-isolation --editable ".[$(if $(findstring --web,$(ARGS)),web,server)]"
	$(BIN)/minigames serve $(ARGS)

test: $(VENV)/tools kernels
	$(BIN)/pytest -n $(WORKERS) $(ARGS)

# The tests, with the oldest release of each dependency that pyproject.toml allows.
lowest: kernels
	@$(PIP) install uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --all-extras -r pyproject.toml
	MINIGAMES_KERNEL=none $(BIN)/uv pip install --quiet --python $(LOWEST) --no-deps --no-build-isolation pip --editable .
	$(LOWEST)/bin/pytest -n $(WORKERS) $(ARGS)

lint: $(VENV)/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict minigames host plugins $(wildcard examples/*/*.py)
	$(BIN)/lint-imports

kernels: $(VENV)/compiler
	@$(LOCKED) $(MAKE) --silent compile

compile: $(KERNELS:%=$(VENV)/kernel-%)

# The wheel is built from the sdist, so no file from this checkout's own build can get into it.
wheel: $(VENV)/installed
	@$(PIP) install build auditwheel patchelf
	rm -rf build/wheel
	$(BIN)/python -m build --outdir build/wheel
	PATH="$(abspath $(BIN)):$$PATH" auditwheel repair --strip --wheel-dir dist build/wheel/*.whl
	cp build/wheel/*.tar.gz dist

# An environment that is too old or half made is replaced.
$(VENV)/installed: pyproject.toml
	@$(BIN)/python tools/check_python.py --with-pip 2>/dev/null || \
		{ $(PYTHON) tools/check_python.py && $(PYTHON) -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV); }
	@echo "Setting up $(VENV) ..."
	@$(PIP) install $(PIP_FLAGS) "setuptools>=77"
	@MINIGAMES_KERNEL=none $(PIP) install $(PIP_FLAGS) --no-build-isolation --editable .
	@$(BIN)/python -m compileall -q -j 0 minigames host plugins
	@touch $@

$(VENV)/compiler: | $(VENV)/installed
	@$(PIP) install --no-compile "mypy>=2.5,<2.6"
	@touch $@

$(VENV)/tools: $(VENV)/installed | $(VENV)/compiler
	@MINIGAMES_KERNEL=none $(PIP) install --no-build-isolation --no-compile --editable ".[dev,testing,httpd,server,web,cluster]"
	@touch $@

# An extension module hides its edited source, so the old one goes before the new one is built.
.SECONDEXPANSION:
$(VENV)/kernel-%: $$(wildcard minigames/$$*/kernel/*.py plugins/$$*/ai/kernel/*.py) | $(VENV)/compiler
	@echo "Compiling the kernel of $* ..."
	@rm -rf minigames/$*/kernel/*.so plugins/$*/ai/kernel/*.so build/*/$*
	@MINIGAMES_KERNEL=$* MINIGAMES_NATIVE=$(NATIVE) $(BIN)/python setup.py --quiet build_ext --inplace --force
	@touch $@

clean:
	rm -rf $(VENV) build dist minigames/*/kernel/*.so plugins/*/ai/kernel/*.so *.egg-info
