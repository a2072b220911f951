PYTHON ?= python3
VENV ?= .venv
PY := $(VENV)/bin/python
LOWEST ?= build/lowest
# Installing compiles them.
CATALOGUES := $(wildcard companion/locale/*/LC_MESSAGES/*.po)

.PHONY: run demo test test-lowest gallery pictures catalogues bench stress tune matches chances webkit device-test clean

run: $(VENV)/.run
	@$(PY) -m companion run $(ARGS)

demo: $(VENV)/.run
	@$(PY) -m companion replay examples/*.txt
	@mkdir -p build/demo
	@for record in examples/*.txt; do \
		$(PY) -m companion screenshot $$record -o build/demo/$$(basename $$record .txt).png || exit 1; \
	done
	@echo; echo "Pictures of the screens:"; ls build/demo/*.png

test: $(VENV)/.dev
	$(PY) -m pytest -q -n auto $(ARGS)

# The same tests, on the lowest version of each dependency that pyproject.toml allows.
test-lowest: $(LOWEST)/.dev-lowest
	ON_LOWEST_VERSIONS=1 $(LOWEST)/bin/python -m pytest -q $(ARGS)

gallery: $(VENV)/.dev
	$(PY) -m tests.gallery build/gallery $(ARGS)

# The manual's screenshots, refreshed from those of the panel and the phones.
pictures: gallery
	$(PY) -m tests.phones.pictures build/gallery
	for picture in docs/images/*.png; do cp build/gallery/$$(basename $$picture) $$picture; done

catalogues: $(VENV)/.dev
	$(PY) -m tests.catalogues

bench: $(VENV)/.dev
	$(PY) -m benchmarks.bench $(ARGS)

stress: $(VENV)/.dev
	$(PY) -m benchmarks.stress $(ARGS)

# The computer player of Lotus: learn its weights, count its wins, and check its estimates.
tune: $(VENV)/.dev
	$(PY) -m benchmarks.computer.tuning $(ARGS)

matches: $(VENV)/.dev
	$(PY) -m benchmarks.computer.matches $(ARGS)

chances: $(VENV)/.dev
	$(PY) -m benchmarks.computer.calibration $(ARGS)

# The main pages in Safari's engine. It needs Debian's webkit2gtk-driver and xvfb, and installs nothing.
webkit:
	@test -e $(VENV)/.dev || { echo "The project is not installed in $(VENV): run 'make $(VENV)/.dev' first"; exit 1; }
	$(PY) -m tests.phones.webkit build/webkit

# Slow, and needs root on Debian 12. GUEST=trixie-arm64 picks the other guest; ARGS='-k stick', some checks.
device-test: $(VENV)/.dev
	$(PY) -m pytest -vs -o python_files='check_*.py' tests/device $(ARGS)

clean:
	rm -rf build $(VENV)

$(PY):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml $(CATALOGUES) | $(PY)
	$(PY) -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml $(CATALOGUES) | $(PY)
	$(PY) -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.run

$(LOWEST)/.dev-lowest: pyproject.toml $(CATALOGUES)
	$(PYTHON) -m venv $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check uv
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --upgrade --reinstall-package tabletop-companion \
		--resolution lowest-direct --editable '.[dev]'
	@touch $@
