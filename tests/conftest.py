import os

# Before torch and the Hub client are imported. Tests run side by side, a core each.
os.environ["OMP_NUM_THREADS"] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "false"

import pytest  # noqa: E402
from hypothesis import settings  # noqa: E402
from support import SMALL, train  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Workers must collect the same names, and an archive's bytes hold the time it was made."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(autouse=True, scope="session")
def private_datasets_cache(tmp_path_factory):
    import datasets

    cache = tmp_path_factory.mktemp("datasets")
    datasets.config.HF_DATASETS_CACHE = cache
    datasets.config.DOWNLOADED_DATASETS_PATH = cache / "downloads"


@pytest.fixture(autouse=True)
def no_download(request, monkeypatch):
    """The `tone` model's base is fetched only for a test that is marked `downloads`."""
    from hf_style.models.generator.errors import BaseUnavailable

    def unavailable(*arguments):
        raise BaseUnavailable("This test downloads nothing.")

    if not request.node.get_closest_marker("downloads"):
        monkeypatch.setattr("hf_style.tone.loading.load_generator", unavailable)


@pytest.fixture(scope="session")
def deletion_run(tmp_path_factory):
    """A model that rewrites the demo corpus well."""
    flags = ["--release_confidence", 0.7, "--classifier_steps", 100, "--max_steps", 500]
    return train("delete", tmp_path_factory.mktemp("delete"), *SMALL, *flags)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """An untrained encoder whose vocabulary is the demo corpus's words, and letters."""
    import string

    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    from hf_style.corpora.demo import demo_splits

    words = {word for text in demo_splits()["train"]["text"] for word in text.split()}
    letters = [prefix + own for prefix in ("", "##") for own in string.ascii_lowercase]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    tokens += sorted({*words, *letters, *".,!'", "will", "##ed"})
    folder = tmp_path_factory.mktemp("bert")
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_attention_heads": 4}
    config = BertConfig(vocab_size=len(tokens), num_hidden_layers=2, **sizes)
    BertModel(config).save_pretrained(folder)
    return folder
