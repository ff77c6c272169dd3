"""What can be drawn."""

import os
from collections.abc import Callable
from pathlib import Path


class Picture:
    """Shows itself in a notebook."""

    def __init__(self, render: Callable[[str], bytes]) -> None:
        self._render = render

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes SVG, PNG or PDF, by the ending of `path`."""
        file = Path(path)
        file.write_bytes(self._render(file.suffix.removeprefix(".")))

    def _repr_svg_(self) -> str:
        return self._render("svg").decode()
