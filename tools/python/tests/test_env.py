from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import racetrack
from racetrack import RacetrackEnv, RacetrackVectorEnv

NAME = "racetrack/Racetrack-v0"
LANE = "########\n#S....F#\n########\n"
UP, COAST, RIGHT, DOWN_RIGHT = 1, 4, 5, 8
CHANCE = [{"slip": 0.1, "crash": "restart"}, {"wind": 0.2, "crash": "stop", "penalty": 3}]


@pytest.mark.parametrize("rules", [{}, {"steering": 5, "standstill": False}, *CHANCE])
def test_passes_check_env(oval: Path, rules: dict[str, Any]) -> None:
    check_env(gymnasium.make(NAME, track=racetrack.load(oval), **rules).unwrapped)


def test_rewards() -> None:
    env = RacetrackEnv(LANE, crash="stop", penalty=3)
    env.reset()
    state, reward, ended, _, info = env.step(UP)
    assert (state[:4].tolist(), reward, ended, info["outcome"]) == ([1, 1, 0, 0], -4, False, "stop")
    assert [env.step(RIGHT)[1:3] for _ in range(3)] == [(-1, False), (-1, False), (-1, True)]

    env = RacetrackEnv(LANE, crash_cost=7)
    env.reset()
    assert env.step(UP)[1:3] == (-8, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(UP)
    assert RacetrackEnv(LANE).crash_cost > env.track.moves_to_finish()["moves"].max()


def test_the_mask_tells_which_actions_are_illegal() -> None:
    env = RacetrackEnv(LANE, steering=5, standstill=False, max_speed=1)
    for action in range(9):
        env.reset()
        before, *_, info = env.step(RIGHT)
        assert info["action_mask"].tolist() == [0, 1, 0, 0, 1, 0, 0, 1, 0]
        after, *_, then = env.step(action)
        assert (then["outcome"] == "illegal") == (not info["action_mask"][action])
        assert info["action_mask"][action] or (after == before).all()


@pytest.mark.parametrize("action", [-1, 9, 1.5, [1, 2], "5"])
def test_refuses_what_is_no_action(action: Any) -> None:
    env = RacetrackEnv(LANE)
    env.reset()
    for call in (env.step, env.regret):
        with pytest.raises(racetrack.RequestError):
            call(action)


def test_regret_without_chance() -> None:
    env = RacetrackEnv(LANE)
    env.reset()
    assert env.optimal_action() == RIGHT
    assert [env.regret(action) for action in (RIGHT, COAST, DOWN_RIGHT)] == [0, 1, np.inf]


def drive(envs: RacetrackVectorEnv, blunders: float) -> tuple[Any, Any, Any]:
    """The return, the regret and the success of each car's first episode."""
    random = np.random.default_rng(1)
    envs.reset(seed=1)
    returns, regrets, finishes = np.zeros((3, envs.num_envs))
    driving = np.ones(envs.num_envs, np.bool_)
    while driving.any():
        errs = random.random(envs.num_envs) < blunders
        actions = np.where(errs, random.integers(9, size=envs.num_envs), envs.optimal_action())
        regrets += envs.regret(actions) * driving
        states, rewards, ended, _, info = envs.step(actions)
        assert envs.observation_space.contains(states)
        returns += rewards * driving
        finishes += driving & (info["outcome"] == racetrack.env.OUTCOMES.index("finish"))
        driving &= ~ended
    return returns, regrets, finishes


@pytest.mark.parametrize("rules", [*CHANCE, {"crash": "restart", "penalty": 2}, {"crash": "stop"}])
@pytest.mark.parametrize("blunders", [0, 0.05])
def test_return_and_regret_add_up_to_the_value(
    oval: Path, rules: dict[str, Any], blunders: float
) -> None:
    envs = RacetrackVectorEnv(oval, num_envs=2000, **rules)
    returns, regrets, _ = drive(envs, blunders)
    assert (regrets.mean() > 1e-3) == (blunders > 0)
    total = -returns - regrets
    error = 1e-4 + 4 * total.std() / 2000**0.5
    assert total.mean() == pytest.approx(envs.track.policy().value, abs=error)


def test_under_out_the_oracle_finishes_as_often_as_can_be(oval: Path) -> None:
    envs = RacetrackVectorEnv(oval, num_envs=2000, wind=0.1)
    assert drive(envs, 0)[2].mean() == pytest.approx(envs.track.policy().value, abs=0.03)


def test_vector_seeds_truncates_and_starts_again() -> None:
    envs = gymnasium.make_vec(NAME, 64, track=LANE, slip=0.5, max_episode_steps=2)
    assert isinstance(envs, RacetrackVectorEnv)

    def run(seed: int) -> list[Any]:
        envs.reset(seed=seed)
        return [[part.tolist() for part in envs.step([RIGHT] * 64)[:4]] for _ in range(3)]

    first, second, third = run(1)
    assert run(1)[0] == first != run(2)[0]
    assert (any(first[3]), all(second[3])) == (False, True)
    assert third[:2] == [[[1, 1, 0, 0, 1]] * 64, [0] * 64]


def test_frames_move_and_keep_their_size(oval: Path) -> None:
    env = RacetrackEnv(oval, render_mode="rgb_array")
    env.reset(seed=1)
    frames = [env.render()]
    while not env.step(RIGHT)[2]:
        frames.append(env.render())
    frames.append(env.render())
    assert len({frame.shape for frame in frames}) == 1
    assert len({frame.tobytes() for frame in frames}) == len(frames)
