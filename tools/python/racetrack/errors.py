"""Findings, and the exceptions that carry them."""

import json
from typing import Any, NamedTuple


class Cure(NamedTuple):
    """A keyword that would help. Without a value, only you can know it."""

    keyword: str
    value: str | None
    leave_out: bool


class Finding(NamedTuple):
    """Something wrong or worth knowing, with its place on the track and in the file."""

    code: str
    severity: str
    message: str
    x: float | None
    y: float | None
    line: int | None
    column: int | None
    cures: list[Cure]


def cures_in(data: dict[str, Any]) -> list[Cure]:
    return [
        Cure(cure["option"].replace("-", "_"), cure.get("value"), cure.get("leave_out", False))
        for cure in data.get("cures", [])
    ]


def findings_in(data: dict[str, Any]) -> list[Finding]:
    return [
        Finding._make(cures_in(one) if key == "cures" else one[key] for key in Finding._fields)
        for one in data.get("findings", [])
    ]


class Error(Exception):
    """`data` is what the program prints as JSON."""

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.data = data
        self.findings = findings_in(data)
        self.cures = cures_in(data) + [cure for one in self.findings for cure in one.cures]

    def __str__(self) -> str:
        return str(self.data["message"])


class InputError(Error, ValueError):
    """A track that cannot be used."""


class RequestError(Error, ValueError):
    """A keyword or an argument that does not fit."""


class LimitError(Error):
    """Time or memory ran out. `data` has what was proved until then."""


def error_of(failure: str) -> Error:
    data = json.loads(failure)
    if data["status"] == "limit":
        return LimitError(data)
    return InputError(data) if data["cause"] == "input" else RequestError(data)
