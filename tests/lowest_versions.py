"""Print each dependency, pinned to the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for dependency in project["dependencies"]:
    print("==".join(re.match(r"([\w-]+)>=([\d.]+)", dependency).groups()))
