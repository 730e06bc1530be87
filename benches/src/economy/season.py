"""The pass of the sample `season-pass`, without its shop. It prints the share who finish, the players and its seconds."""
import math
import random
import sys
import time

# The chance of playing on a day, and the matches in one.
HABITS, SHARES = [(3 / 7, 2), (5 / 7, 4), (1, 8)], [6, 3, 1]
STAYING = [1] + [
    0.4 * day ** math.log(0.5, 7) if day <= 7 else 0.2 * (day / 7) ** math.log(0.5, 30 / 7) for day in range(1, 56)
]


def finishes(dice):
    (chance, matches), patience, weeks = dice.choices(HABITS, SHARES)[0], dice.random(), [0] * 8
    for day, share in enumerate(STAYING):
        if patience >= share:
            break
        if dice.random() < chance:
            weeks[day // 7] += 800 + sum(dice.choice((50, 150)) for _ in range(matches))
    return sum(min(xp, 6000) for xp in weeks) >= 40_000


if __name__ == "__main__":
    start, dice, players = time.perf_counter(), random.Random(7), int(sys.argv[1])
    print(sum(finishes(dice) for _ in range(players)) / players, players, time.perf_counter() - start)
