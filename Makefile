PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
LOWEST := .venv/lowest
SITE := import site; print(site.getsitepackages()[0])
SPACY_MODELS := $(CURDIR)/.venv/spacy-models

.PHONY: demo test lint lowest install publish

install: .venv/installed

# Run the bundled models. Then train the adversarial autoencoder on the built-in corpus, and run it.
demo: .venv/installed
	$(BIN)/hf-style rewrite --to past "She doesn't know that I'm here."
	$(BIN)/hf-style rewrite --model sentiment --to positive \
		"Our room at Skerrow Lodge was filthy, and Priya ignored us."
	$(BIN)/accelerate launch --num_processes 1 --num_machines 1 --mixed_precision no \
		--dynamo_backend no train_scripts/adv_ae.py --preset demo --output_dir runs/demo --resume
	$(BIN)/hf-style rewrite --model runs/demo --to positive \
		"The soup was cold and the waiter was rude."

test: lint lowest .venv/spacy-model-installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Build every model and dataset, and upload them: make publish ACCOUNT=name [DRY_RUN=1]
publish: .venv/installed
	@test -n "$(ACCOUNT)" || { echo "Name the Hub account: make publish ACCOUNT=name" >&2; exit 2; }
	$(BIN)/python recipes/publish.py "$(ACCOUNT)" $(if $(DRY_RUN),--dry-run)

# A smoke test on the lowest versions that pyproject.toml allows. What is at its lowest in .venv
# already, such as torch, is used from there.
lowest: .venv/dev-installed
	$(BIN)/python -m venv --clear --without-pip $(LOWEST)
	$(BIN)/python -c '$(SITE)' > "$$($(LOWEST)/bin/python -c '$(SITE)')/base.pth"
	$(LOWEST)/bin/python -m pip install --quiet --no-compile --no-warn-conflicts \
		$$($(BIN)/python tests/lowest_versions.py)
	$(LOWEST)/bin/python -m pytest --quiet -p no:cacheprovider tests/test_smoke.py

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/dev-installed: .venv/installed
	$(PIP) --editable '.[all,dev]'
	touch $@

# spaCy's English model isn't on PyPI. conda-forge has it, for machines that can't reach GitHub.
.venv/spacy-model-installed: .venv/dev-installed
	if $(BIN)/python -c 'import en_core_web_sm' 2>/dev/null; then :; \
	elif command -v micromamba >/dev/null; then \
		micromamba create -q -y -p "$(SPACY_MODELS)" -c conda-forge --no-deps \
			spacy-model-en_core_web_sm=3.8.0 && \
		dirname "$$(find "$(SPACY_MODELS)" -type d -name en_core_web_sm | head -n 1)" \
			> "$$($(BIN)/python -c '$(SITE)')/spacy-models.pth"; \
	else $(BIN)/python -m spacy download en_core_web_sm; fi
	touch $@
