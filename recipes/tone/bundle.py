"""Join the last stages as one checkpoint: python recipes/tone/bundle.py WORK FOLDER"""

import json
import shutil
import sys
from pathlib import Path

import yaml
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file
from tables import HERE

CLASSES = '''"""Points the Auto classes at the installed package, in place of a copy of its code."""

from hf_style.models.generator.configuration import GeneratorConfig
from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.pipeline import StyleTransferPipeline

__all__ = ["GeneratorConfig", "GeneratorModel", "StyleTransferPipeline"]
'''


def write_part(stages: list[Path], folder: Path, changes: dict) -> dict:
    """With the mean of the stages' weights."""
    folder.mkdir(parents=True, exist_ok=True)
    found = [load_file(stage / "model.safetensors") for stage in stages]
    weights = {k: (sum(f[k] for f in found) / len(found)).astype("float16") for k in found[0]}
    save_file(weights, folder / "model.safetensors", metadata={"format": "pt"})
    config = json.loads((stages[-1] / "config.json").read_bytes())
    config.pop("auto_map", None)
    (folder / "config.json").write_text(json.dumps(config | changes, indent=2) + "\n")
    return config


if __name__ == "__main__":
    work, folder = map(Path, sys.argv[1:])
    search = yaml.safe_load((HERE / "stages.yaml").read_text(encoding="utf-8"))["search"]
    pipeline = {"impl": "classes.StyleTransferPipeline", "pt": ["AutoModel"], "type": "text"}
    code = {
        "auto_map": {
            "AutoConfig": "classes.GeneratorConfig",
            "AutoModel": "classes.GeneratorModel",
        },
        "custom_pipelines": {"style-transfer": pipeline},
    }
    config = write_part([work / "generator-2"], folder, search | code | {"has_verifier": True})
    # The earlier stage ranks better, and the later one leaves more opinion-free text alone.
    write_part([work / "verifier-2", work / "verifier-3"], folder / "verifier", {})
    tokenizer = hf_hub_download(config["base"], "tokenizer.json", revision=config["base_revision"])
    shutil.copyfile(tokenizer, folder / "tokenizer.json")
    names = {"bos_token": "<s>", "eos_token": "</s>", "pad_token": "<pad>", "unk_token": "<unk>"}
    settings = names | {"tokenizer_class": "PreTrainedTokenizerFast"}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings, indent=2) + "\n")
    (folder / "classes.py").write_text(CLASSES)
