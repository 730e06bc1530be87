"""The rules of the sample `idle`, for a player who is always on. It prints the hours to the goal, the purchases and its seconds."""
import math
import sys
import time
import tomllib
from pathlib import Path

TABLES = Path(__file__).parents[3] / "data/idle/tables"
DOUBLES_AT = (25, 50, 100, 200, 300, 400)


def rows(table):
    return [row["cells"] for row in tomllib.loads((TABLES / f"{table}.toml").read_text())["rows"]]


def play(goal, prestige_at):
    businesses, upgrades = rows("generators"), {it["boosts"]: it for it in rows("upgrades")}
    seconds = cash = earned = prestige = purchases = 0
    owned, upgraded = {it["id"]: it["start"] for it in businesses}, set()

    def output(business, count):
        factor = upgrades[business["id"]]["factor"] if business["id"] in upgraded else 1
        each = business["revenue"] / business["cycle"] * 2 ** sum(count >= it for it in DOUBLES_AT)
        return count * each * factor * (1 + 0.02 * prestige)

    while True:
        due = math.floor(150 * math.sqrt(earned / 1e15)) - prestige
        if prestige_at and due >= (prestige_at - 1) * (50 + prestige):
            prestige, cash, purchases = prestige + due, 0, purchases + 1
            owned, upgraded = {it["id"]: it["start"] for it in businesses}, set()
        offers, income = [], 0
        for business in businesses:
            key = business["id"]
            now = output(business, owned[key])
            income += now
            offers.append((business["base_cost"] * business["cost_growth"] ** owned[key], output(business, owned[key] + 1) - now, key, False))
            if now and key not in upgraded:
                offers.append((upgrades[key]["cost"], now * (upgrades[key]["factor"] - 1), key, True))
        cost, _, key, is_upgrade = min(offers, key=lambda it: max(it[0] - cash, 0) / income + it[0] / it[1])
        lacking = cost - cash
        if earned + lacking >= goal:
            return (seconds + (goal - earned) / income) / 3600, purchases
        if lacking > cost * 1e-12:
            seconds, earned, cash = seconds + lacking / income, earned + lacking, cost
            continue
        cash, purchases = max(cash - cost, 0), purchases + 1
        if is_upgrade:
            upgraded.add(key)
        else:
            owned[key] += 1


if __name__ == "__main__":
    start = time.perf_counter()
    print(*play(*map(float, sys.argv[1:])), time.perf_counter() - start)
