import tomllib

from support import ROOT, python

EXAMPLE = ROOT / "examples" / "articles"


def test_another_package_adds_an_attribute_by_entry_point(tmp_path):
    points = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]
    ((group, entries),) = points.items()
    (info := tmp_path / "articles-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: articles\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[{group}]\narticles = {entries['articles']}\n")
    code = (EXAMPLE / "articles.py").read_text()
    (tmp_path / "articles.py").write_text(code)
    text = "The dog chases the owls into the old barn under the moon."
    command = ["-m", "hf_style", "rewrite", "--to", "indefinite", "--to", "past", "--plurals", text]
    done = python(*command, cwd=tmp_path)
    assert done.stdout == "A dog chased some owls into an old barn under the moon.\n"
    assert len(code.splitlines()) < 80
