//! It needs nothing of Unity's.

use super::Language;
use crate::writers::{code, unity};

pub(crate) static LANGUAGE: Language = Language {
    spelling: &unity::C_SHARP.spelling,
    ending: "cs",
    string: |text| code::string(text, |code| format!("\\u{code:04x}")),
    templates: r#"
@taken: failed check replay matches Reload _take _numbers _written Run Main System Balance T U
@unhidden: System
@comment: // $0
@number: double
@truth: bool
@text: string
@generator: System.Func<double>
@function type: System.Func<$0, $1>
@list type: $0[]
@index type: System.Collections.Generic.Dictionary<$0, $1>
@optional value: $0?
@outside: $1.$0
@whole: $0.0
@blank: default($0)
@row: $0[$1]
@invoke: $0($1)
@not: !$0
@or: $0 || $1
@and: $0 && $1
@if: $0 ? $1 : $2
@list: new $0[] { $1 }
@field: $0 = $1
@record: new $0 { $1 }
@rows:
new $0[]
{
    $1
}
@lambda: ($0) => $1
@parameter: $1 $0
@step: $1 $0 = $2;
@return: return $0;
@constant: public static $1 $0 = $2;
@assign: $0 = $1;
@member: public $1 $0;
@class:
public class $0
{
    $1
}
@function:
public static $2 $0($1)
{
    $3
}
@helper:
static $2 $0$4($1)
{
    $3
}
@links:
static $1()
{
    $0
}
@reload:
static System.DateTime _written;

// Call it in each frame, with the .txt file that is exported beside this one. It says whether it took new numbers.
public static bool Reload(string path)
{
    var time = System.IO.File.GetLastWriteTimeUtc(path);
    if (time == _written) return false;
    string[] lines;
    try { lines = System.IO.File.ReadAllLines(path); }
    catch (System.IO.IOException) when (_written != default(System.DateTime)) { return false; }
    _written = time;
    if (lines[1] != "$0")
        throw new System.InvalidOperationException("The rules keep their old numbers: a formula, a text or a row has changed. Build the game again.");
    _take(System.Array.ConvertAll(lines[2].Split(new[] { ' ' }, System.StringSplitOptions.RemoveEmptyEntries),
        it => double.Parse(it, System.Globalization.CultureInfo.InvariantCulture)));
    return true;
}

static void _take(double[] _numbers)
{
    $1
}
@module:
// $0

namespace Balance
{
    public static class $1
    {
        $2
    }
}
@abs: System.Math.Abs
@floor: System.Math.Floor
@sqrt: System.Math.Sqrt
@exp: System.Math.Exp
@ln: System.Math.Log
@sin: System.Math.Sin
@cos: System.Math.Cos
@tan: System.Math.Tan
@atan2: System.Math.Atan2
@pow: System.Math.Pow
@min: System.Math.Min
@max: System.Math.Max
@flat():
static T[] flat<T>(T[][] lists) => System.Linq.Enumerable.ToArray(System.Linq.Enumerable.SelectMany(lists, items => items));
@fmod():
static double fmod(double x, double y) => x % y;
@lower():
static string lower(string text) => text.ToLowerInvariant();
@same():
static bool same(object a, object b) => Equals(a, b);
@is_blank():
static bool is_blank(object value) => value == null;
@filled():
static T filled<T>(T? value) where T : struct => value.Value;
static T filled<T>(T value) where T : class
{
    if (value == null) throw new System.ArgumentException("This value is blank.");
    return value;
}
@fail():
static T fail<T>(string message, T type) { throw new System.ArgumentException(message); }
@apply():
static U apply<T, U>(T value, System.Func<T, U> body) => body(value);
@length():
static double length<T>(T[] items) => items.Length;
@item():
static T item<T>(T[] items, double place) => items[(int)place - 1];
@each():
static U[] each<T, U>(T[] items, System.Func<T, U> change) => System.Array.ConvertAll(items, it => change(it));
@keep():
static T[] keep<T>(T[] items, System.Func<T, bool> test) => System.Array.FindAll(items, it => test(it));
@search():
static T[] search<T>(T[] items, System.Func<T, bool> test)
{
    int at = System.Array.FindIndex(items, it => test(it));
    return at < 0 ? new T[0] : new[] { items[at] };
}
@exists():
static bool exists<T>(T[] items, System.Func<T, bool> test) => System.Array.Exists(items, it => test(it));
@fold():
static U fold<T, U>(T[] items, U so_far, System.Func<U, T, U> step)
{
    foreach (T it in items) so_far = step(so_far, it);
    return so_far;
}
@sequence():
static double[] sequence(double start, double count)
{
    var all = new double[(int)count];
    for (int at = 0; at < all.Length; at++) all[at] = start + at;
    return all;
}
@order():
static double[] order(double[] keys)
{
    var places = new double[keys.Length];
    for (int at = 0; at < places.Length; at++) places[at] = at + 1;
    return System.Linq.Enumerable.ToArray(System.Linq.Enumerable.OrderBy(places, place => keys[(int)place - 1]));
}
@index():
static System.Collections.Generic.Dictionary<U, T> index<T, U>(U[] keys, T[] rows)
{
    var all = new System.Collections.Generic.Dictionary<U, T>();
    for (int at = 0; at < keys.Length; at++) all[keys[at]] = rows[at];
    return all;
}
@lookup():
static T lookup<T, U>(System.Collections.Generic.Dictionary<U, T> rows, U key) => rows[key];
@case: failed.Append(check($0, $1, $2));
@test:
// $0

namespace Balance
{
    public static class $1Test
    {
        public static void Main() => System.Console.WriteLine(Run());

        // It throws if a check fails.
        public static string Run()
        {
            var failed = new System.Text.StringBuilder();
            $2
            if (failed.Length > 0) throw new System.Exception(failed.ToString());
            return "All $3 checks passed.";
        }

        static System.Func<double> replay(double[] numbers) => new System.Collections.Generic.Queue<double>(numbers).Dequeue;

        static string check(string call, object got, object wanted) =>
            matches(got, wanted) ? "" : call + " gives " + got + ", and Prumo gives " + wanted + "\n";

        static bool matches(object got, object wanted)
        {
            if (got is double && wanted is double)
                return System.Math.Abs((double)got - (double)wanted) <= 1e-11 * System.Math.Abs((double)wanted) + 1e-13;
            System.Array some = got as System.Array, others = wanted as System.Array;
            if (some == null || others == null || some.Length != others.Length) return Equals(got, wanted);
            for (int at = 0; at < some.Length; at++)
                if (!matches(some.GetValue(at), others.GetValue(at))) return false;
            return true;
        }
    }
}
"#,
};
