"""Q-learning on a slippery bend. Usage: q_learning.py [PLOT]"""

import sys
from collections import defaultdict

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import racetrack

BEND = """\
###########
#####.....F
####......F
###....####
##....#####
#SSS.######
###########
"""
TRACK = racetrack.load(BEND, slip=0.1, crash="restart")


def train(episodes: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The moves and the regret of each episode."""
    env = racetrack.RacetrackEnv(TRACK)
    env.reset(seed=1)
    q: dict[bytes, NDArray[np.float64]] = defaultdict(lambda: np.zeros(9))
    moves, regret = np.zeros(episodes), np.zeros(episodes)
    for episode in range(episodes):
        state, _ = env.reset()
        finished, rate = False, 1 - episode / episodes
        while not finished:
            # Every move costs, so what was never tried looks best: that is all the exploring.
            values = q[state.tobytes()]
            action = values.argmax()
            regret[episode] += env.regret(action)
            state, reward, finished, _, _ = env.step(action)
            future = 0 if finished else q[state.tobytes()].max()
            values[action] += rate * (reward + future - values[action])
            moves[episode] -= reward
    return moves, regret


def main(plot: str = "q-learning.png") -> None:
    moves, regret = (each.reshape(-1, 100).mean(axis=1) for each in train(6000))
    value = TRACK.policy().value
    assert value is not None
    episodes = 100 * np.arange(1, len(moves) + 1)
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
    left.semilogy(episodes, moves, label="Q-learning")
    left.axhline(value, color="black", linestyle="--", label=f"exact value, {value:.2f}")
    left.set(xlabel="episode", ylabel="moves")
    left.legend()
    right.semilogy(episodes, regret)
    right.set(xlabel="episode", ylabel="regret in moves")
    figure.savefig(plot)
    print(f"learnt {moves[-10:].mean():.2f}, exact {value:.2f}, regret {regret[-10:].mean():.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
