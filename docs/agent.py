"""A sample agent. It crawls, so that it can always stop, and shuns its own trail."""

import json
import math
import sys

trail: list[tuple[int, int]] = []

for line in sys.stdin:
    message = json.loads(line)
    if message["ask"] == "start":
        start = message["starts"][0]
        print(f"{start['x']},{start['y']}", flush=True)
    elif message["ask"] == "move":
        car = message["car"]
        trail.append((car["x"], car["y"]))
        ranked = []
        for option in message["options"]:
            node = option["x"], option["y"]
            danger = ["finish", "ok", "crash", "blocked", "illegal"].index(option["outcome"])
            is_fast = math.dist(node, trail[-1]) >= 2
            nearness = sum(1 / (1 + math.dist(node, old)) for old in trail[-200:])
            ranked.append((danger, is_fast, nearness, option["ax"], option["ay"]))
        *_, ax, ay = min(ranked)
        print(f"{ax},{ay}", flush=True)
