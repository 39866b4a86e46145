"""Build the constructions that a corpus of short sentences lacks, out of that corpus's parts."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from os.path import commonprefix

from hf_style.models.editor.tags import Word, WordSequence
from hf_style.tense.common_verbs import ACTIONS
from hf_style.tense.time_words import TENSES
from hf_style.text.irregular_verbs import PASTS
from hf_style.text.verb_forms import Inflector, third_person
from hf_style.training.editor.lessons import Lesson, Versions
from hf_style.training.editor.unpaired import invented_name

Triple = dict[str, str]  # a text by tense

COMPOSED_SHARE = 0.35
RARE_VERB_SHARE, NAME_SHARE, CHAT_SHARE = 0.12, 0.5, 0.08
_SUBJECT = re.compile(r"(He|She|Tom|Mary|I|We|They|You) ")
_SINGULAR = ("He", "She", "Tom", "Mary")
_AUXILIARY = re.compile(r"(?:be|have|has|do|does|did|not|never|always|am|is|are|can|may|also)\b")
_DETERMINER = r"(?:the|a|an|his|her|my|our|their|this|every|some|all|two)"
_PLACE = re.compile(
    rf" ((?:in|on|at|from|with|of|near|behind|under|after|for) {_DETERMINER}(?: [a-z]+){{1,2}})\.$"
)
_JOINERS = (", and ", ", but ", " and ", "; ", " because ", ", so ", " – ", ", although ", ", ")
_TIME_WORDS = ("when", "while", "after", "before", "until", "as soon as", "once", "whenever")
_LABELS = ("docs: ", "fix: ", "Update: ", "chore: ", "Note: ")
_WORDLIKE_NAMES = ("will", "may", "mark", "bill", "hope", "rose", "pat", "sue", "grace", "mum")
_PLAIN_VERBS = frozenset(("have", "has", "had", "do", "does", "did"))


class TenseVariety:
    def __init__(self, tenses: Sequence[str], dictionary: Mapping, seed: int) -> None:
        self._tenses, self._rng = tenses, random.Random(seed)
        self._inflector = Inflector.from_table(dictionary)
        self._actions = sorted(verb for verb in ACTIONS if self._inflector.past_tense(verb) != verb)
        only_verbs = [
            word for word, own in dictionary["lemmas"].items() if word in own.get("VERB", ())
        ]
        self._verbs = [*only_verbs, *list(PASTS) * 6, *self._actions * 3]
        self._names: set[str] = set()
        # Each by the tense of its source, as only conversions from that are sure to be right.
        self._statements: dict[str, list[Triple]] = defaultdict(list)
        self._predicates: dict[tuple[str, bool], list[Triple]] = defaultdict(list)
        self._subjects: dict[bool, list[str]] = defaultdict(list)  # by whether they are singular
        self._objects: list[str] = []
        self._places: list[str] = []

    def compose(self, texts: Sequence[Versions]) -> list[Versions]:
        """New texts. It takes all three tenses, and a corpus that has every kind of part."""
        if len(self._tenses) < len(TENSES):
            return []
        whole = [found for own in texts if (found := self._take_apart(own))]
        pools = (self._objects, self._places, self._subjects[True], self._subjects[False])
        if not all(pools) or len(self._predicates) < 6:
            return []
        builders: dict[Callable[[str, Triple], Versions], int] = {
            self._joined: 3,
            self._with_time_clause: 1,
            self._with_predicates: 4,
            self._with_long_subject: 6,
            self._bullet: 4,
            self._without_apostrophes: 1,
        }
        count = int(COMPOSED_SHARE * len(texts))
        chosen = self._rng.choices(list(builders), list(builders.values()), k=count)
        return [build(*self._rng.choice(whole)) for build in chosen]

    def vary_words(self, lesson: Lesson) -> Lesson:
        """Rare verbs, other names and lower-case chat. None of them changes a tag."""
        words, rng = list(lesson.row.words), self._rng
        for at, word in enumerate(words):
            if word.key in self._names and rng.random() < NAME_SHARE:
                wordlike = rng.random() < 0.15
                name = rng.choice(_WORDLIKE_NAMES) if wordlike else invented_name(rng)
                words[at] = word._replace(key=name)
        for at, form in _transformed_verbs(lesson).items():
            if words[at].key not in _PLAIN_VERBS and rng.random() < RARE_VERB_SHARE:
                forms = self._forms(rng.choice(self._verbs))
                if forms["past"] != forms["base"] != "be":
                    words[at] = words[at]._replace(key=forms[form])
        if rng.random() < CHAT_SHARE:
            words = [Word(word.key) for word in words]
            ends_bare = any(len(words) - 1 in edits for edits in lesson.edits.values())
            words = words[: -1 if words[-1].key in (".", "?") and not ends_bare else None]
        return lesson._replace(row=WordSequence(tuple(words), lesson.row.bullets))

    def _forms(self, verb: str) -> dict[str, str]:
        return {"base": verb, "third": third_person(verb), "past": self._inflector.past_tense(verb)}

    def _take_apart(self, versions: Versions) -> tuple[str, Triple] | None:
        texts = {self._tenses[style]: text for style, text in versions.texts.items()}
        own = [tense for tense, text in texts.items() if text == versions.source]
        if (
            len(set(texts.values())) < len(TENSES)
            or not own
            or re.search('["“”‘]', versions.source)
        ):
            return None
        tense, present, future = own[0], texts["present"], texts["future"]
        self._names.update(
            name.lower() for name in re.findall(r"\b(?:Tom|Mary|John|Sami)\b", present)
        )
        if not present.endswith(".") or len(present) > 120:
            return tense, texts
        self._statements[tense].append({to: text[:-1] for to, text in texts.items()})
        opening, _, rest = future.partition(" will ")
        ending = commonprefix([text[::-1] for text in texts.values()])[::-1].partition(" ")[2]
        if re.match(rf"{_DETERMINER} ", ending):
            self._objects.append(ending[:-1])
        if place := _PLACE.search(" " + ending):
            self._places.append(place[1])
        if not all(text.startswith(opening + " ") for text in texts.values()):
            return tense, texts
        verb = present[len(opening) :].split()[0]
        if re.fullmatch(rf"(?i){_DETERMINER}(?: [\w'-]+){{1,7}}", opening) and verb in (
            "is",
            "are",
        ):
            self._subjects[verb == "is"].append(opening[0].lower() + opening[1:])
        is_plain = not (_AUXILIARY.match(rest) or _AUXILIARY.match(verb) or "will " in rest)
        if _SUBJECT.fullmatch(opening + " ") and is_plain:
            predicate = {to: text[len(opening) + 1 : -1] for to, text in texts.items()}
            self._predicates[tense, opening in _SINGULAR].append(predicate | {"future": rest[:-1]})
        return tense, texts

    def _versions(self, tense: str, build: Callable[[str], str], bullets: bool = False) -> Versions:
        texts = {style: _capitalised(build(to)) for style, to in enumerate(self._tenses)}
        flagged = bullets or self._rng.random() < 0.1  # the flag mustn't affect whole sentences
        return Versions(texts[self._tenses.index(tense)], texts, flagged)

    def _joined(self, tense: str, last: Triple) -> Versions:
        first, joiner = self._rng.choice(self._statements[tense]), self._rng.choice(_JOINERS)
        return self._versions(tense, lambda to: first[to] + joiner + _continuing(last[to]))

    def _with_time_clause(self, tense: str, unused: Triple) -> Versions:
        rng = self._rng
        main = rng.choice(self._statements[tense])
        clause = rng.choice(self._statements["past" if tense == "past" else "present"])
        word = rng.choice(_TIME_WORDS + ("if", "unless", "as long as") * (tense != "future"))
        form = rng.choice(("{word} {clause}, {main}.", "{main} {word} {clause}."))

        def build(to: str) -> str:
            own = _continuing(clause["past" if to == "past" else "present"])
            return form.format(word=word, clause=own, main=_continuing(main[to]))

        return self._versions(tense, build)

    def _with_predicates(self, tense: str, unused: Triple) -> Versions:
        singular = self._rng.random() < 0.6
        predicates = self._rng.choices(self._predicates[tense, singular], k=self._rng.randint(2, 4))
        subject = self._subject(singular)
        if self._rng.random() < 0.5:
            subject = self._rng.choice(_SINGULAR if singular else ("I", "We", "They", "You"))
        listed = self._listed(predicates)
        return self._versions(tense, lambda to: f"{subject} {listed(to)}.")

    def _with_long_subject(self, tense: str, texts: Triple) -> Versions:
        rng = self._rng
        old = re.compile(r"^(?:He|She|They)(?= )|\bTom\b(?!['’])")
        found = [old.search(text) for text in texts.values()]
        if all(found) and found[0]:
            subject = self._subject(found[0][0] != "They")
            texts = {to: old.sub(subject, text, 1) for to, text in texts.items()}
        places = " ".join(rng.choices(self._places, k=rng.randint(1, 2)))
        opening = ending = ""
        if rng.random() < 0.4 and not places.startswith("of "):
            opening = places + rng.choice((", ", ", ", " "))
        elif rng.random() < 0.5 and texts[tense].endswith("."):
            ending = " " + places
        return self._versions(
            tense, lambda to: opening + _continuing(texts[to][:-1]) + ending + texts[to][-1]
        )

    def _bullet(self, tense: str, unused: Triple) -> Versions:
        """A line with no subject. With a bare verb it is a command, unless flagged."""
        rng = self._rng
        present = "third" if tense == "present" and rng.random() < 0.4 else "base"
        predicates = []
        for _ in range(rng.choice((1, 1, 1, 2, 2, 3))):
            forms, rest = self._forms(rng.choice(self._actions)), rng.choice(self._objects)
            rest = rest.partition(" ")[2] if rng.random() < 0.6 else rest
            verbs = {"past": forms["past"], "present": forms[present], "future": forms["base"]}
            predicates.append({to: f"{verb} {rest}" for to, verb in verbs.items()})
        label, stop = rng.choice(_LABELS) * (rng.random() < 0.06), rng.choice(("", "", "."))
        listed, flagged = self._listed(predicates), rng.random() < 0.5
        is_command = tense == "present" and present == "base" and not flagged
        texts = self._versions(tense, lambda to: label + listed(tense if is_command else to) + stop)
        return texts._replace(bullets=flagged)

    def _without_apostrophes(self, tense: str, texts: Triple) -> Versions:
        dropped = re.compile(r"(?<=n)['’](?=t\b)|(?<=\bI)['’](?=m|ve)|(?<=[Tt]hat)['’](?=s)")
        for _ in range(20):
            if not dropped.search(texts[tense]):
                texts = self._rng.choice(self._statements[tense])
        return self._versions(tense, lambda to: dropped.sub("", texts[to]))

    def _subject(self, singular: bool) -> str:
        places = self._rng.choices(self._places, k=self._rng.choice((0, 0, 1, 1, 2)))
        return " ".join([self._rng.choice(self._subjects[singular]), *places])

    def _listed(self, predicates: list[Triple]) -> Callable[[str], str]:
        """Predicates that share a subject, and so one "will"."""
        joiner = self._rng.choice((" and ", " and ", " and ", ", and ", " and then "))

        def build(to: str) -> str:
            *first, last = (predicate[to] for predicate in predicates)
            return "will " * (to == "future") + (", ".join(first) + joiner) * bool(first) + last

        return build


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _continuing(text: str) -> str:
    return text if re.match(r"(?:I|Tom|Mary)\b", text) else text[:1].lower() + text[1:]


def _transformed_verbs(lesson: Lesson) -> dict[int, str]:
    """The words that tags only ever transform, each with the form that it is read as."""
    forms: dict[int, Counter[str]] = defaultdict(Counter)
    for edits in lesson.edits.values():
        for at, tag in edits.items():
            for item in tag.new:
                if found := re.fullmatch(r"@(\d):(\w+)>\w+", item):
                    forms[at + int(found[1])][found[2]] += 1
    keys = lesson.row.keys
    return {
        at: form
        for at, own in forms.items()
        for form in own
        # "Put" is its own past, so its lesson lacks the tag that another verb would need.
        if len(own) == 1 and keys[at].removesuffix("s") not in _OWN_PAST
    }


_OWN_PAST = frozenset(verb for verb, pasts in PASTS.items() if verb in pasts)
