"""Exact solver and Gymnasium environment for the pencil-and-paper game Racetrack."""

import gymnasium

from racetrack.env import RacetrackEnv, RacetrackVectorEnv
from racetrack.errors import Cure, Error, Finding, InputError, LimitError, RequestError
from racetrack.pictures import Picture
from racetrack.results import Analysis, Check, Duel, Policy, Result, Solution
from racetrack.track import ACCELERATIONS, Box, State, Successor, Track, check, load

__all__ = [
    "ACCELERATIONS",
    "Analysis",
    "Box",
    "Check",
    "Cure",
    "Duel",
    "Error",
    "Finding",
    "InputError",
    "LimitError",
    "Picture",
    "Policy",
    "RacetrackEnv",
    "RacetrackVectorEnv",
    "RequestError",
    "Result",
    "Solution",
    "State",
    "Successor",
    "Track",
    "check",
    "load",
]

gymnasium.register(
    "racetrack/Racetrack-v0",
    entry_point="racetrack.env:RacetrackEnv",
    vector_entry_point="racetrack.env:RacetrackVectorEnv",
)
