"""The baseline of the search benchmark: its items, and a plain loop over every six of them."""
import itertools
import random
import sys
import time


def items(count, seed):
    rng = random.Random(seed)
    stat = lambda top, step: rng.randint(1, top) * step if rng.random() < 0.5 else 0
    return [(stat(14, 5), stat(12, 0.05), stat(6, 0.05), stat(8, 5), rng.randint(10, 36) * 100) for _ in range(count)]


def best(rows, budget):
    top = 0
    for build in itertools.combinations(rows, 6):
        if sum(item[4] for item in build) <= budget:
            attack, haste, crit, pierce = (sum(item[k] for item in build) for k in range(4))
            top = max(top, (60 + attack) * min(2.5, 0.7 * (1 + haste)) * (1 + min(1, crit)) * 100 / (100 + max(0, 120 - pierce)))
    return top


if __name__ == "__main__":
    rows = items(40, int(sys.argv[2]))
    if sys.argv[1] == "items":
        print(*(stat for row in rows for stat in row))
    else:
        start = time.perf_counter()
        print(best(rows, int(sys.argv[3])), time.perf_counter() - start)
