//! It needs Godot 4.1, for static variables. A record is a Dictionary, so that Godot refuses a row of the tables'
//! script, which has 0 for a blank and a number for a label.

use super::Language;
use crate::writers::{code, godot};

pub(crate) static LANGUAGE: Language = Language {
    spelling: &godot::GDSCRIPT.spelling,
    ending: "gd",
    string: |text| code::string(text, |code| format!("\\u{code:04x}")),
    // A call of one of Godot's global functions never reaches a method of that name.
    templates: "
@taken: rules failed check replay matches watch refresh _take _numbers _known new run Array Callable Dictionary String Variant abs absf absi acos asin atan
  atan2 ceil ceilf ceili char clamp clampf clampi convert cos cosh ease exp floor floorf floori fmod fposmod hash
  inverse_lerp is_same len lerp lerpf load log max maxf maxi min minf mini move_toward pingpong posmod pow print printerr
  randf randi randomize range remap round roundf roundi seed sign signf signi sin sinh smoothstep snapped sqrt str tan
  tanh typeof wrap wrapf wrapi callv disconnect emit_signal get_class get_meta has_method is_class set_meta to_string
@unhidden: Array Callable Dictionary String Variant
@comment: # $0
@number: float
@truth: bool
@text: String
@generator: Callable
@function type: Callable
@list type: Array
@index type: Dictionary
@record type: Dictionary
@any record: Variant
@optional: Variant
@outside: rules.$0
@whole: $0.0
@blank: null
@row: $0[$1]
@invoke: $0.call($1)
@not: not $0
@/: $0 / float($1)
@if: $1 if $0 else $2
@list: [$1]
@field: \"$0\": $1
@record: {$1}
@rows:
[
\t$1
]
@lambda: func($0): return $1
@parameter: $0: $1
@step: var $0: $1 = $2
@return: return $0
@constant: static var $0: $1 = $2
@assign: $0 = $1
@member: #   $0: $1
@class:
# $0 has:
$1
@function:
static func $0($1) -> $2:
\t$3
@links:
static func _static_init() -> void:
\t$0
@reload:
static var _known: String

# Takes new numbers five times a second, for as long as the game runs.
static func watch(_tree: SceneTree) -> void:
\twhile true:
\t\trefresh()
\t\tawait _tree.create_timer(0.2).timeout

# Reads the .txt file that is exported beside this one, and says whether it took new numbers.
static func refresh() -> bool:
\tvar _text: String = FileAccess.get_file_as_string(new().get_script().resource_path.get_basename() + \".txt\")
\tif _text == _known or _text.is_empty():
\t\treturn false
\t_known = _text
\tif _text.get_slice(\"\\n\", 1).strip_edges() != \"$0\":
\t\tpush_error(\"The rules keep their old numbers: a formula, a text or a row has changed. Start the game again.\")
\t\treturn false
\treturn _take(_text.get_slice(\"\\n\", 2).strip_edges().split_floats(\" \", false))

static func _take(_numbers: PackedFloat64Array) -> bool:
\t$1
\treturn true
@module:
# $0
extends RefCounted

$2
@abs: absf
@floor: floorf
@ln: log
@min: minf
@max: maxf
@lower():
static func lower(text: String) -> String:
\treturn text.to_lower()
@same():
static func same(a: Variant, b: Variant) -> bool:
\treturn is_same(a, b) if a is Dictionary or b is Dictionary else a == b
@is_blank():
static func is_blank(value: Variant) -> bool:
\treturn typeof(value) == TYPE_NIL
@filled():
static func filled(value: Variant) -> Variant:
\tassert(typeof(value) != TYPE_NIL, \"This value is blank.\")
\treturn value
@fail():
static func fail(message: String, blank: Variant) -> Variant:
\tpush_error(message)
\treturn blank
@apply():
static func apply(value: Variant, body: Callable) -> Variant:
\treturn body.call(value)
@length():
static func length(items: Array) -> float:
\treturn items.size()
@item():
static func item(items: Array, place: float) -> Variant:
\treturn items[int(place) - 1]
@each():
static func each(items: Array, change: Callable) -> Array:
\treturn items.map(change)
@keep():
static func keep(items: Array, test: Callable) -> Array:
\treturn items.filter(test)
@search():
static func search(items: Array, test: Callable) -> Array:
\tfor it in items:
\t\tif test.call(it):
\t\t\treturn [it]
\treturn []
@exists():
static func exists(items: Array, test: Callable) -> bool:
\treturn items.any(test)
@fold():
static func fold(items: Array, so_far: Variant, step: Callable) -> Variant:
\tfor it in items:
\t\tso_far = step.call(so_far, it)
\treturn so_far
@flat():
static func flat(lists: Array) -> Array:
\tvar all: Array = []
\tfor items in lists:
\t\tall.append_array(items)
\treturn all
@sequence():
static func sequence(start: float, count: float) -> Array:
\treturn range(int(count)).map(func(at): return start + at)
@order():
static func order(keys: Array) -> Array:
\tvar places: Array = range(1, keys.size() + 1)
\tplaces.sort_custom(func(a, b): return keys[a - 1] < keys[b - 1] or keys[a - 1] == keys[b - 1] and a < b)
\treturn places
@index():
static func index(keys: Array, rows: Array) -> Dictionary:
\tvar all: Dictionary = {}
\tfor at in keys.size():
\t\tall[keys[at]] = rows[at]
\t\t# A Dictionary tells 3 from 3.0.
\t\tif keys[at] is float and keys[at] == floorf(keys[at]):
\t\t\tall[int(keys[at])] = rows[at]
\treturn all
@lookup():
static func lookup(rows: Dictionary, key: Variant) -> Variant:
\treturn rows[key]
@file: $0.gd
@case: failed += check($0, $1, $2)
@test:
# $0
extends SceneTree

const rules = preload($4)

func _init() -> void:
\tquit(0 if run() else 1)

static func replay(numbers: Array) -> Callable:
\treturn func(): return numbers.pop_front()

static func matches(got: Variant, wanted: Variant) -> bool:
\tif (got is float or got is int) and wanted is float:
\t\treturn absf(got - wanted) <= 1e-11 * absf(wanted) + 1e-13
\tif got is Array and wanted is Array and got.size() == wanted.size():
\t\treturn range(got.size()).all(func(at): return matches(got[at], wanted[at]))
\treturn is_same(got, wanted)

static func check(what: String, got: Variant, wanted: Variant) -> int:
\tif matches(got, wanted):
\t\treturn 0
\tprinterr(what, \" gives \", got, \", and Prumo gives \", wanted)
\treturn 1

static func run() -> bool:
\tvar failed: int = 0
\t$2
\tprint(\"All $3 checks passed.\" if failed == 0 else str(failed, \" of $3 checks failed.\"))
\treturn failed == 0
",
};
