"""Steps a second of the vector environment, on one core. Usage: speed.py TRACK"""

import sys
import time
from typing import Any

import numpy as np

import racetrack

CARS, STEPS = 1024, 5000
RULES: list[dict[str, Any]] = [
    {},
    {"slip": 0.1, "crash": "restart"},
    {"wind": 0.1, "crash": "stop"},
]

for rules in RULES:
    envs = racetrack.RacetrackVectorEnv(sys.argv[1], num_envs=CARS, **rules)
    envs.reset(seed=1)
    actions = np.random.default_rng(1).integers(9, size=(STEPS, CARS))
    began = time.process_time()
    for row in actions:
        envs.step(row)
    print(f"{CARS * STEPS / (time.process_time() - began) / 1e6:.1f} million steps/s", rules)
