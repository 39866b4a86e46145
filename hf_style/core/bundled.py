"""Where the bundled models lie."""

from pathlib import Path

PRETRAINED = Path(__file__).parents[1] / "pretrained"
