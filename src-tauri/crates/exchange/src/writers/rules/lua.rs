//! It runs in Lua 5.1 to 5.4, and in LuaJIT.

use super::Language;
use crate::export::names::Spelling;
use crate::writers::lua::{KEYWORDS, string};

pub(crate) static LANGUAGE: Language = Language {
    spelling: &Spelling {
        target: "Lua",
        allows: |c| c.is_ascii_alphanumeric() || c == '_',
        allows_first: |c| !c.is_ascii_digit(),
        reserved: KEYWORDS,
        ignores_case: false,
        longest: 200,
    },
    ending: "lua",
    string,
    templates: r#"
@taken: rules failed check replay matches math string table ipairs error _ENV
@unhidden: rules math string _ENV
@comment: -- $0
@number: number
@truth: boolean
@text: string
@generator: function
@function type: function
@list type: $0[]
@index type: table<$0, $1>
@optional: $0?
@inside: rules.$0
@outside: rules.$0
@whole: $0.0
@blank: nil
@row: $0[$2]
@invoke: $0($1)
@not: not $0
@if: $0 and $1 or $2
@if with false: (function() if $0 then return $1 end return $2 end)()
@list: {$1}
@quoted name: [$0]
@field: $0 = $1
@record: { $1 }
@rows:
{
  $1
}
@lambda: function($0) return $1 end
@step: local $0 = $2
@return: return $0
@constant: rules.$0 = $2
@assign: $0 = $1
@member: ---@field $0 $1
@class:
---@class $0
$1
@forward: local $0
@function:
function rules.$0($1)
  $3
end
@helper:
function $0($1)
  $3
end
@module:
-- $0

local rules = {}

$2

return rules
@abs: math.abs
@sqrt: math.sqrt
@exp: math.exp
@ln: math.log
@sin: math.sin
@cos: math.cos
@tan: math.tan
@fmod: math.fmod
@min: math.min
@max: math.max
@lower: string.lower
@floor():
function floor(x) return math.floor(x) + 0.0 end
@atan2():
function atan2(y, x) return (math.atan2 or math.atan)(y, x) end
@pow():
function pow(x, y) return x ^ y end
@same():
function same(a, b) return a == b end
@is_blank():
function is_blank(value) return value == nil end
@filled():
function filled(value)
  if value == nil then error("This value is blank.", 2) end
  return value
end
@fail():
function fail(message) error(message, 2) end
@apply():
function apply(value, body) return body(value) end
@length():
function length(items) return #items + 0.0 end
@item():
function item(items, place) return items[place] end
@each():
function each(items, change)
  local all = {}
  for place, it in ipairs(items) do all[place] = change(it) end
  return all
end
@keep():
function keep(items, test)
  local all = {}
  for _, it in ipairs(items) do
    if test(it) then all[#all + 1] = it end
  end
  return all
end
@search():
function search(items, test)
  for _, it in ipairs(items) do
    if test(it) then return {it} end
  end
  return {}
end
@exists():
function exists(items, test)
  for _, it in ipairs(items) do
    if test(it) then return true end
  end
  return false
end
@fold():
function fold(items, so_far, step)
  for _, it in ipairs(items) do so_far = step(so_far, it) end
  return so_far
end
@flat():
function flat(lists)
  local all = {}
  for _, items in ipairs(lists) do
    for _, it in ipairs(items) do all[#all + 1] = it end
  end
  return all
end
@sequence():
function sequence(start, count)
  local all = {}
  for place = 1, count do all[place] = start + (place - 1) end
  return all
end
@order():
function order(keys)
  local places = {}
  for place = 1, #keys do places[place] = place end
  table.sort(places, function(a, b) return keys[a] < keys[b] or keys[a] == keys[b] and a < b end)
  return places
end
@index():
function index(keys, rows)
  local all = {}
  for place, key in ipairs(keys) do all[key] = rows[place] end
  return all
end
@lookup():
function lookup(rows, key) return rows[key] or error("There is no row " .. key .. ".", 2) end
@case: failed = failed + check($0, $1, $2)
@test:
-- $0

local rules = require($4)

local function replay(numbers)
  return function() return table.remove(numbers, 1) end
end

local function matches(got, wanted)
  if type(got) == "number" and type(wanted) == "number" then
    return math.abs(got - wanted) <= 1e-11 * math.abs(wanted) + 1e-13
  elseif got == wanted or type(got) ~= "table" or type(wanted) ~= "table" then
    return got == wanted
  end
  for place = 1, math.max(#got, #wanted) do
    if not matches(got[place], wanted[place]) then return false end
  end
  return #wanted > 0 or next(got) == nil
end

local function check(call, got, wanted)
  if matches(got, wanted) then return 0 end
  print(call .. " gives " .. tostring(got) .. ", and Prumo gives " .. tostring(wanted))
  return 1
end

local failed = 0
$2
assert(failed == 0, failed .. " of $3 checks failed.")
print("All $3 checks passed.")
"#,
};
