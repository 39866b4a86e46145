from importlib.util import find_spec

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import ROOT, cli, python

# The second makes Ray use 127.0.0.1 on any system.
LOCAL = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


@pytest.mark.skipif(not find_spec("ray"), reason="needs ray[data]")
def test_a_local_cluster_writes_the_rows_of_the_command(tmp_path, monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    texts = [None if n % 100 == 7 else f"She opens box {n}, and he waits." for n in range(1500)]
    source, expected = tmp_path / "in.parquet", tmp_path / "expected.parquet"
    pq.write_table(pa.table({"id": range(len(texts)), "text": texts}), source, row_group_size=500)
    cli("rewrite", "--to", "past", "--input", source, "--output", expected)
    example = ROOT / "examples/ray_parquet.py"
    # Without this file, Ray asks cloud metadata addresses where it runs, even with statistics off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 0")
    env = {**LOCAL, "HOME": str(tmp_path)}
    python(example, source, tmp_path / "out", "--to", "past", "--model", "tense", env=env)
    rows = pq.read_table(tmp_path / "out").sort_by("id").to_pylist()
    assert rows == pq.read_table(expected).to_pylist()
    assert rows[0]["rewrite"] == "She opened box 0, and he waited."
