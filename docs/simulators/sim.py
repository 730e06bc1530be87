# Tosses a coin that the constant skill weighs. The command is: python3 sim.py
import json
import random
import sys

for line in sys.stdin:
    request = json.loads(line)
    if "content" in request:
        content = request["content"]
    tosses = [random.Random(seed).random() for seed in request["seeds"]]
    print(json.dumps([{"won": it < content["skill"], "gold": 10 * it} for it in tosses]), flush=True)
