PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
SPACY_MODELS := $(CURDIR)/.venv/spacy-models

.PHONY: demo test lint install

install: .venv/installed

# Run the bundled editors. Then train the adversarial autoencoder on the built-in corpus, and run it.
demo: .venv/installed
	$(BIN)/hf-style rewrite --to past "She doesn't know that I'm here."
	$(BIN)/hf-style rewrite --to positive \
		"Our room at Skerrow Lodge was filthy, and Priya ignored us."
	$(BIN)/accelerate launch --num_processes 1 --num_machines 1 --mixed_precision no \
		--dynamo_backend no train_scripts/adv_ae.py --preset demo --output_dir runs/demo --resume
	$(BIN)/hf-style rewrite --model runs/demo --to positive \
		"The soup was cold and the waiter was rude."

test: lint .venv/spacy-model-installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/dev-installed: .venv/installed
	$(PIP) --editable '.[all]'
	touch $@

# spaCy's English model isn't on PyPI. conda-forge has it, for machines that can't reach GitHub.
.venv/spacy-model-installed: .venv/dev-installed
	if $(BIN)/python -c 'import en_core_web_sm' 2>/dev/null; then :; \
	elif command -v micromamba >/dev/null; then \
		micromamba create -q -y -p "$(SPACY_MODELS)" -c conda-forge --no-deps \
			spacy-model-en_core_web_sm=3.8.0 && \
		dirname "$$(find "$(SPACY_MODELS)" -type d -name en_core_web_sm | head -n 1)" \
			> "$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')/spacy-models.pth"; \
	else $(BIN)/python -m spacy download en_core_web_sm; fi
	touch $@
