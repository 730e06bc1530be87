"""A simulator that takes 1 ms a run. With a number, it makes that many runs by itself."""
import json
import sys
import time


def run(seed):
    end = time.perf_counter() + 0.001
    while time.perf_counter() < end:
        pass
    return {"won": seed % 2 == 0, "turns": seed % 17}


if len(sys.argv) > 1:
    [run(seed) for seed in range(int(sys.argv[1]))]
else:
    for line in sys.stdin:
        print(json.dumps([run(seed) for seed in json.loads(line)["seeds"]]), flush=True)
