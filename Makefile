# make run [LAN=1] [PORT=8022]    serve the games
# make test                       run the tests
# make test-image                 build the container's image, and test it
# make check                      lint, and run the quick tests
# make lint                       run ruff, mypy and import-linter
# make lowest                     play on the lowest versions that pyproject.toml allows
# make benchmarks-briefly         run each benchmark for a moment, to see that it still works
# make translations               bring the catalogues up to date with the source

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-image check lint lowest benchmarks-briefly translations

run: .venv/run-ready
	@$(BIN)/parlour serve $(if $(filter-out 0,$(LAN)),--lan) $(if $(PORT),--port $(PORT))

# The tests make thousands of databases. Linux can keep them in memory, if it has 4 GB to spare.
IN_MEMORY = $(shell grep -qs ' /dev/shm .*noexec' /proc/mounts || \
	df -Pk /dev/shm 2>/dev/null | awk '$$4 + 0 > 4000000 { print "TMPDIR=/dev/shm" }')

# Where Python is told to keep no bytecode, every server that a test starts would compile it again.
test: .venv/test-ready
	@$(BIN)/python -m compileall -q app parlour
	$(IN_MEMORY) $(BIN)/python -m pytest --numprocesses auto --dist worksteal -m "not image"

test-image: .venv/test-ready
	$(BIN)/python -m pytest -m image

check: lint
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal -m "not slow"

lint: .venv/lint-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks-briefly: export BENCHMARK_BRIEFLY = 1
benchmarks-briefly: .venv/test-ready
	$(BIN)/python -m benchmarks.everything
	$(BIN)/python -m benchmarks.feel
	$(BIN)/python -m benchmarks.against .

translations: .venv/run-ready
	$(BIN)/pybabel --quiet extract --mapping-file pyproject.toml --add-location file --no-wrap \
		--add-comments Translators: --project Parlour --header-comment "# Made by 'make translations'." \
		--output-file app/translations/parlour.pot app parlour templates
	for file in app/translations/*.po; do \
		$(BIN)/pybabel --quiet update --input-file app/translations/parlour.pot --no-wrap \
			--ignore-obsolete --ignore-pot-creation-date \
			--locale $$(basename $$file .po) --output-file $$file || exit 1; \
	done

# A new environment each time, because uv keeps any installed version that is allowed.
lowest: .venv/lowest-ready
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct \
		--requirements pyproject.toml --extra postgres --extra test
	.venv/lowest/bin/python -m pytest tests/cli tests/servers/test_playing.py::test_a_whole_game \
		tests/db/test_copying.py::test_browsers_play_on_in_the_copy

# Playing needs only the app's own dependencies, at the pinned versions.
.venv/run-ready: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Parlour needs Python 3.11 or later. Try: make run PYTHON=python3.11")'
	@echo "Setting up. This takes a minute, the first time only."
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable .
	@touch $@

.venv/test-ready: .venv/run-ready
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	@touch $@

.venv/lint-ready: .venv/test-ready
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable '.[lint]'
	@touch $@

.venv/lowest-ready: .venv/run-ready
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable '.[lowest]'
	@touch $@
