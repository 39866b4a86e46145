"""Write hf_style/english/first_names.tsv from Faker's lists (MIT). Needs `pip install faker`."""

from collections import Counter
from importlib import import_module
from pathlib import Path

# A name takes its pronoun from the first group that lists it.
LOCALES = (
    "en_US en_GB en_NZ",
    "en_IE en_IN en_KE en",
    "es_ES es_MX fr_FR de_DE it_IT pt_BR nl_NL sv_SE da_DK pl_PL cs_CZ ro_RO",
)
SHARED = (
    "Alex Ash Ashley Avery Blair Cameron Casey Charlie Dana Drew Eden Frankie Jamie Jesse Jo "
    "Jordan Jude Kai Lee Leslie Lou Morgan Parker Pat Quinn Remy Riley Robin Rowan Sasha Taylor"
)
# Common names that the lists lack.
ADDED = {
    "she": "Geeta Gita Keiko Mei Radha Rani Reena Rita Sheela Sita Yoko",
    "he": "Gopal Hari Hiro Kenji Kofi Mohan Raju Ram Rama Ramesh Shyam Sohan Suresh",
}
TARGET = Path(__file__).parents[2] / "hf_style/english/first_names.tsv"


def main() -> None:
    pronouns = dict.fromkeys(SHARED.split(), "")
    pronouns |= {name: pronoun for pronoun, names in ADDED.items() for name in names.split()}
    for group in LOCALES:
        female: Counter[str] = Counter()
        male: Counter[str] = Counter()
        for locale in group.split():
            provider = import_module(f"faker.providers.person.{locale}").Provider
            female.update(set(getattr(provider, "first_names_female", ())))
            male.update(set(getattr(provider, "first_names_male", ())))
        for name in female | male:
            lead = female[name] - male[name]
            if lead and name.isalpha() and name.istitle() and len(name) > 2:
                pronouns.setdefault(name, "she" if lead > 0 else "he")
    rows = (
        pronoun + "\t" + " ".join(sorted(n for n, p in pronouns.items() if p == pronoun)) + "\n"
        for pronoun in ("she", "he")
    )
    TARGET.write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
