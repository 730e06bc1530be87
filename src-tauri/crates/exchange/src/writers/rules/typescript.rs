//! Links and checks stand in lists, since the compiler gives up on thousands of statements in a row.

use super::Language;
use crate::writers::typescript::{SPELLING, string};

pub(crate) static LANGUAGE: Language = Language {
    spelling: &SPELLING,
    ending: "ts",
    string,
    templates: r#"
@taken: rules failed check replay matches Array Error Map Math ReadonlyArray ReadonlyMap console T U
@unhidden: Math
@comment: // $0
@number: number
@truth: boolean
@text: string
@generator: () => number
@parameter type: input$1: $0
@function type: (($0) => $1)
@list type: ReadonlyArray<$0>
@index type: ReadonlyMap<$0, $1>
@optional: $0 | null
@outside: rules.$0
@blank: null
@row: $0[$1]
@invoke: $0($1)
@not: !$0
@or: $0 || $1
@and: $0 && $1
@==: ($0 as number) === $1
@if: $0 ? $1 : $2
@list: [$1]
@empty list: ([] as ReadonlyArray<$0>)
@field: $0: $1
@record: ({ $1 } as Partial<$0> as $0)
@rows:
[
  $1
]
@lambda: ($0) => $1
@parameter: $0: $1
@step: const $0: $1 = $2;
@return: return $0;
@constant: export const $0: $1 = $2;
@assign: () => ($0 = $1),
@links:
([
  $0
] as ReadonlyArray<() => unknown>).forEach((link) => link());
@test links:
([
  $0
] as ReadonlyArray<() => unknown>).forEach((link) => link());
@member: $0: $1;
@class:
export interface $0 {
  $1
}
@function:
export function $0($1): $2 {
  $3
}
@helper:
function $0$4($1): $2 {
  $3
}
@module:
// $0

$2

export {};
@abs: Math.abs
@floor: Math.floor
@sqrt: Math.sqrt
@exp: Math.exp
@ln: Math.log
@sin: Math.sin
@cos: Math.cos
@tan: Math.tan
@atan2: Math.atan2
@pow: Math.pow
@min: Math.min
@max: Math.max
@fmod():
function fmod(x: number, y: number): number {
  return x % y;
}
@lower():
function lower(text: string): string {
  return text.toLowerCase();
}
@same():
function same(a: unknown, b: unknown): boolean {
  return a === b;
}
@is_blank():
function is_blank(value: unknown): boolean {
  return value === null || value === undefined;
}
@filled():
function filled<T>(value: T | null): T {
  if (value === null || value === undefined) throw new Error("This value is blank.");
  return value;
}
@fail():
function fail(message: string, _: unknown): never {
  throw new Error(message);
}
@apply():
function apply<T, U>(value: T, body: (value: T) => U): U {
  return body(value);
}
@length():
function length(items: ReadonlyArray<unknown>): number {
  return items.length;
}
@item():
function item<T>(items: ReadonlyArray<T>, place: number): T {
  return items[place - 1];
}
@each():
function each<T, U>(items: ReadonlyArray<T>, change: (item: T) => U): ReadonlyArray<U> {
  return items.map((it) => change(it));
}
@keep():
function keep<T>(items: ReadonlyArray<T>, test: (item: T) => boolean): ReadonlyArray<T> {
  return items.filter((it) => test(it));
}
@search():
function search<T>(items: ReadonlyArray<T>, test: (item: T) => boolean): ReadonlyArray<T> {
  const at = items.findIndex((it) => test(it));
  return at < 0 ? [] : [items[at]];
}
@exists():
function exists<T>(items: ReadonlyArray<T>, test: (item: T) => boolean): boolean {
  return items.some((it) => test(it));
}
@fold():
function fold<T, U>(items: ReadonlyArray<T>, start: U, step: (so_far: U, item: T) => unknown): U {
  return items.reduce((so_far, it) => step(so_far, it) as U, start);
}
@flat():
function flat<T>(lists: ReadonlyArray<ReadonlyArray<T>>): ReadonlyArray<T> {
  return lists.flatMap((items) => items);
}
@sequence():
function sequence(start: number, count: number): ReadonlyArray<number> {
  return Array.from({ length: count }, (_, at) => start + at);
}
@order():
function order(keys: ReadonlyArray<number>): ReadonlyArray<number> {
  return keys.map((_, at) => at + 1).sort((a, b) => keys[a - 1] - keys[b - 1]);
}
@index():
function index<T, U>(keys: ReadonlyArray<U>, rows: ReadonlyArray<T>): ReadonlyMap<U, T> {
  return new Map(keys.map((key, at) => [key, rows[at]]));
}
@lookup():
function lookup<T, U>(rows: ReadonlyMap<U, T>, key: U): T {
  const row = rows.get(key);
  if (row === undefined) throw new Error(`There is no row ${key}.`);
  return row;
}
@file: ./$0.js
@case: check($0, $1, $2),
@cases:
const failed = [
  $0
].filter((it) => it > 0).length;
@test:
// $0

import * as rules from $4;

function replay(numbers: ReadonlyArray<number>): () => number {
  const rest = [...numbers];
  return () => rest.shift() ?? NaN;
}

function matches(got: unknown, wanted: unknown): boolean {
  if (typeof got === "number" && typeof wanted === "number") {
    return Math.abs(got - wanted) <= 1e-11 * Math.abs(wanted) + 1e-13;
  }
  if (!Array.isArray(got) || !Array.isArray(wanted)) return got === wanted;
  return got.length === wanted.length && got.every((it, at) => matches(it, wanted[at]));
}

function check(call: string, got: unknown, wanted: unknown): number {
  if (matches(got, wanted)) return 0;
  console.error(`${call} gives ${got}, and Prumo gives ${wanted}`);
  return 1;
}

$2
if (failed > 0) throw new Error(`${failed} of $3 checks failed.`);
console.log("All $3 checks passed.");
"#,
};
