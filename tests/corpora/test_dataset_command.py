import itertools

import pytest

from hf_style.cli.dataset import main
from hf_style.core.errors import UserError

LINES = [
    f"{subject} {verb} the {noun}."
    for subject, verb, noun in itertools.product(
        ["I", "My uncle", "The pilot"], ["sold", "will paint"], ["shop", "boats", "farm", "hotel"]
    )
]


def build(name, lines, tmp_path, capsys, *flags):
    """Every row, loaded by the line that the command prints."""
    (tmp_path / "in.txt").write_text("\n".join(lines), encoding="utf-8")
    main([name, str(tmp_path / "out"), "--sources", str(tmp_path / "in.txt"), *flags])
    scope = {}
    exec(capsys.readouterr().out, scope)
    return [{**row, "split": split} for split, rows in scope["dataset"].items() for row in rows]


def test_voice_pairs_run_both_ways_and_stay_in_one_split(tmp_path, capsys):
    others = ["It is late.", "The cake was eaten by the dog.", "Dad baked me a cake."]
    rows = build("voice", LINES + others, tmp_path, capsys)
    pairs = {(row["source"], row["target"], row["target_style"]) for row in rows}
    assert ("I sold the boats.", "The boats were sold by me.", "passive") in pairs
    assert ("The cake was eaten by the dog.", "The dog ate the cake.", "active") in pairs
    assert {(target, source) for source, target, _ in pairs} == {pair[:2] for pair in pairs}
    places = {(row[side], row["split"]) for row in rows for side in ("source", "target")}
    assert len(places) == len(dict(places)) == 2 * len(LINES) + 2
    card = (tmp_path / "out/README.md").read_text(encoding="utf-8")
    assert "doesn't convert back to itself | 1" in card  # it returns as "a cake for me"


def test_speech_composes_quotations_and_says_so(tmp_path, capsys):
    rows = build("speech", LINES, tmp_path, capsys, "--max_sentences", "5")
    assert len(rows) == 10
    for row in rows:
        direct, reported = sorted((row["source"], row["target"]), key=lambda text: '"' not in text)
        assert '"' in direct and '"' not in reported and " that " in reported
        assert (row["source"] == direct) == (row["source_style"] == "direct")
    assert "composed" in (tmp_path / "out/README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["voice"], "one folder"),
        (["voice", "a", "--output_dir", "b"], "one folder"),
        (["voice", "a", "--max_sentences", "0"], "at least 1"),
        (["mood", "a"], "invalid choice"),
    ],
)
def test_mistakes_name_their_cause(argv, message):
    with pytest.raises(UserError, match=message):
        main(argv)
