"""Gymnasium environments. The engine steps the cars."""

import json
from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from racetrack import _engine
from racetrack.errors import RequestError
from racetrack.track import ACCELERATIONS, Source, Track

Observation = NDArray[np.int32]
Info = dict[str, Any]
OUTCOMES = ("ok", "finish", "stop", "crash", "illegal")


class _Cars:
    """What both environments share."""

    def __init__(self, source: Source, options: dict[str, object], **setup: object) -> None:
        self.track = Track(source, **options)
        self.engine = self.track._document.environment(self.track._with(setup))
        self.model = self.engine.model()
        boxes = self.model.boxes()
        nodes, velocities = boxes["nodes"], boxes["velocities"]
        self.space = Box(
            np.array([*nodes[:2], *velocities[:2], 0]),
            np.array([*nodes[2:], *velocities[2:], self.model.last_stage()]),
            dtype=np.int32,
        )
        self.can_step = False

    @cached_property
    def oracle(self) -> _engine.Oracle:
        return self.track._document.oracle(self.track._with({}))

    def reset(self, random: np.random.Generator) -> "_engine._Step":
        self.can_step = True
        return self.engine.reset(int(random.integers(2**63)))

    def running(self) -> _engine.Environment:
        if not self.can_step:
            raise gymnasium.error.ResetNeeded("no episode is under way; call reset")
        return self.engine

    def step(self, actions: ArrayLike) -> "_engine._Step":
        return self.running().step(_as_actions(actions))

    def regret(self, actions: ArrayLike) -> NDArray[np.float64]:
        return self.oracle.regrets(self.running(), _as_actions(actions))


def _as_actions(actions: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise RequestError({"message": f"an action is a whole number, not {array.dtype}"})
    return array.astype(np.int64, copy=False)


class RacetrackEnv(gymnasium.Env[Observation, Any], EzPickle):
    """One car. `options` are those of `load`."""

    metadata = {"render_modes": ["rgb_array", "ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        track: Source,
        *,
        crash_cost: float | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise RequestError({"message": f"render_mode is rgb_array or ansi, not {render_mode}"})
        self._cars = _Cars(track, options, crash_cost=crash_cost)
        self.track = self._cars.track
        EzPickle.__init__(self, self.track, crash_cost=crash_cost, render_mode=render_mode)
        self.rules: dict[str, Any] = json.loads(self._cars.model.about())["rules"]
        self.crash_cost = self._cars.engine.crash_cost()
        self.render_mode = render_mode
        self.observation_space = self._cars.space
        self.action_space = Discrete(len(ACCELERATIONS))
        self._line: list[tuple[int, int]] = []
        self._mask: NDArray[np.int8] = np.ones(len(ACCELERATIONS), np.int8)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._line.clear()
        observation, *_, info = self._take(self._cars.reset(self.np_random))
        return observation, info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        return self._take(self._cars.step(action))

    def _take(self, step: "_engine._Step") -> tuple[Observation, float, bool, bool, Info]:
        states, rewards, terminated, _, outcomes, masks = step
        outcome = OUTCOMES[outcomes[0]]
        if self.render_mode:
            if outcome == "stop":
                self._line.clear()
            # A last move may leave the sheet, and the frames of a film must be of one size.
            left, top, right, bottom = self.track.bounds
            x, y = states[0, :2].tolist()
            self._line.append((min(max(x, left), right), min(max(y, top), bottom)))
        self._mask = masks[0]
        self._cars.can_step = not terminated[0]
        info = {"outcome": outcome, "action_mask": masks[0]}
        return states[0], float(rewards[0]), bool(terminated[0]), False, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if not self._line:
            raise gymnasium.error.ResetNeeded("there is no car to draw; call reset")
        if self.render_mode == "ansi":
            return self._cars.model.text(*self._line[-1])
        return _engine.pixels_of(self._cars.model.draw(self._line, "png"))

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now. One that crashes is legal."""
        return self._mask.astype(np.bool_)

    def optimal_action(self) -> int:
        """The first call solves the track."""
        return int(self._cars.oracle.best_actions(self._cars.running())[0])

    def regret(self, action: Any) -> float:
        """What `action` would lose now against the optimal one."""
        return float(self._cars.regret(action)[0])


class RacetrackVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Many cars that each drive alone. One whose episode has ended starts on the next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        track: Source,
        *,
        num_envs: int = 1,
        crash_cost: float | None = None,
        max_episode_steps: int | None = None,
        **options: object,
    ) -> None:
        self._cars = _Cars(
            track,
            options,
            num_envs=num_envs,
            crash_cost=crash_cost,
            max_episode_steps=max_episode_steps,
        )
        self.track = self._cars.track
        self.crash_cost = self._cars.engine.crash_cost()
        self.num_envs = num_envs
        self.single_observation_space = self._cars.space
        self.single_action_space = Discrete(len(ACCELERATIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        if options:
            raise RequestError({"message": "reset takes no options, and restarts all cars"})
        super().reset(seed=seed)
        states, *_, outcomes, masks = self._cars.reset(self.np_random)
        return states, self._info(outcomes, masks)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        states, rewards, terminated, truncated, outcomes, masks = self._cars.step(actions)
        return states, rewards, terminated, truncated, self._info(outcomes, masks)

    def _info(self, outcomes: NDArray[np.uint8], masks: NDArray[np.int8]) -> Info:
        given = np.ones(self.num_envs, np.bool_)
        return {"outcome": outcomes, "_outcome": given, "action_mask": masks, "_action_mask": given}

    def optimal_action(self) -> NDArray[np.int64]:
        """One for each car. The first call solves the track."""
        return self._cars.oracle.best_actions(self._cars.running())

    def regret(self, actions: ArrayLike) -> NDArray[np.float64]:
        """What each car's action would lose now against its optimal one."""
        return self._cars.regret(actions)
