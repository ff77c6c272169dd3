from pathlib import Path

import pytest


@pytest.fixture
def root() -> Path:
    return Path(__file__).parents[3]


@pytest.fixture
def oval(root: Path) -> Path:
    return root / "tracks/oval.track"
