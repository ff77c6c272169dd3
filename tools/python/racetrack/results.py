"""The engine's answers. Each key of a command's JSON is an attribute."""

import json
from collections.abc import Callable
from typing import Any

from racetrack import _engine
from racetrack.errors import LimitError, findings_in
from racetrack.pictures import Picture

Node = dict[str, int]


class Result(Picture):
    name: str
    rules: dict[str, Any]

    def __init__(
        self, answer: _engine.Result, render: Callable[[str], bytes] | None = None
    ) -> None:
        super().__init__(render or answer.draw)
        self.data: dict[str, Any] = json.loads(answer.json)
        if self.data.get("status") == "limit":
            raise LimitError(self.data)
        vars(self).update(self.data)
        self.findings = findings_in(self.data)
        self._headline = answer.headline

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._headline}>"


class Search(Result):
    status: str
    stats: dict[str, Any]


class Solution(Search):
    moves: int | None
    optimal: bool
    path: list[Node]
    crashes: list[dict[str, Any]]


class Analysis(Search):
    moves: int | None
    reachable_states: int
    doomed_states: int
    optimal_lines: int
    corridor_nodes: int
    starts: list[dict[str, Any]]

    def __init__(self, answer: _engine.Result) -> None:
        super().__init__(answer)
        # JSON has it as text, since it outgrows the numbers of other languages.
        self.optimal_lines = int(self.optimal_lines)


class Check(Result):
    valid: bool | None
    readable: bool
    limit: str | None
    summary: dict[str, Any] | None


class Duel(Search):
    winner: str | None
    moves: int | None
    winner_proved: bool
    result_proved: bool
    paths: list[list[Node]]
    pairs: list[dict[str, Any]]


class Policy(Search):
    objective: str
    value: float | None
    lower: float | None
    upper: float | None
    starts: list[dict[str, Any]]
    simulation: dict[str, float] | None
