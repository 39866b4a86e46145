"""Tell a rewrite from the other things that a chat model says."""

import re

from hf_style.core.engine import Draft
from hf_style.core.sentence import Sentence
from hf_style.text.diff import edits_between

# Confidences. An endpoint gives no calibrated one.
UNCHECKED, FACT_MISSING, MAYBE_ANSWERED = 0.9, 0.6, 0.3
_CHATTER = re.compile(
    r"""
      ^(?:sure|certainly|of\ course|absolutely|okay|ok)\b[,!.:].{0,40}\b(?:here|help|rewrit\w+)\b
    | ^here(?:'s|\ is|\ are|\ you\ go)\b[^.]{0,120}:
    | ^(?:rewrit\w+|answer|output|result|translation|sentence)\b[^.:]{0,30}:
    | \bi(?:\ am|'m)?\ (?:can't|cannot|unable\ to|not\ able\ to|won't)
        \ (?:help|assist|rewrite|comply|fulfil+|provide|do\ that)
    | \b(?:as\ an\ ai|language\ model|hope\ (?:this|that)\ helps|let\ me\ know\ if)\b
    | \b(?:would\ you\ like\ me\ to|how\ can\ i\ (?:help|assist)|(?:happy|glad)\ to\ help)\b
    | \b(?:rewritten|rewrite|revised|original|simplified)\ (?:sentence|text|version)\b
    | \(note:
    """,
    re.VERBOSE | re.IGNORECASE,
)
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_FACT = re.compile(r"\d+(?:[.,:/]\d+)*|(?<=[a-z,] )[A-Z][a-z]+")


def draft_of(sentence: Sentence, answer: str) -> Draft:
    text, rewrite = sentence.text, _THINKING.sub("", answer).strip()
    if re.fullmatch(r'["“][^"“”]+["”]', rewrite) and text[0] not in '"“':
        rewrite = rewrite[1:-1]
    if not rewrite:
        return Draft.decline("The model gave no answer.")
    chatty, was_chatty = (_CHATTER.search(words.replace("’", "'")) for words in (rewrite, text))
    extra_lines = rewrite.count("\n") > text.count("\n")
    if (chatty and not was_chatty) or extra_lines or len(rewrite) > 3 * len(text) + 80:
        return Draft.decline("The model chatted instead of rewriting.")
    edits = [e for e in edits_between(text, rewrite) if not (e.old.isspace() and e.new.isspace())]
    if text.endswith("?") and "?" not in rewrite:
        return Draft(edits, MAYBE_ANSWERED, reason="The model may have answered the question.")
    if missing := [fact for fact in _FACT.findall(text) if fact.lower() not in rewrite.lower()]:
        return Draft(edits, FACT_MISSING, reason=f"The rewrite leaves out {missing[0]!r}.")
    return Draft(edits, UNCHECKED if edits else 1.0)
