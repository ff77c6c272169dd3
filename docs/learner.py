"""A sample agent that learns by temporal differences. Usage: learner.py TABLE [--train]"""

import json
import sys
from pathlib import Path

RATE = 0.7

file, is_training = Path(sys.argv[1]), "--train" in sys.argv
# The moves thought to be left after aiming at a node with a velocity. What was never tried counts
# as 0 and so looks best: that is all the exploring.
table: dict[str, float] = json.loads(file.read_text()) if file.exists() else {}
chosen = ""

for line in sys.stdin:
    message = json.loads(line)
    if message["ask"] == "start":
        print("{x},{y}".format(**message["starts"][0]), flush=True)
    elif message["ask"] == "move":
        car, ranked = message["car"], []
        for option in message["options"]:
            ax, ay = option["ax"], option["ay"]
            aim = str((option["x"], option["y"], car["vx"] + ax, car["vy"] + ay, car["gates"]))
            danger = ["finish", "ok", "crash", "blocked", "illegal"].index(option["outcome"])
            ranked.append((danger, table.get(aim, 0.0), aim, ax, ay))
        _, moves_left, aim, ax, ay = min(ranked)
        if is_training and chosen:
            table[chosen] = (1 - RATE) * table.get(chosen, 0.0) + RATE * (1 + moves_left)
        chosen = aim
        print(f"{ax},{ay}", flush=True)
    elif "result" in message and is_training:
        file.write_text(json.dumps(table))
