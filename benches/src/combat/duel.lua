-- The reference duel, by hand. Prints the win rate and the seconds that it took.
local runs = tonumber(arg[1])
local random, ceil, floor, max, min = math.random, math.ceil, math.floor, math.max, math.min
local hero = { max_hp = 1200, damage = 64, defense = 20, absorption = 0.1, crit = 0.08, crit_damage = 1.6, speed = 1.25, lifesteal = 0.05 }
local monster = { max_hp = 1500, damage = 70, defense = 12, absorption = 0, crit = 0.05, crit_damage = 1.5, speed = 1.1, lifesteal = 0 }

local function turn(a, d)
  local attacks = floor(a.speed)
  if random() < a.speed - attacks then attacks = attacks + 1 end
  for _ = 1, attacks do
    local raw = a.damage * (random() < a.crit and a.crit_damage or 1)
    local dealt = max(1, ceil(max(raw - d.defense - raw * d.absorption, raw * 0.15)))
    d.hp = d.hp - dealt
    a.hp = min(a.max_hp, a.hp + ceil(dealt * a.lifesteal))
    if d.hp <= 0 then return true end
  end
  return false
end

local wins, start = 0, os.clock()
for _ = 1, runs do
  hero.hp, monster.hp = hero.max_hp, monster.max_hp
  while true do
    if turn(hero, monster) then wins = wins + 1 break end
    if turn(monster, hero) then break end
  end
end
print(wins / runs, os.clock() - start)
