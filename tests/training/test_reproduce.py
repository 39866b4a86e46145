import json

from support import cli, refusal

from hf_style.corpora.demo import demo_splits
from hf_style.training.theses.published import SYSTEMS


def test_every_preset_is_trained_scored_and_tabled_once(tmp_path, capsys, monkeypatch):
    rows = demo_splits()["train"]
    texts, labels = rows["text"][::100], rows["label"][::100]
    lines = (json.dumps({"text": text, "label": n}) for text, n in zip(texts, labels, strict=True))
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    words = sorted({word for text in texts for word in text.split()})
    vectors = (f"{word} {len(word)} {ord(word[0]) % 7} 1\n" for word in words)
    (tmp_path / "vectors.txt").write_text("".join(vectors))
    monkeypatch.setattr("hf_style.training.theses.reproduction.TEXTS_PER_STYLE", 3)
    monkeypatch.setattr("hf_style.training.theses.reproduction.REDUCED_WIDTHS", {512: 16, 128: 8})
    monkeypatch.setattr("hf_style.training.theses.revision.CANDIDATE_RATES", (1.0,))
    monkeypatch.setattr("hf_style.training.text.SAMPLES_SHOWN", 0)
    folder = tmp_path / "thesis"
    argv = ["reproduce", "--data", tmp_path / "a.jsonl", "--output_dir", folder, "--max_steps", 2]
    argv += ["--vectors", tmp_path / "vectors.txt", "--label_names", "negative", "positive"]
    cli(*argv)
    report = (folder / "results.md").read_text()
    for name, system in SYSTEMS.items():
        ours = json.loads((folder / name / "result.json").read_text())["scores"]
        assert f"`{name}` | {ours['transfer_strength']:.1f} ({system.published[0]:.1f})" in report
    assert len(SYSTEMS) == 17 and len(list(folder.glob("figure-5.?.png"))) == 4
    capsys.readouterr()
    cli(*argv)
    assert "Training" not in capsys.readouterr().err
    assert (folder / "results.md").read_text() == report
    assert "other settings" in refusal(capsys, *argv, "--size", "thesis")
