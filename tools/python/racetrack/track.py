"""Loading a track, and what can be asked of it."""

import io
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from racetrack import _engine
from racetrack.errors import RequestError, findings_in
from racetrack.pictures import Picture
from racetrack.results import Analysis, Check, Duel, Policy, Solution

Source: TypeAlias = "str | bytes | os.PathLike[str] | NDArray[Any] | Track"

ACCELERATIONS = tuple((ax, ay) for ay in (-1, 0, 1) for ax in (-1, 0, 1))
"""The `(ax, ay)` of each action."""


class State(NamedTuple):
    """`stage` rises with each gate passed. `wait` is the turns yet to miss after a crash."""

    x: int
    y: int
    vx: int
    vy: int
    stage: int
    wait: int = 0


class Successor(NamedTuple):
    action: int
    state: State
    finished: bool
    crashed: bool


class Box(NamedTuple):
    """The edges are part of it."""

    left: int
    top: int
    right: int
    bottom: int


def _as_text(value: object, separator: str = ",") -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ",".join(f"{role}={_as_text(symbols, '+')}" for role, symbols in value.items())
    if isinstance(value, tuple | list | np.ndarray):
        return separator.join(map(_as_text, value))
    return str(value)


def _settings(options: Mapping[str, object]) -> list[tuple[str, str]]:
    return [
        (keyword.replace("_", "-"), _as_text(value))
        for keyword, value in options.items()
        if value is not None
    ]


def _whole(number: Any) -> int:
    """For a part of a state or a node. The engine judges any that it can hold."""
    if isinstance(number, int | np.integer) and abs(int(number)) < 2**31:
        return int(number)
    raise RequestError({"message": f"expected a whole number that fits 32 bits, not {number!r}"})


def _file_of(source: Source) -> tuple[str, bytes | None]:
    """A name for messages, and the content."""
    if isinstance(source, Track):
        return source._file
    if isinstance(source, np.ndarray):
        content = io.BytesIO()
        np.save(content, source, allow_pickle=False)
        return "array", content.getvalue()
    if isinstance(source, bytes):
        return "bytes", source
    if isinstance(source, str) and ("\n" in source or source.startswith("{")):
        return "text", source.encode()
    path = os.fspath(source)
    # A scenario file names its map, which the engine opens only beside a file of its own opening.
    if path.endswith(".scen"):
        return os.path.abspath(path), None
    return path, _engine.read_file(path)


class Track(Picture):
    """A track without errors. The keywords of a call add to those that it was loaded with."""

    def __init__(self, source: Source, **options: object) -> None:
        inherited = source._options if isinstance(source, Track) else {}
        self.__setstate__((_file_of(source), inherited | options))

    def __getstate__(self) -> tuple[tuple[str, bytes | None], dict[str, object]]:
        return self._file, self._options

    def __setstate__(self, state: tuple[tuple[str, bytes | None], dict[str, object]]) -> None:
        self._file: tuple[str, bytes | None] = state[0]
        self._options: dict[str, object] = state[1]
        self._document = _engine.Document(*self._file)
        self._model = model = self._document.model(self._with({}))
        super().__init__(lambda kind: model.draw([], kind))
        about = json.loads(model.about())
        self.name: str = about["name"]
        self.format: str = about["format"]
        self.rules: dict[str, Any] = about["rules"]
        self.findings = findings_in(about)
        self.starts = [State(*start) for start in model.starts()]
        self.bounds = Box(*model.boxes()["track"])
        self.finish = Box(*model.boxes()["finish"])

    def __repr__(self) -> str:
        return f"<Track: {self.name or self._file[0]}>"

    def _with(self, options: Mapping[str, object]) -> list[tuple[str, str]]:
        return _settings({**self._options, **options})

    def solve(self, **options: object) -> Solution:
        """The fastest line, without chance."""
        return Solution(self._document.solve(self._with(options)))

    def analyze(self, **options: object) -> Analysis:
        """Counts the states and the optimal lines."""
        return Analysis(self._document.analyze(self._with(options)))

    def check(self, **options: object) -> Check:
        """What is wrong or weak in it."""
        return Check(self._document.check(self._with(options)))

    def duel(self, **options: object) -> Duel:
        """Which of two cars wins with best play."""
        return Duel(self._document.duel(self._with(options)))

    def policy(self, **options: object) -> Policy:
        """The value of the best driving under chance."""
        for_picture = self._with(options | {"places": True})
        return Policy(
            self._document.policy(self._with(options)),
            lambda kind: self._document.policy(for_picture).draw(kind),
        )

    def successors(self, state: Iterable[int]) -> list[Successor]:
        """Each move that the car survives, without chance. Every one costs 1."""
        parts = [_whole(part) for part in state]
        if len(parts) not in (5, 6):
            raise RequestError({"message": "a state is x, y, vx, vy and stage, and may have wait"})
        return [
            Successor(action, State(*after), finished, crashed)
            for action, after, finished, crashed in self._model.successors(*State(*parts))
        ]

    def road(self) -> NDArray[np.int32]:
        """A row of x and y for each node on which a car can stand."""
        return self._model.road()

    def moves_to_finish(self, **options: object) -> NDArray[np.void]:
        """A record for each reachable state, with its `moves`: -1 if no line finishes."""
        rows = self._document.moves_to_finish(self._with(options))
        return rows.view([(name, np.int32) for name in (*State._fields, "moves")]).ravel()

    def values(self, **options: object) -> NDArray[np.void]:
        """A record for each state of `policy`, with its `value` and best `ax` and `ay`."""
        answer = self._document.policy(self._with(options | {"table": "npy"}))
        if Policy(answer).status != "solved":
            raise RequestError({"message": answer.headline})
        table: NDArray[np.void] = np.load(io.BytesIO(answer.table()))
        return table

    def draw(
        self, line: Iterable[Sequence[int] | NDArray[Any] | Mapping[str, int]] = ()
    ) -> Picture:
        """The track with a line of nodes, states or observations."""
        pairs = (
            (one["x"], one["y"]) if isinstance(one, Mapping) else (one[0], one[1]) for one in line
        )
        nodes = [(_whole(x), _whole(y)) for x, y in pairs]
        return Picture(lambda kind: self._model.draw(nodes, kind))


def load(source: Source, **options: object) -> Track:
    """Reads a path, a file's text or bytes, or an array with a `legend`. Raises `InputError`."""
    return Track(source, **options)


def check(source: Source, **options: object) -> Check:
    """As `Track.check`, but also for a track that `load` refuses."""
    if isinstance(source, Track):
        return source.check(**options)
    return Check(_engine.Document(*_file_of(source)).check(_settings(options)))
