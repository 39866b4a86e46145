"""The systems of Rublack (2019), with the figures that it publishes."""

from typing import NamedTuple

METRICS = ("transfer_strength", "fluency", "content_preservation")


class System(NamedTuple):
    method: str
    published: tuple[float, float, float]  # transfer strength out of 100, fluency, content
    builds_on: str | None = None  # the run whose weights it reuses, or that writes its pairs


SYSTEMS = {
    "large-batch": System("adv-ae", (39.8, -4.77, 0.976)),
    "small-batch": System("adv-ae", (76.0, -5.12, 0.920)),
    "small-epoch": System("adv-ae", (15.7, -4.69, 0.972)),
    "small-rev": System("adv-ae", (27.6, -4.44, 0.971)),
    "baseline": System("adv-ae", (24.0, -4.32, 0.984)),
    "1dec": System("revision", (64.9, -5.18, 0.950)),
    "1dec-nobn": System("revision", (30.0, -6.07, 0.925)),
    "2dec": System("revision", (84.4, -4.78, 0.948)),
    "2dec-simult": System("revision", (63.1, -4.86, 0.931)),
    "2dec-nograd": System("revision", (39.7, -4.55, 0.966), "2dec"),
    "2dec-random": System("revision", (57.1, -5.60, 0.923), "2dec"),
    "statistical-15": System("delete", (70.6, -5.11, 0.940)),
    "statistical-7": System("delete", (82.0, -5.19, 0.911)),
    "gradient": System("delete", (63.9, -5.08, 0.928)),
    "random": System("delete", (29.4, -4.86, 0.960)),
    "bt-statistical-15": System("backtranslate", (71.8, -4.77, 0.956), "statistical-15"),
    "bt-gradient": System("backtranslate", (69.2, -4.77, 0.954), "gradient"),
}


def _of(*methods: str) -> list[str]:
    return [name for name, system in SYSTEMS.items() if system.method in methods]


TABLES = {
    "Table 5.2: adversarial autoencoders": _of("adv-ae"),
    "Table 5.4: classifier-guided revision": _of("revision"),
    "Table 5.5: deletion and back-translation": _of("delete", "backtranslate"),
    "Table 5.6: the best of each method": ["large-batch", "2dec", "bt-statistical-15"],
}
# Each finding is a list of (better system, worse system, metric).
FINDINGS = {
    "Ascent beats both controls": [
        ("2dec", control, "transfer_strength") for control in ("2dec-nograd", "2dec-random")
    ],
    "Two decoders beat one": [("2dec", "1dec", "transfer_strength")],
    "Salient deletion beats random": [
        (salient, "random", "transfer_strength") for salient in ("statistical-15", "gradient")
    ],
    "Back-translation improves fluency and content": [
        (f"bt-{teacher}", teacher, metric)
        for teacher in ("statistical-15", "gradient")
        for metric in METRICS[1:]
    ],
}
