import re
import subprocess
import sys
from pathlib import Path

import pytest


def test_the_manual_runs(root: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    assert blocks
    (tmp_path / "tracks").symlink_to(root / "tracks")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks), {})


def test_q_learning_nears_the_exact_value(root: Path, tmp_path: Path) -> None:
    script = root / "tools/python/examples/q_learning.py"
    printed = subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True)
    learnt, exact, regret = map(float, re.findall(r"\d+\.\d+", printed))
    assert learnt == pytest.approx(exact, rel=0.1)
    assert regret < 0.1 * exact
    assert (tmp_path / "q-learning.png").stat().st_size > 0
