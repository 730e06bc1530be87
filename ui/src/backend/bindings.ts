// Generated from the workbench's command list by `scripts/bindings`. Do not edit.

export interface Commands {
  /** Says how the user types numbers. */
  set_locale: { args: { decimal: DecimalMark, }; answer: null };
  start_screen: { args: Nothing; answer: StartScreen };
  new_project: { args: { path?: string | null, sample?: string | null, named_after?: string | null, }; answer: Outline };
  open_project: { args: ByPath; answer: Outline };
  close_project: { args: Nothing; answer: null };
  /** Copies the project, with its history, to a new file, and carries on in the copy. */
  save_as: { args: ByPath; answer: Outline };
  backups: { args: ByPath; answer: BackupList };
  /** Opens the project as a backup has it. That is one undo step, and a damaged file is kept. */
  restore_backup: { args: { path: string, number?: number | null, }; answer: Edited };
  /** The open project, if any, with what other programs have changed in its file. */
  outline: { args: Nothing; answer: Outline | null };
  /** Takes in what other programs have done to the file, and backs it up if that is due. It is cheap otherwise. */
  file_state: { args: Nothing; answer: FileState };
  dismiss_displaced: { args: Nothing; answer: null };
  has_git_conflict: { args: Nothing; answer: boolean };
  preview_merge: { args: Merge; answer: MergePreview };
  merge: { args: Merge; answer: Edited };
  /** Stops the command that was given this job, even if that has yet to start. */
  cancel: { args: { job: number, }; answer: null };
  set: { args: { changes: Array<Assignment>, }; answer: Edited };
  add: { args: { kind: Kind, table?: string | null, after?: string | null, fields: { [key in string]: Input }, }; answer: Edited };
  remove: { args: { ids: Array<string>, }; answer: Edited };
  undo: { args: Nothing; answer: Edited };
  redo: { args: Nothing; answer: Edited };
  history: { args: Nothing; answer: Array<HistoryStep> };
  go_to_step: { args: { index: number, }; answer: Edited };
  /** As the outline's, but with up to a hundred cells of each column. */
  problems: { args: Nothing; answer: Array<Problem> };
  arithmetic_differences: { args: Nothing; answer: Differences };
  /** Of a search or of matchups. */
  search_form: { args: ById; answer: Array<SearchLine> };
  search_report: { args: { id: string, options: { [key in string]: string }, }; answer: Report };
  form: { args: ById; answer: Form };
  /** The form of every constant. */
  constants: { args: Nothing; answer: Array<Form> };
  /** The formulas and cells that name a constant, table, column, row, curve or rule. */
  used_by: { args: ById; answer: Array<Place> };
  /** The first few columns and rows whose names hold the words. */
  find: { args: { text: string, }; answer: Array<FoundPlace> };
  table: { args: ById; answer: TableView };
  icon_path: { args: { path: string, }; answer: string };
  rows: { args: { view: View, start: number, count: number, heat: Array<string>, }; answer: Rows };
  /** The line that shows a row, unless the view hides it. */
  locate: { args: { view: View, row: RowRef, }; answer: number | null };
  /** What a cell of an enum, reference or curve column can be set to. */
  choices: { args: { column: string, text: string, }; answer: Array<CellChoice> };
  /** The different values that a column has, for a filter. */
  values: { args: { column: string, text: string, }; answer: Array<CellChoice> };
  table_shapes: { args: Nothing; answer: Array<TableShape> };
  new_table: { args: { shape: string, name?: string | null, levels?: number | null, }; answer: Edited };
  add_unlock_column: { args: { level_column: string, curve: string, }; answer: Edited };
  preview_type: { args: TypeChange; answer: TypePreview };
  change_type: { args: TypeChange; answer: Edited };
  preview_formula: { args: { column: string, formula: string, }; answer: FormulaPreview };
  set_first_formula: { args: { column: string, formula: string, keeps_values: boolean, }; answer: Edited };
  set_labels: { args: { column: string, labels: Array<LabelChange>, }; answer: Edited };
  label_used_by: { args: { column: string, label: string, }; answer: Array<Place> };
  /** Text for the clipboard, as spreadsheets read it. */
  copy_cells: { args: { selection: Selection, with_headings: boolean, }; answer: string };
  paste: { args: Paste; answer: Edited };
  /** In a computed column, this resets overrides. */
  clear_cells: { args: Selection; answer: Edited };
  fill: { args: { selection: Selection, mode: FillMode, }; answer: Edited };
  preview_bulk: { args: { selection: Selection, change: string, }; answer: BulkPreview };
  bulk: { args: { selection: Selection, change: string, }; answer: Edited };
  summarize: { args: Selection; answer: Summary };
  find_cells: { args: FindCells; answer: FoundCells };
  replace_cells: { args: { find: FindCells, replacement: string, only?: CellAt | null, }; answer: Edited };
  /** `created` is the first new row. */
  insert_rows: { args: { view: View, revision?: number | null, before?: number | null, count: number, }; answer: Edited };
  duplicate_rows: { args: Selection; answer: Edited };
  /** What would break if the selected rows went. */
  rows_used_by: { args: Selection; answer: Array<Place> };
  remove_rows: { args: Selection; answer: Edited };
  move_rows: { args: { selection: Selection, before?: number | null, }; answer: Edited };
  move_after: { args: { id: string, after?: string | null, }; answer: Edited };
  /** Copies a column with its cells, or anything in the sidebar. */
  duplicate: { args: ById; answer: Edited };
  curve: { args: { id: string, levels: Array<number>, what_if: Array<Assignment>, }; answer: CurveView };
  levels: { args: { id: string, start: number, count: number, what_if: Array<Assignment>, }; answer: Array<LevelView> };
  set_rate_ranges: { args: { id: string, ranges: Array<RateRange>, }; answer: Edited };
  preview_points: { args: { id: string, list?: PointList | null, text: string, cumulative?: boolean | null, }; answer: PointsPreview };
  paste_points: { args: { id: string, list: PointList, text: string, cumulative?: boolean | null, }; answer: Edited };
  /** Keeps a curve's present values as its baseline. */
  pin_baseline: { args: ById; answer: Edited };
  fit: { args: { id: string, to: FitSource, }; answer: Array<FitView> };
  draw: { args: { source: PictureSource, canvas: Canvas, }; answer: DrawnPicture };
  save_picture: { args: { source: PictureSource, canvas: Canvas, path: string, }; answer: null };
  chart: { args: ById; answer: ChartView };
  simulate_chart: { args: ById; answer: ChartView };
  chart_settings: { args: ById; answer: ChartSettings };
  shape_chart: { args: { id?: string | null, table: string, kind?: ChartKind | null, }; answer: Edited };
  /** The targets under a what-if, as while a constant's slider is held. */
  targets: { args: { what_if: Array<Assignment>, }; answer: Array<TargetView> };
  /** Runs the simulations of the first target that is stale, leaving the window a core. */
  simulate_target: { args: Nothing; answer: Outline };
  set_milestone: { args: { curve: string, level: number, amount: string, unit: TimeUnit, }; answer: Edited };
  /** Searches in the background, and fails as `stale` if the project changes meanwhile. */
  fixes: { args: ById; answer: Fixes };
  /** A target to start from, for a number on screen. */
  target_seed: { args: Subject; answer: TargetSeed };
  /** The value of a target for every row, in each of them. */
  target_rows: { args: ById; answer: Picture | null };
  /** The numbers and columns that can be tuned. */
  tunables: { args: { text: string, targets: Array<string>, }; answer: Array<Tunable> };
  /** Each as it is now, or null if it is gone or no longer a typed-in number. */
  tunables_by_id: { args: { keys: Array<TunableId>, }; answer: Array<Tunable | null> };
  /** What to give `set` for tunables to have these values. */
  tunable_changes: { args: { values: Array<[TunableId, number]>, }; answer: Array<Assignment> };
  /** If this or one of the next three is cancelled, it answers with what it has. */
  influences: { args: { target: string, for_solve: boolean, }; answer: Influences };
  propose: { args: { vary: Array<Vary>, targets: Array<string>, fitted: Array<string>, change: SolveChange, aim: SolveAim, }; answer: Proposal };
  sweep: { args: { vary: Array<Vary>, points: number, target?: string | null, formula: string, }; answer: SweepView };
  pace: { args: { curve: string, scenario?: string | null, stops: Array<[number, number]>, }; answer: PaceView };
  /** A curve from the times at which players should reach some levels. */
  arrivals: { args: ArrivalRequest; answer: ArrivalView };
  /** Those of the scenario, or else of the curve's pacing. */
  arrival_personas: { args: { curve: string, scenario?: string | null, }; answer: Array<Choice> };
  /** The scenarios that can time a pace. */
  pace_clocks: { args: Nothing; answer: Array<Choice> };
  engines: { args: Nothing; answer: Array<EngineEntry> };
  scenario_questions: { args: { engine: string, options: { [key in string]: string }, }; answer: Questions };
  new_scenario: { args: { name: string, engine: string, options: { [key in string]: string }, }; answer: Edited };
  scenario_form: { args: ById; answer: ScenarioForm };
  /** It simulates nothing: its reports are asked for one by one. */
  scenario_tab: { args: { id: string, key: string, options: { [key in string]: string }, }; answer: Array<Block> };
  scenario_report: { args: { id: string, key: string, options: { [key in string]: string }, first_look?: boolean | null, }; answer: Report };
  /** Checks every scenario, with a few runs of each. */
  scenario_findings: { args: Nothing; answer: Array<ScenarioFinding> };
  set_up_questions: { args: { id: string, key: string, options: { [key in string]: string }, }; answer: Questions };
  set_up: { args: { id: string, key: string, options: { [key in string]: string }, }; answer: Edited };
  scenario_action: { args: { id: string, key: string, options: { [key in string]: string }, }; answer: Edited };
  new_setting_table: { args: { id: string, field: string, }; answer: Edited };
  lineup: { args: { id: string, field: string, }; answer: Lineup };
  /** The first rows and tables that hold the text's words, those that already take part first. */
  lineup_choices: { args: { id: string, field: string, text: string, }; answer: Array<LineupEntry> };
  set_lineup: { args: { id: string, field: string, waves: Array<Array<LineupEntry>>, }; answer: Edited };
  /** Null where there is no grid. */
  placement: { args: ById; answer: Placement | null };
  move_unit: { args: { id: string, from: GridCell, to: GridCell, }; answer: Edited };
  fight_replay: { args: { id: string, fight: WhichFight, variant?: string | null, }; answer: FightReplay };
  odds: { args: { options: { [key in string]: string }, }; answer: Array<Block> };
  /** Makes a scenario of a row of a table that `holds_troops`. */
  fight_troop: { args: ById; answer: Edited };
  inspect: { args: { owner?: string | null, is_filter?: boolean | null, text: string, }; answer: Inspection };
  complete: { args: { owner?: string | null, text: string, cursor: number, }; answer: Completions };
  explain: { args: Subject; answer: Explanation };
  /** With no project open, it is for an empty one. */
  preview_import: { args: Import; answer: ImportPreview };
  import: { args: Import; answer: Imported };
  find_address: { args: { text: string, }; answer: Array<AtAddress> };
  export_formats: { args: Nothing; answer: Array<ExportFormat> };
  /** The tables, curves and constants that an export can choose from. */
  export_sources: { args: Nothing; answer: Array<ExportSource> };
  export: { args: Export; answer: Exported };
  profiles: { args: Nothing; answer: Array<ProfileView> };
  /** Lets this project export to a folder that the user picked, and gives it as a profile stores it. */
  choose_profile_folder: { args: ByPath; answer: string };
  run_profiles: { args: RunProfiles; answer: Exported };
  set_profile_live: { args: { id: string, is_live: boolean, }; answer: null };
  /** It writes only the files that changed. */
  run_live_profiles: { args: Nothing; answer: Exported };
  /** At once: a target that waits for its simulation is marked as stale. */
  overview: { args: Nothing; answer: Overview };
  timelines: { args: Nothing; answer: Array<TimelineView> };
  /** `id` is a chart's. */
  simulate_card: { args: ById; answer: ChartCard };
  /** Of a target. */
  assumption: { args: ById; answer: Tunable | null };
  take_snapshot: { args: { name: string, note: string, }; answer: Edited };
  restore: { args: { from: Version, parts: Array<Restorable>, }; answer: Edited };
  /** In each snapshot, oldest first, and now. */
  target_history: { args: ById; answer: TargetHistory };
  variants: { args: Nothing; answer: Variants };
  variant_targets: { args: Nothing; answer: Array<VariantTarget> };
  add_variant: { args: { name: string, note: string, from: Version, }; answer: Edited };
  /** To take an override out, `set` the variant's field `set.ID.FIELD` to null. */
  set_override: { args: { variant: string, reference: string, text: string, }; answer: Edited };
  apply_variant: { args: ById; answer: Edited };
  /** The first few REFs that hold the text's words. */
  references: { args: { text: string, }; answer: Array<string> };
  compare: { args: Versions; answer: Comparison };
  effects: { args: { versions: Versions, runs_factor: number, }; answer: Effects };
  /** In Markdown. */
  patch_notes: { args: Versions; answer: string };
  add_comment: { args: { about: string, author: string, text: string, }; answer: Edited };
  read_only: { args: { is_on: boolean, variant?: string | null, }; answer: Edited };
  report: { args: { path: string, of: Version, against?: Version | null, runs_factor: number, }; answer: null };
}

export type Action = { effect: Effect | null,
/**
 * Changed once the effect has succeeded. Null forgets a choice.
 */
options: { [key in string]: string | null }, };

export type Approval = "unreviewed" | "approved" | "needs_work";

/**
 * A rectangle in the picture's pixels.
 */
export type Area = { left: number, top: number, right: number, bottom: number, };

export type ArrivalRequest = { curve: string,
/**
 * It times the levels. Without one, the curve's pacing does.
 */
scenario: string | null,
/**
 * A row's key.
 */
persona: string | null, unit: TimeUnit,
/**
 * Each is a level and its time. With none, the answer only has the present times.
 */
stops: Array<[number, number]>, };

export type ArrivalView = {
/**
 * Give these to `set` to take the curve.
 */
changes: Array<Assignment>,
/**
 * The stops to start from: the curve's milestones, or else some of its present times.
 */
usual: Array<[number, number]>, times: Picture, xp: Picture, warnings: Array<string>, };

/**
 * A new value for one field of one thing.
 *
 * A cell is its row's id, with its column's id as the field. A level of a curve is the curve's id,
 * with `points.12` or `overrides.12` as the field. Every other field is the `key` of a form's field.
 */
export type Assignment = { id: string, field: string, input: Input, };

/**
 * What stood in a cell of a workbook that was imported.
 */
export type AtAddress = {
/**
 * Such as `Mobs!B3`.
 */
address: string, place: Place, };

export type BackupList = {
/**
 * None if backups are turned off.
 */
folder: string | null,
/**
 * The newest comes first.
 */
backups: Array<BackupView>, };

export type BackupView = { number: number,
/**
 * Seconds since 1970.
 */
time: number, bytes: number,
/**
 * The last change that it holds.
 */
step: string | null, path: string, };

export type Block = { "type": "text", text: string, style: TextStyle, } | { "type": "tiles", tiles: Array<Tile>, look: TileLook, } | { "type": "value", tile: Tile, } | { "type": "table", label: string, rows: Array<ReportRow>, } | { "type": "picture" } & PictureBlock | { "type": "widget" } & Widget | { "type": "button" } & Button | { "type": "explanation", explanation: Explanation, } | { "type": "group", layout: GroupLayout,
/**
 * For screen readers. A field shows it too.
 */
label: string, blocks: Array<Block>, } | { "type": "report", key: string, before: Array<Block>, after: Array<Block>, } | { "type": "embedded", view: Embedded, };

export type BlockChoice = { sheet: string,
/**
 * The block's id, as the preview gives it.
 */
block: string, name?: string, shape?: BlockShape,
/**
 * Each cuts a new block off what the earlier ones have left.
 */
splits: Array<Split>,
/**
 * For each split, the first cells of the lines before and after it, by which a later import finds its place.
 */
split_between?: Array<[string, string]>, };

export type BlockPreview = { id: string, name: string, shape: BlockShape,
/**
 * Such as `B2:F40`.
 */
range: string,
/**
 * Its first and its last.
 */
rows: [number, number], columns: [number, number], is_update: boolean, summary: string, has_frozen: boolean,
/**
 * Its computed columns and its constants, each with its formula or its value.
 */
made: Array<[string, string]>, notes: Array<string>, };

/**
 * What a block of a sheet becomes.
 */
export type BlockShape = "down" | "across" | "constants" | "grid" | "left_out";

export type BulkPreview = { count: number,
/**
 * Of those, the computed cells that would be set by hand.
 */
overrides: number, examples: Array<CellExample>, };

export type Button = {
/**
 * Empty if it is only an icon, which `help` then names.
 */
label: string, help: string, icon: ButtonIcon | null, is_quiet: boolean, is_disabled: boolean, action: Action, };

export type ButtonIcon = "previous" | "next" | "close" | "swap" | "export" | "add";

export type ById = { id: string, };

export type ByPath = { path: string, };

/**
 * Where a chart is drawn. Sizes are in CSS pixels.
 */
export type Canvas = { width: number, height: number, theme: Theme, };

/**
 * Something that cut a result short.
 */
export type Caveat = { kind: CaveatKind,
/**
 * With the way to mend it.
 */
message: string, };

export type CaveatKind = "time_limit" | "gave_up" | "cap" | "estimate";

export type CellAt = { line: number, row: string, column: string, };

export type CellChoice = { value: string,
/**
 * For a row, its name; for a value in use, how many rows have it.
 */
detail: string, };

export type CellExample = { key: string, text: string,
/**
 * The new text, or why there is none.
 */
outcome: string, };

export type CellPreview = { row: number, column: number, text: string, is_number: boolean, formula: string | null,
/**
 * Why its formula keeps only its value.
 */
frozen: string | null, };

export type CellView = { shown: Shown,
/**
 * What an editor starts with, in the user's locale: what was typed (a formula after `=`), or else the value.
 */
text: string,
/**
 * Typed over a computed column. Clearing it brings the formula back.
 */
overridden: boolean,
/**
 * It holds a formula of its own.
 */
has_formula: boolean,
/**
 * What is wrong with a value that is still used, such as one out of bounds. For a total, how it is made.
 */
warning: string | null,
/**
 * Why the value is not exact.
 */
estimate: string | null,
/**
 * For a heat map: from 0 at the column's smallest number to 1 at its largest.
 */
heat: number | null, };

/**
 * The typed-in changes to one thing, or to all the constants or targets.
 */
export type ChangeGroup = { title: string, kind: Kind,
/**
 * The first few hundred.
 */
changes: Array<ChangeRow>, count: number,
/**
 * What restoring the whole group takes.
 */
parts: Array<Restorable>, };

/**
 * A typed-in change, in words.
 */
export type ChangeLine = {
/**
 * added, removed, changed, renamed or moved.
 */
change: string, place: string, old: string, new: string, };

export type ChangeRow = {
/**
 * The row, column or thing. Empty where the group's title says it.
 */
subject: string,
/**
 * The column or setting, or "added", "removed", "renamed" or "moved".
 */
what: string, old: string, new: string,
/**
 * "+20%", or empty.
 */
difference: string,
/**
 * None if it cannot be restored by itself.
 */
part: Restorable | null, };

/**
 * One of a chart's formulas, with the ways to fill it in from a list.
 */
export type Channel = {
/**
 * The chart's field.
 */
key: string, label: string, text: string,
/**
 * Several options can be chosen at once.
 */
many: boolean,
/**
 * The options cannot say what the text does.
 */
is_formula: boolean, options: Array<ChannelOption>, };

export type ChannelOption = { label: string, chosen: boolean,
/**
 * The channel's text with this alone.
 */
alone: string,
/**
 * The channel's text with this added, or removed if it is chosen.
 */
toggled: string, };

/**
 * A chart with its title and what it shows.
 */
export type ChartCard = {
/**
 * The thing that it is of.
 */
id: string, title: string,
/**
 * Null for a chart that reads a simulation, until `simulate_card` gives it.
 */
finding: string | null, note: string, source: PictureSource, };

export type ChartKind = "scatter" | "line" | "bars" | "ranking" | "histogram" | "cost";

/**
 * The rows behind a dot or a bar.
 */
export type ChartMark = {
/**
 * The first few.
 */
rows: Array<ChartRow>, row_count: number,
/**
 * The first number in its tooltip, unrounded.
 */
value: number | null, };

export type ChartRow = { id: string,
/**
 * Its display name, or else its key.
 */
name: string, icon: string | null,
/**
 * The plotted cell, or the row if a formula is plotted.
 */
place: Place, formula: string, };

export type ChartSettings = { table: string | null, kind: ChartKind, channels: Array<Channel>, };

/**
 * What stands beside a chart's picture.
 */
export type ChartView = {
/**
 * Its formulas read results that have not been run. Then it holds nothing else: ask `simulate_chart`.
 */
needs_simulation: boolean,
/**
 * What was left out or assumed.
 */
notes: Array<string>, cost: CostView | null, };

export type Choice = { value: string, label: string, help: string, };

export type ColumnType = "number" | "whole" | "percent" | "text" | "boolean" | "enum" | "reference" | "curve" | "list" | "date" | "range" | "dice" | "duration" | "formula" | "children";

export type ColumnView = { id: string, name: string,
/**
 * The heading that people read: the label, or else the name.
 */
heading: string, column_type: ColumnType,
/**
 * The rows' keys follow this column. A table with none shows each row's `key` in its own right.
 */
is_key: boolean, holds_icons: boolean,
/**
 * A computed column's formula.
 */
formula: string | null,
/**
 * The table of a reference, or of child rows.
 */
references: string | null,
/**
 * An enum's labels, in order.
 */
labels: Array<string>,
/**
 * Places to show; without it, as many as are needed.
 */
decimals: number | null, unit: string, note: string, has_problem: boolean, };

export type CommentView = { id: string,
/**
 * The id of the thing, row or snapshot.
 */
about: string,
/**
 * Null if that was deleted.
 */
place: Place | null, author: string, text: string, time: number | null, resolved: boolean, };

/**
 * What changed?
 */
export type Comparison = { typed: Array<ChangeGroup>, followed: Array<Followed>, curves: Array<ChartCard>, };

export type Completion = { label: string, insert: string,
/**
 * "column", "constant", "table", "row", "curve", "setting", "rule", "step" or "function".
 */
kind: string,
/**
 * A signature, such as "(x, low, high)".
 */
detail: string, help: string, example: FormulaExample | null, };

export type Completions = {
/**
 * Where the word being typed begins. The options are not narrowed to it.
 */
from: number, options: Array<Completion>, };

export type ConflictKind = "value" | "deleted" | "same_name";

export type Control = { "type": "number", slider: Slider | null,
/**
 * The value is a fraction, shown as a percentage. Text without `%` is read as one too.
 */
percent: boolean, unit: string,
/**
 * What an empty field means, if it may be empty: "No limit".
 */
empty: string | null, } | { "type": "text" } | { "type": "note" } | { "type": "toggle" } | { "type": "choice", options: Array<Choice>, } | { "type": "formula" } | { "type": "rate_ranges" } | { "type": "labels" };

export type CostFitView = {
/**
 * The base price comes last.
 */
weights: Array<StatWorth>,
/**
 * "A close fit".
 */
verdict: string,
/**
 * How much of the prices the stats explain.
 */
summary: string,
/**
 * The first hundred.
 */
far: Array<FarRow>, far_count: number, };

export type CostView = { fit: CostFitView | null,
/**
 * The first hundred.
 */
outclassed: Array<OutclassedRow>, outclassed_count: number, };

export type CurveLook = { plot: CurvePlot, log: boolean, notation: Notation, };

export type CurveMetrics = { plateaus: Array<LevelSpan>, spikes: Array<LevelSpan>, drops: Array<LevelSpan>,
/**
 * The sum over every level, the last included. `None` if it overflows.
 */
total: number | null, average_step: number | null,
/**
 * The steady growth that would lead from the first value above 0 to the last, as a fraction a level.
 */
average_growth: number | null, min: number, max: number, };

export type CurvePlot = "per_level" | "total" | "hours" | "days" | "minutes_per_level";

/**
 * The numbers that move with a slider.
 */
export type CurveView = { revision: number, start_level: number, level_count: number,
/**
 * The field that a typed level sets: `points` or `overrides`.
 */
level_field: string,
/**
 * Its values are running totals.
 */
cumulative: boolean, has_pacing: boolean,
/**
 * The baseline's name.
 */
baseline: string | null, rate_ranges: Array<RateRange>, problem: string | null, metrics: CurveMetrics | null, stops: Array<Stop>,
/**
 * All of the project's targets, under the what-if.
 */
targets: Array<TargetView>, };

export type DecimalMark = "point" | "comma";

export type Diagnostic = { from: number, to: number, is_error: boolean, message: string,
/**
 * Text that would mend it, in place of `from..to`.
 */
replacement: string | null, };

export type Difference = { place: Place, on_paper: Shown, as_doubles: Shown, };

/**
 * The values on which arithmetic as on paper and as in game code differ.
 */
export type Differences = { count: number,
/**
 * The first few hundred.
 */
values: Array<Difference>, };

export type DisplacedWork = {
/**
 * Where a copy that has them is kept, if one could be written.
 */
copy: string | null, };

export type Drawing = {
/**
 * An `<svg>` element with a transparent background and no legend. All text in it is escaped.
 */
svg: string, height: number, plot: Area, legend: Array<LegendEntry>,
/**
 * From left to right, and never more than the plot is wide.
 */
hover: Array<Hover>,
/**
 * The items that were drawn.
 */
spots: Array<Spot>,
/**
 * What could not be drawn, such as zeros on a log scale.
 */
note: string | null, };

export type DrawnPicture = { title: string, drawing: Drawing, x: ReadOut, y: ReadOut,
/**
 * One for each of the drawing's spots, or none at all in a picture of lines.
 */
tooltips: Array<Tooltip | null>,
/**
 * In a table's chart, one for each of the drawing's spots.
 */
marks: Array<ChartMark>, };

/**
 * The answer to every edit.
 */
export type Edited = { outline: Outline,
/**
 * The id of what the edit made.
 */
created: string | null,
/**
 * What was guessed, skipped or broken along the way.
 */
notes: Array<string>, };

export type Effect = { "type": "open", tab: string, } | { "type": "explain", subject: Subject, } | { "type": "set", changes: Array<Assignment>, } | { "type": "run", key: string, done: string, } | { "type": "set_up", key: string, options: { [key in string]: string }, } | { "type": "ask", key: string, title: string, } | { "type": "replay", scenario: string, variant: string, title: string, } | { "type": "add_target", fields: { [key in string]: Input }, } | { "type": "export", picture: number, title: string, file: string, };

/**
 * What did it do?
 */
export type Effects = { summary: string,
/**
 * Those that moved come first.
 */
targets: Array<Shift>,
/**
 * Those with a result that differs.
 */
scenarios: Array<ScenarioShifts>,
/**
 * Some difference is too small to tell at this many runs.
 */
needs_runs: boolean, };

/**
 * A part of a scenario's page that the window draws from the scenario's form, or by a view of its own.
 */
export type Embedded = { "type": "settings", key: string, } | { "type": "inline_settings", section: string, } | { "type": "lineup", key: string, level: string, has_waves: boolean, } | { "type": "fault" } | { "type": "findings" } | { "type": "replay" } | { "type": "placement" };

export type EngineEntry = { name: string,
/**
 * As in "New army battle…".
 */
noun: string, help: string,
/**
 * For a scenario that is given no name.
 */
scenario_name: string, };

/**
 * A value, and the values that it came from.
 */
export type Explanation = {
/**
 * A name, or a piece of formula.
 */
text: string,
/**
 * The formula behind a name or a step.
 */
formula: string | null, value: Shown,
/**
 * "typed in", "set by hand", "and 45 more".
 */
note: string | null,
/**
 * Where this value is edited.
 */
place: Place | null,
/**
 * A formula that explains this line further, where `parts` stops short.
 */
more: string | null, parts: Array<Explanation>, };

export type Export = {
/**
 * With none, everything.
 */
things: Array<string>,
/**
 * A table that has none of its columns here keeps them all.
 */
columns: Array<string>, format: string, options: Array<string>,
/**
 * The main file, or a folder for all of them.
 */
path: string,
/**
 * Without it, the current state.
 */
of?: Version,
/**
 * The user has agreed to replace files that Prumo did not write.
 */
replace?: boolean, };

export type ExportChoice = { value: string, label: string, };

export type ExportFormat = { name: string, label: string, summary: string,
/**
 * The main file's ending.
 */
ending: string, kinds: Array<Kind>, options: Array<ExportOption>,
/**
 * Each table or curve gets files of its own, so several of them need a folder.
 */
is_file_each: boolean,
/**
 * It writes values back into another program's files.
 */
rewrites_originals: boolean,
/**
 * It writes into the files that were imported, so it needs their folder.
 */
needs_originals: boolean, };

/**
 * The first choice is the default.
 */
export type ExportOption = { label: string, choices: Array<ExportChoice>, };

export type ExportSource = { id: string, kind: Kind, name: string,
/**
 * A table's columns: the value of each is its id.
 */
columns: Array<ExportChoice>,
/**
 * The format that writes it back into the files that it came from.
 */
own_format: string | null, };

export type Exported = {
/**
 * The paths that were written.
 */
files: Array<string>, warnings: Array<string>, };

/**
 * Why a command changed nothing.
 */
export type Failure = { code: FailureCode, message: string,
/**
 * Where to mend it, if a simulation failed.
 */
place?: Place, };

export type FailureCode = "invalid" | "file" | "restorable" | "needs_consent" | "would_replace" | "stale" | "internal";

export type FarRow = { row: ChartRow,
/**
 * "120 gold, worth 80".
 */
prices: string, is_overpriced: boolean,
/**
 * "50% over".
 */
miss: string, };

/**
 * Besides a curve's settings, the keys are:
 * project `name note arithmetic`; constant `name value min max unit note`; table `name key_column note`;
 * column `name label type labels references parameters formula default min max decimals unit note`; rule `name parameters formula note`;
 * target `name table filter formula min max unit group owner note`; and, with no form, a row's `name` (its key).
 */
export type Field = { key: string, label: string,
/**
 * One sentence, or empty.
 */
help: string, control: Control, value: Input,
/**
 * Why this value cannot work, and how to mend it.
 */
error: string | null, };

export type FightEvent = {
/**
 * In turns or in seconds.
 */
time: number, kind: FightEventKind, actor: number, target: number, text: string,
/**
 * A word or a number to show on the target.
 */
tag: string,
/**
 * Whether Explain can show how its numbers came about.
 */
has_rule: boolean,
/**
 * The fighters that are not as they were before it.
 */
changes: Array<FighterState>, };

export type FightEventKind = "enters" | "moves" | "harms" | "heals" | "falls" | "upkeep" | "trigger" | "other";

export type FightReplay = {
/**
 * From 1.
 */
number: number,
/**
 * How it ends, in a sentence.
 */
ending: string, counts_turns: boolean, grid: GridCell | null, fighters: Array<ReplayFighter>, variables: Array<ReplayVariable>, events: Array<FightEvent>,
/**
 * The fight goes on beyond its last event here.
 */
is_cut_short: boolean, };

export type FighterState = { fighter: number, hp: number, max_hp: number, status: FighterStatus, variables: Array<FighterVariable>, cell: GridCell,
/**
 * "poison ×2".
 */
effects: Array<string>, };

export type FighterStatus = "waiting" | "benched" | "fighting" | "fallen" | "left";

export type FighterVariable = {
/**
 * Of a list, how many items it has.
 */
value: number,
/**
 * Of a list or a row.
 */
items: Array<string> | null, };

/**
 * What the window asks for every moment, to follow other programs' changes to its file.
 */
export type FileState = { revision: number,
/**
 * Another program has changed it since it was last read.
 */
is_reloaded: boolean,
/**
 * Why the file cannot be read now. The project stays as it was last read.
 */
trouble: string | null,
/**
 * Set while changes that were made here are missing from the file that took its place.
 */
displaced: DisplacedWork | null,
/**
 * How many a merge has left in the project, to be settled.
 */
conflicts: number,
/**
 * Of a backup that failed just now.
 */
warnings: Array<string>, };

export type FillMode = { "type": "down" } | { "type": "series", seeds: number | null, };

export type FindCells = { view: View,
/**
 * From left to right, as they are on screen.
 */
columns: Array<string>, text: string, match_case: boolean, whole_cell: boolean, };

export type Finding = { target: TargetView,
/**
 * "Boss fight length: 52 s. That is 7 s over the goal of 25 to 45 s."
 */
sentence: string,
/**
 * Its runs and its interval, or that it is an estimate.
 */
basis: string | null,
/**
 * What real players did, with how many they were.
 */
observed: string | null, open_comments: number, };

export type FitParameter = { name: string, label: string, value: number, };

export type FitSource = { "type": "values" } | { "type": "baseline" } | { "type": "pasted", text: string,
/**
 * Whether the values are running totals. Null leaves it to a guess.
 */
cumulative: boolean | null, };

/**
 * One preset at its closest to the points. A list of them has the best first.
 */
export type FitView = {
/**
 * As the curve's `preset` has it.
 */
name: string, preset: string, parameters: Array<FitParameter>,
/**
 * Errors are fractions of each point's value.
 */
average_error: number, worst_error: number, worst_level: number,
/**
 * Give these to `set` to take the fit, or as a what-if to see it.
 */
changes: Array<Assignment>,
/**
 * What the changes do besides setting the preset and its parameters.
 */
also: string | null, };

export type Fix = {
/**
 * "Hero XP: Growth"
 */
label: string,
/**
 * `xp.growth`
 */
reference: string, percent: boolean, old: number, new: number,
/**
 * The target's value with this fix.
 */
result: string,
/**
 * Targets that hold now, and would not.
 */
breaks: Array<string>,
/**
 * How many others it may move, which only a simulation can tell.
 */
unchecked: number,
/**
 * Give this to `set` to take the fix, or as a what-if to see it.
 */
change: Assignment, };

/**
 * The single changes that would each meet a target.
 */
export type Fixes = {
/**
 * Those that break no other target come first.
 */
fixes: Array<Fix>,
/**
 * The inputs that cannot get there alone.
 */
out_of_reach: Array<string>, };

/**
 * A computed column or constant whose values moved.
 */
export type Followed = { title: string,
/**
 * "Rises in 12 of 20 rows, by 8% to 33%."
 */
finding: string,
/**
 * The largest moves.
 */
examples: Array<ChangeRow>, };

/**
 * The settings of a project, constant, table, column, curve, rule or target.
 *
 * It lists only the fields that apply now, so a page needs no knowledge of presets.
 */
export type Form = { id: string, kind: Kind, name: string, sections: Array<Section>,
/**
 * What a constant comes to.
 */
result: Shown | null,
/**
 * Why that is not exact.
 */
estimate: string | null, };

/**
 * Of a function or of an engine's rule. The manual has the same ones.
 */
export type FormulaExample = { formula: string,
/**
 * What it comes to, in a sentence or two.
 */
outcome: string, };

export type FormulaPreview = {
/**
 * The cells that hold something typed.
 */
typed: number,
/**
 * Why the formula fails, if it does in any row.
 */
error: string | null,
/**
 * The first few typed cells, with what the formula gives there.
 */
examples: Array<CellExample>, };

export type FoundCells = { count: number,
/**
 * The first few thousand, line by line.
 */
cells: Array<CellAt>, };

/**
 * A column or a row that was searched for.
 */
export type FoundPlace = { place: Place,
/**
 * A row's display name, or a column's heading, where it has one.
 */
title: string | null, };

export type Giver = { id: string, name: string, };

/**
 * Counted from 0.
 */
export type GridCell = { row: number, column: number, };

export type Group = { row_count: number, collapsed: boolean, };

export type GroupLayout = "stack" | "section" | "columns" | "row" | "wrap" | "field" | "line";

export type Held = {
/**
 * Tells one grid on screen from all others.
 */
grid: string,
/**
 * A new number applies the view again.
 */
applied: number, };

/**
 * A target in one snapshot, or now.
 */
export type HistoryPoint = { name: string, standing: Standing, };

export type HistoryStep = { label: string,
/**
 * Seconds since 1970.
 */
time: number, undone: boolean, };

export type Hover = { x: number, pixel: number,
/**
 * One for each series and then each interval, as in the legend; null where it has no value.
 */
values: Array<HoverValue | null>, };

export type HoverValue = { y: number,
/**
 * An interval's lower end; `y` is then its upper one.
 */
low: number | null, pixel: number, };

/**
 * Adds what a file holds, or updates by key what has that name. What is not given is guessed.
 */
export type Import = { path: string, name?: string,
/**
 * `*` is all of them.
 */
sheet?: string,
/**
 * Such as `B2:F40`.
 */
range?: string,
/**
 * From 1. With 0, the file has no headings.
 */
header_row?: number,
/**
 * The columns that name the rows. With none in the list, rows go by their order.
 */
key?: Array<string>, encoding?: string, separator?: string, decimal?: DecimalMark, day_first?: boolean, shape?: ImportShape, types: Array<ImportType>, transposed: boolean, remove_missing: boolean,
/**
 * Makes the table playtest data, and dates the lines if the file does not.
 */
played_on?: string,
/**
 * Reads an xpBalance preset as GDD Manager's engine does.
 */
legacy: boolean,
/**
 * Corrects a workbook's layout. Without it, the corrections of the last import hold.
 */
blocks?: Array<BlockChoice>,
/**
 * Reports what would change, and stores nothing.
 */
dry_run: boolean, };

export type ImportChange = { place: string, old: string,
/**
 * Null for a row that is removed.
 */
new: string | null, };

/**
 * The values that an import replaces, and the rows that it removes.
 */
export type ImportChanges = {
/**
 * The first of them, if there are more than anyone would read.
 */
listed: Array<ImportChange>, count: number, };

export type ImportColumn = { name: string, heading: string,
/**
 * Without one, the column is left out.
 */
column_type: ColumnType | null, is_numeric: boolean, formula: string | null,
/**
 * Its first cells, as they would be read.
 */
cells: Array<string>, };

/**
 * What an import would do. A guess that is null does not apply to the file, or the reading stopped before it.
 */
export type ImportPreview = { items: Array<ImportedItem>, notes: Array<string>,
/**
 * Why the file cannot be imported like this.
 */
refusal: string | null,
/**
 * The option that would answer the refusal.
 */
question: ImportQuestion | null,
/**
 * `legacy` would give other values.
 */
has_legacy_reading: boolean, encoding: string | null, separator: string | null, sheets: Array<string>, sheet: string | null, range: string | null, workbook: WorkbookPreview | null, header_row: number | null, decimal: DecimalMark | null, shape: ImportShape | null,
/**
 * The date that new rows of playtest data get.
 */
played_on: string | null, key: Array<string>, columns: Array<ImportColumn>, row_count: number,
/**
 * Where the file's own columns cannot be shown, as for a folder of several tables.
 */
first_table: ImportSample | null, changes: ImportChanges,
/**
 * The project's tables whose columns match the file's, the closest first.
 */
similar_tables: Array<string>, };

export type ImportQuestion = "decimal" | "day_first";

/**
 * The first rows of a table, as the import would leave them.
 */
export type ImportSample = { name: string, key: Array<string>, columns: Array<ImportColumn>, row_count: number, };

export type ImportShape = "table" | "curve" | "totals";

export type ImportType = { column: string,
/**
 * Without one, the column is left out.
 */
column_type: ColumnType | null, };

export type Imported = { items: Array<ImportedItem>,
/**
 * What was guessed or skipped.
 */
notes: Array<string>,
/**
 * Only a dry run lists them.
 */
changes: ImportChanges, outline: Outline, };

export type ImportedItem = { id: string, kind: Kind, name: string,
/**
 * It did not exist before.
 */
is_new: boolean,
/**
 * Rows of a table, or levels of a curve.
 */
added: number, changed: number, unchanged: number, removed: number, new_columns: Array<string>, };

export type Influences = { value: number | null,
/**
 * Those that move it, the strongest first.
 */
inputs: Array<Tunable>,
/**
 * Of the first few inputs. An item is twice its input's place, and one more for the higher end.
 */
picture: Picture,
/**
 * How many inputs the picture has.
 */
drawn: number,
/**
 * Those that it depends on, but that a small change of does not move it.
 */
idle: Array<Tunable>,
/**
 * How many were not tried.
 */
left_out: number,
/**
 * What a solve starts from.
 */
suggested: Array<Tunable>,
/**
 * Only `suggested` can be relied on.
 */
is_rough: boolean, };

/**
 * What was typed, dragged or ticked. Text is read by the type of what it sets; null clears.
 */
export type Input = null | boolean | number | string;

export type Inspection = { tokens: Array<Token>, diagnostics: Array<Diagnostic>,
/**
 * What it gives: one value, or those of the first rows or levels. Nothing for a rule with parameters.
 */
preview: Array<Sample>, };

/**
 * Of 95%. An end that is null is open.
 */
export type Interval = { low: number | null, high: number | null, runs: number, };

export type Item = { id: string, name: string,
/**
 * A curve's, where it has one.
 */
title: string | null,
/**
 * A few words on it: "20 rows", "Exponential, levels 1–50", "(raw, defense)".
 */
summary: string, has_problem: boolean,
/**
 * The table of a chart, or the one whose rows own this table's.
 */
parent: string | null, folder: string | null,
/**
 * For a scenario: its engine's page of the manual.
 */
manual: string | null, };

/**
 * Parents come before their children, and columns before the rows that name them.
 */
export type Kind = "project" | "constant" | "table" | "curve" | "rule" | "scenario" | "search" | "matchups" | "target" | "chart" | "profile" | "column" | "row" | "snapshot" | "snapshot_part" | "variant" | "comment";

export type LabelChange = { old: string | null, name: string, };

export type LegendEntry = { name: string, role: SeriesRole,
/**
 * `#rrggbb`
 */
color: string, };

export type LevelMark = "plateau" | "spike" | "drop";

export type LevelMeasure = "value" | "total" | "hours" | "days";

/**
 * Levels in a row, both ends included.
 */
export type LevelSpan = { from: number, to: number, };

/**
 * One level of a curve. What does not apply is blank.
 */
export type LevelView = { level: number, value: Shown,
/**
 * What an editor of `value` starts with, in the user's locale.
 */
text: string,
/**
 * Set by hand: an override, or a typed-in point.
 */
typed: boolean,
/**
 * Why `value` is not exact.
 */
estimate: string | null,
/**
 * From this level to the next: `value` itself, unless the curve is `cumulative`.
 */
to_next: Shown,
/**
 * To reach this level: `value` itself if the curve is `cumulative`.
 */
total: Shown,
/**
 * Spent in this level.
 */
minutes: Shown, matches: Shown,
/**
 * To reach this level.
 */
hours: Shown, days: Shown, baseline: Shown, difference: Shown,
/**
 * The difference as a fraction of the baseline.
 */
difference_share: Shown, mark: LevelMark | null, };

/**
 * A setting that gives rows, as lists to pick in.
 */
export type Lineup = {
/**
 * What it gives now. Null if that is an error, or is not rows.
 */
waves: Array<Array<LineupEntry>> | null,
/**
 * Whether its formula only lists them, so that nothing is lost by writing it again.
 */
is_plain: boolean,
/**
 * A row can be there several times.
 */
counts: boolean, };

export type LineupEntry = {
/**
 * Of a row, or of a table for all its rows.
 */
id: string, table: string,
/**
 * The row's display name, or else its key.
 */
name: string | null, count: number, };

export type Mapping = { table: string,
/**
 * What its rows are to the engine, such as "Units", if it reads them itself.
 */
part: string | null,
/**
 * Its label is the table's name.
 */
setting: ScenarioSetting, };

/**
 * A number and where it should be. With the unit `%`, it is a fraction.
 */
export type Measured = { name: string, unit: string, min: number | null, max: number | null, };

export type Merge = { source: MergeSource,
/**
 * By a conflict's key.
 */
choices: { [key in string]: MergeSide },
/**
 * For the conflicts that have no choice of their own.
 */
prefer?: MergeSide, };

export type MergeConflict = { key: string, kind: ConflictKind, place: string,
/**
 * Each version in words: empty for a blank. There is no base if each copy had settled it its own way.
 */
base: string | null, ours: string, theirs: string, winner: MergeSide | null, };

export type MergePreview = {
/**
 * The histories do not tell what both copies began from, so nothing else is known.
 */
needs_base: boolean,
/**
 * What the merge changes in the open project. The window gets the first few.
 */
changes: Array<ChangeLine>, change_count: number, conflicts: Array<MergeConflict>, conflict_count: number, unsettled_count: number, notes: Array<string>,
/**
 * The errors that neither side had.
 */
errors: Array<string>,
/**
 * It would change nothing, not even a state, a variant or a comment.
 */
is_empty: boolean, };

export type MergeSide = "ours" | "theirs";

/**
 * Where the other version comes from.
 */
export type MergeSource = { "from": "copy", path: string, base?: string, } | { "from": "git" } | { "from": "displaced" };

export type Milestone = { curve: string, level: number, unit: TimeUnit, };

export type Movement = { is_rise: boolean, text: string, };

/**
 * What a name meant when it was written.
 */
export type NameInView = {
/**
 * A thing, column or row; for a label, its column.
 */
id: string,
/**
 * A label's number.
 */
label: number | null, name: string, };

/**
 * How large numbers are shortened.
 */
export type Notation = "short" | "scientific" | "letters";

/**
 * The arguments of a command that takes none.
 */
export type Nothing = Record<symbol, never>;

export type Only = { column: string, values: Array<string>, };

export type OutclassedRow = { row: ChartRow, price: string, by: ChartRow, by_price: string, };

/**
 * What is always in sight: the sidebar, the target strip, and the state of undo.
 */
export type Outline = {
/**
 * Rises with every change, and with every project opened. Views are fetched again when it does.
 */
revision: number,
/**
 * The project's own id, for its form.
 */
id: string, path: string, title: string, note: string, constants: Array<Item>, tables: Array<Item>, curves: Array<Item>, rules: Array<Item>, scenarios: Array<Item>, searches: Array<Item>, matchups: Array<Item>, charts: Array<Item>, profiles: Array<Item>, targets: Array<TargetView>, problems: Array<Problem>,
/**
 * What undo would take back, in words.
 */
undo: string | null, redo: string | null, review: ReviewOutline, };

export type OverrideRow = { id: string, field: string,
/**
 * `xp.growth`. Null if what it set was deleted.
 */
reference: string | null, stored: string,
/**
 * Null where a variant leaves it alone.
 */
values: Array<string | null>, };

/**
 * Are we on target? Each part says its finding in a sentence.
 */
export type Overview = {
/**
 * "7 of 8 targets hold."
 */
summary: string, findings: Array<Finding>,
/**
 * The targets that have playtest data.
 */
playtests: Array<ChartCard>, pinned: Array<ChartCard>, problems: Array<Problem>, };

export type PaceView = {
/**
 * Give these to `set` to take the curve.
 */
changes: Array<Assignment>,
/**
 * Each level and the minutes that it takes now.
 */
now: Array<[number, number]>, minutes: Picture, xp: Picture,
/**
 * The highest level that is reached, both now and as proposed.
 */
level: number,
/**
 * What reaching it takes, now and as proposed.
 */
hours: [string, string],
/**
 * Names the level that is furthest from its wanted time, if that is far.
 */
warning: string | null, };

/**
 * Clipboard text goes in from the selection's first cell, and is repeated to fill a larger selection.
 * Rows are added where it runs past the last one.
 */
export type Paste = { selection: Selection,
/**
 * The columns on screen to the right of the selection. Columns are added where it runs past them.
 */
further_columns: Array<string>, text: string,
/**
 * Cells that were copied in this window give their values, and not their own formulas.
 */
values_only: boolean, };

/**
 * The two things that a number can mean in a column that becomes a percent one.
 */
export type PercentChoice = {
/**
 * One of the column's numbers, and what it would become either way.
 */
example: string, as_points: string, as_fraction: string, is_likely_points: boolean, };

export type Picture = { id: number, title: string, };

export type PictureBlock = { picture: Picture,
/**
 * Before the legend.
 */
header: Array<Block>,
/**
 * In pixels. Without it, the picture takes the height that is left.
 */
height: number | null,
/**
 * The width and height under which it scrolls instead of shrinking.
 */
min_size: [number, number] | null,
/**
 * The option that holds the index of the picked item, if items can be picked.
 */
pick: string | null, };

/**
 * What `draw` and `save_picture` take: a kept picture, or the recipe for one.
 */
export type PictureSource = { "type": "kept", id: number, } | { "type": "curve", id: string, look: CurveLook, what_if: Array<Assignment>, } | { "type": "chart", id: string, } | { "type": "card", id: string, } | { "type": "playtest", id: string, } | { "type": "curve_change", id: string, plot: CurvePlot, versions: Versions, };

/**
 * Somewhere to go in the window.
 */
export type Place = {
/**
 * The constant, table, curve, rule or target to open.
 */
id: string, kind: Kind, column: string | null,
/**
 * The row's place in its table, from 0.
 */
row: number | null, level: number | null,
/**
 * A scenario's setting or mapping.
 */
field?: string,
/**
 * As a formula would name it: `monsters.wolf.hp`.
 */
label: string, };

export type Placed = { name: string, cell: GridCell, };

export type Placement = {
/**
 * The numbers of rows and of columns.
 */
size: GridCell, allies: Array<Placed>,
/**
 * The first of each wave stands on the same cell, and so on.
 */
waves: Array<Array<Placed>>, };

export type PointList = "points" | "overrides" | "baseline";

export type PointsPreview = {
/**
 * The values are taken for running totals.
 */
cumulative: boolean, count: number,
/**
 * The first few, and the last.
 */
levels: Array<PreviewLevel>,
/**
 * Why they are read so, and what else the paste changes.
 */
notes: Array<string>, };

export type PreviewLevel = { level: number, to_next: number | null, total: number | null, };

/**
 * An error in the content, where it began.
 */
export type Problem = { place: Place, message: string,
/**
 * How many cells or levels of this column or curve fail, this one among them.
 */
count: number,
/**
 * The value is used all the same, as one out of bounds is.
 */
has_value: boolean, };

/**
 * Its lists are set as text, with commas between the ids or words.
 */
export type ProfileView = { id: string, name: string, summary: string, things: Array<string>, columns: Array<string>, format: string, options: Array<string>, folder: string,
/**
 * It runs by itself after each change, on this computer.
 */
is_live: boolean,
/**
 * Why it cannot run as it is.
 */
problem: string | null, };

export type Progress = {
/**
 * In the designer's words.
 */
stage: string,
/**
 * Of the whole job, from 0 to 1.
 */
fraction: number, so_far: SoFar | null, };

export type Proposal = { revision: number,
/**
 * Every target that counts is surely met. Otherwise this is the nearest result.
 */
solved: boolean,
/**
 * Its simulated targets held on fresh seeds too.
 */
is_confirmed: boolean, is_stopped: boolean,
/**
 * Give these to `set` to accept it.
 */
changes: Array<Assignment>, values: Array<ProposedValue>,
/**
 * Every target, without the changes and with them. A stop can leave some stale.
 */
before: Array<TargetView>, after: Array<TargetView>,
/**
 * What stands in the way, in sentences.
 */
obstacles: Array<string>,
/**
 * The id of a curve whose preset cannot meet its milestones, with their unit.
 */
rigid_curve: [string, TimeUnit] | null, overlays: Array<Picture>, };

export type ProposedValue = { label: string, percent: boolean, old: number | null, new: number,
/**
 * "+20%". Empty from a blank or 0.
 */
change: string, };

/**
 * What the dialog asks, besides the name.
 */
export type Questions = {
/**
 * Each is a label, and what stands beside it.
 */
lines: Array<[string, Array<Block>]>, note: Block | null,
/**
 * Whether the project has what it takes.
 */
can_create: boolean, };

/**
 * The XP per minute for a range of levels, both ends included.
 */
export type RateRange = { from_level: number, to_level: number, xp_per_minute: number, };

/**
 * What the window puts around the digits of a point on a line, as the pointer moves along it.
 */
export type ReadOut = { label: string,
/**
 * " days", "%".
 */
suffix: string,
/**
 * "1 day".
 */
one: string, is_exact: boolean, };

export type RecentProject = { path: string, name: string, folder: string, };

export type ReplayFighter = {
/**
 * No other in the fight has it.
 */
name: string, icon: string | null, side: Side,
/**
 * For each variable: its limit, or else the most that it ever has. None where there is nothing to show.
 */
scales: Array<number | null>, };

export type ReplayVariable = { name: string, display: VariableDisplay,
/**
 * A whole side has one.
 */
is_shared: boolean, };

/**
 * What a simulation found.
 */
export type Report = {
/**
 * These share a line with the progress bar.
 */
status: Array<Block>, blocks: Array<Block>,
/**
 * It is from a few runs only, and the window should now ask for all of them.
 */
is_estimate: boolean, };

export type ReportCell = { content: Block,
/**
 * How many columns it covers.
 */
span: number,
/**
 * It stands to the right, and does not wrap.
 */
is_number: boolean, is_strong: boolean, };

export type ReportRow = {
/**
 * What it is about, such as a unit's name. It need not be unique.
 */
key: string, style: RowStyle, cells: Array<ReportCell>,
/**
 * What a click on its first cell does.
 */
action: Action | null, is_picked: boolean, };

/**
 * A thing, column or row, or one of its fields.
 */
export type Restorable = { id: string, field: string | null, };

/**
 * The state of the review, which is always in sight.
 */
export type ReviewOutline = { snapshots: Array<SnapshotView>, variants: Array<VariantView>, comments: Array<CommentView>,
/**
 * The ids of the charts and curves on the overview.
 */
pinned: Array<string>,
/**
 * The ids of the tables of playtest data, and of the targets that read some.
 */
observed: Array<string>,
/**
 * In read-only mode, the what-ifs, such as `xp.growth = 1.2`. Otherwise null.
 */
what_ifs: Array<string> | null,
/**
 * No variant holds them, so they end with read-only mode.
 */
has_unkept_what_ifs: boolean, };

/**
 * A row's id, its place in the table as `Place` gives it, or its key as a reference holds it.
 */
export type RowRef = string | number | { key: string, };

export type RowSeed = { name: string, table: string, table_name: string, formula: string, };

export type RowStyle = "plain" | "heading" | "strong" | "minor" | "bad";

export type RowValue = { key: string, name: string, value: Shown, text: string, status: TargetStatus, };

/**
 * A line of a view: a row, or the heading of a group, whose cells are totals.
 */
export type RowView = {
/**
 * Empty for a heading.
 */
id: string,
/**
 * A heading's label.
 */
key: string, icon: string | null, group: Group | null,
/**
 * In the order of the columns.
 */
cells: Array<CellView>, };

export type Rows = { revision: number,
/**
 * All of the view's lines, group headings included.
 */
line_count: number,
/**
 * The rows that pass the filter.
 */
row_count: number,
/**
 * Why the filter cannot be applied. All rows are then shown.
 */
filter_error: string | null,
/**
 * Applying the view again would show other rows, or in another order.
 */
is_outdated: boolean,
/**
 * For the window to keep in place of those that it sent.
 */
names: ViewNames, rows: Array<RowView>, };

export type RuleWord = { name: string, help: string, };

/**
 * Writes the files of all of these profiles, or of none.
 */
export type RunProfiles = { ids: Array<string>,
/**
 * The user has agreed to files outside the project's folder, in hidden folders and behind links.
 */
is_allowed: boolean,
/**
 * The user has agreed to replace files that Prumo did not write.
 */
replace?: boolean, };

export type Sample = {
/**
 * "wolf", "Level 1", or empty.
 */
label: string, value: Shown, };

/**
 * SVG paths in a box of 120 × 64, which the window colours by its theme.
 */
export type SamplePicture = { wash: string, solid: string, line: string, };

export type SampleProject = { name: string, genre: string, picture: SamplePicture, title: string, summary: string, };

/**
 * What the check of a scenario found. Errors that can be told without running it are among the outline's problems.
 */
export type ScenarioFinding = {
/**
 * The ids of those that it is true of. Its fixes are for the first.
 */
scenarios: Array<string>, severity: Severity, place: Place, message: string, fixes: Array<Button>, };

/**
 * A scenario's set-up, as its engine declares it. Settings that have no effect as things stand are left out.
 */
export type ScenarioForm = { id: string,
/**
 * All but the Rules tab. The first is the one that opens.
 */
tabs: Array<ScenarioTab>,
/**
 * The key of the report that stays in sight above the Rules tab.
 */
glance: string | null,
/**
 * What the engine is for.
 */
help: string, like: Field, note: Field, sections: Array<ScenarioSection>,
/**
 * One for each table that takes part.
 */
mappings: Array<Mapping>,
/**
 * What keeps it from running, as far as can be told without running it.
 */
fault: Failure | null, };

export type ScenarioSection = { key: string, title: string, settings: Array<ScenarioSetting>, };

export type ScenarioSetting = {
/**
 * Its value is the one that the scenario runs with, wherever that comes from.
 */
field: Field, kind: ScenarioSettingKind,
/**
 * The `owner` with which to inspect and complete its formula.
 */
home: string,
/**
 * Whether this scenario gives it. To take that back, set it to null.
 */
is_own: boolean,
/**
 * The scenario that gives it otherwise.
 */
giver: Giver | null, inputs: Array<RuleWord>, outputs: Array<RuleWord>, example: FormulaExample | null,
/**
 * It names no table yet, and `new_setting_table` can start one for it.
 */
offers_table: boolean, };

export type ScenarioSettingKind = "plain" | "rows" | "rule";

export type ScenarioShifts = { title: string, moves: Array<Shift>,
/**
 * What cut its results short, in either version.
 */
caveats: Array<string>, };

export type ScenarioTab = { key: string, label: string,
/**
 * The keys of the sections that it shows, and that the Rules tab therefore leaves out.
 */
sections: Array<string>, };

/**
 * Settings that stand side by side.
 */
export type SearchLine = { label: string, settings: Array<SearchSetting>, buttons: Array<Button>, };

export type SearchSetting = { field: Field,
/**
 * For a formula: the `owner` with which to inspect and complete it, and the usual ones.
 */
home: string, choices: Array<Choice>, };

/**
 * A curve has `shape`, `levels`, `pacing`, `baseline`, `about` and `advanced`.
 * The others have `main`, and the project `advanced` too.
 */
export type Section = { key: string, title: string, fields: Array<Field>, };

/**
 * A block of a view. Group headings in it are passed over.
 */
export type Selection = { view: View,
/**
 * That of the lines which the user saw: the selection means the rows that stood there then. Null is the newest.
 */
revision: number | null,
/**
 * Lines, both included.
 */
top: number, bottom: number,
/**
 * From left to right, as they are on screen.
 */
columns: Array<string>, };

export type SeriesRole = "line" | "baseline" | "dots" | "bars";

export type Severity = "error" | "warning" | "note";

export type SheetPreview = { title: string,
/**
 * The numbers of the rows that are drawn.
 */
rows: Array<number>,
/**
 * The columns that are drawn, from 0, with their letters.
 */
columns: Array<[number, string]>, cells: Array<CellPreview>, blocks: Array<BlockPreview>, };

/**
 * A target or a scenario's result, before and after.
 */
export type Shift = { name: string,
/**
 * Null where that version has no such target.
 */
old: Standing | null, new: Standing | null, goal: string,
/**
 * "Up 6.2 h. No longer holds."
 */
finding: string,
/**
 * By more than noise, or in its goal or its status.
 */
has_moved: boolean, is_noise: boolean, };

/**
 * A value to show.
 */
export type Shown = { "type": "blank" } | { "type": "number", value: number, } | { "type": "boolean", value: boolean, } | { "type": "text", value: string, } | { "type": "never", message: string, } | { "type": "error", message: string, };

export type Side = "allies" | "enemies";

/**
 * Where a slider runs. It holds the stored value, and a typed value may lie beyond it.
 */
export type Slider = { min: number, max: number, step: number, };

export type SnapshotView = { id: string, name: string, note: string,
/**
 * Seconds since 1970.
 */
time: number | null, approval: Approval, reviewer: string, };

export type SoFar = { "type": "solve", met: number, goals: number, values: Array<ProposedValue>, } | { "type": "sweep", sweep: SweepView, } | { "type": "influences", influences: Influences, };

/**
 * Where a goal that is missed should end up.
 */
export type SolveAim = "middle" | "inside";

export type SolveChange = "smallest" | "fewest";

export type Sort = { column: string, descending: boolean, };

/**
 * A cut after so many of a block's rows or columns.
 */
export type Split = { "rows": number } | { "columns": number };

export type Spot = {
/**
 * Its place among the chart's items.
 */
item: number,
/**
 * Its place in the legend.
 */
series: number,
/**
 * A dot's has no size.
 */
area: Area, };

export type Standing = { value: string,
/**
 * Only a target has one.
 */
status: TargetStatus | null, };

export type StartScreen = { samples: Array<SampleProject>,
/**
 * The last opened comes first.
 */
recent: Array<RecentProject>,
/**
 * Deleted or moved, with backups. The last worked on comes first.
 */
lost: Array<RecentProject>,
/**
 * Where a new project goes if no path is given.
 */
folder: string, };

export type StatWorth = {
/**
 * "1 attack", "1% crit".
 */
label: string, worth: string | null,
/**
 * Why it has no worth of its own, or a doubtful one.
 */
remark: string | null, };

/**
 * A level to keep an eye on.
 */
export type Stop = {
/**
 * The time to reach it; on a curve with no pacing, its value.
 */
reading: string,
/**
 * Empty under a day.
 */
days_text: string, level: number, value: Shown,
/**
 * What an editor of `value` starts with, in the user's locale.
 */
text: string,
/**
 * Set by hand: an override, or a typed-in point.
 */
typed: boolean,
/**
 * Why `value` is not exact.
 */
estimate: string | null,
/**
 * From this level to the next: `value` itself, unless the curve is `cumulative`.
 */
to_next: Shown,
/**
 * To reach this level: `value` itself if the curve is `cumulative`.
 */
total: Shown,
/**
 * Spent in this level.
 */
minutes: Shown, matches: Shown,
/**
 * To reach this level.
 */
hours: Shown, days: Shown, baseline: Shown, difference: Shown,
/**
 * The difference as a fraction of the baseline.
 */
difference_share: Shown, mark: LevelMark | null, };

/**
 * What to explain.
 */
export type Subject = { "type": "formula", text: string, } | { "type": "cell", row: string, column: string, } | { "type": "in_row", row: string, text: string, } | { "type": "level", curve: string, level: number, measure: LevelMeasure, } | { "type": "stat", scenario: string, row: string,
/**
 * Without it, the row's own.
 */
level: number | null, stat: string, } | { "type": "fight_event", scenario: string,
/**
 * A formula that gives the fight, if it is not the scenario's own.
 */
variant?: string, fight: number, event: number, } | { "type": "mapped", scenario: string, row: string, level: string | null, } | { "type": "thing", id: string, };

/**
 * Of the selection, ready to show. All but `cells` are null where it holds no numbers.
 */
export type Summary = {
/**
 * Those that are not blank.
 */
cells: number, sum: string | null, average: string | null, min: string | null, max: string | null, };

export type SweepAxis = { key: TunableId, label: string, percent: boolean, now: number, values: Array<number>, };

export type SweepPoint = {
/**
 * One for each axis.
 */
inputs: Array<number>,
/**
 * A condition is 1 or 0.
 */
value: number | null,
/**
 * A simulated value's 95% interval.
 */
interval: Interval | null, caveats: Array<Caveat>,
/**
 * Why there is no value.
 */
problem: string | null, };

export type SweepView = {
/**
 * An item is a point's place.
 */
picture: Picture,
/**
 * Each point in words.
 */
tooltips: Array<Tooltip>, measured: Measured, axes: Array<SweepAxis>,
/**
 * The first axis changes fastest. There are fewer than the axes make if it was stopped.
 */
points: Array<SweepPoint>, };

/**
 * A starting shape for a new table.
 */
export type TableShape = { name: string, title: string, summary: string, columns: Array<string>,
/**
 * It has a row for each level, and takes `levels`.
 */
has_levels: boolean, };

export type TableView = { id: string, name: string, note: string, columns: Array<ColumnView>, row_count: number,
/**
 * For a table of child rows: the column that names each row's parent. Hide it under a parent.
 */
parent_column: string | null,
/**
 * Each row is a troop of an imported game, which opens as a fight.
 */
holds_troops: boolean, };

export type TargetHistory = { points: Array<HistoryPoint>,
/**
 * Null if it never was a number.
 */
picture: Picture | null, };

export type TargetRows = {
/**
 * The table's name.
 */
table: string, count: number, held: number,
/**
 * The key of the row that is worst off.
 */
worst: string, worst_name: string,
/**
 * The first hundred of those that do not hold.
 */
failing: Array<RowValue>, };

export type TargetSeed = { name: string, formula: string, unit: string,
/**
 * Its value now, and a band around that.
 */
value: string | null, band: [number, number] | null,
/**
 * The same for every row, if the number is in one.
 */
each_row: RowSeed | null, };

/**
 * From the best to the worst.
 */
export type TargetStatus = "met" | "unsure" | "missed" | "error";

export type TargetView = { id: string, name: string, formula: string, min: number | null, max: number | null,
/**
 * Such as "h" or "hits". With "%", the value and the band are fractions to show as percentages.
 */
unit: string, group: string, owner: string, note: string, value: Shown,
/**
 * Its value, its band and its interval in words. The last is empty if there is none, or it is too narrow to show.
 */
text: string, band_text: string, interval_text: string,
/**
 * If it reads a simulation.
 */
interval: Interval | null,
/**
 * What cut its value short. For a target on every row, in any row.
 */
caveats: Array<Caveat>,
/**
 * Why it is unsure, where more runs could settle it.
 */
doubt: string | null,
/**
 * How many times its scenarios' runs it was given.
 */
effort: number, is_simulated: boolean,
/**
 * Its simulation has not been run since the last change: all else is as it was before that, or blank.
 */
is_stale: boolean,
/**
 * Its value before the last edit (or without the what-if), if that moved it.
 */
before: number | null,
/**
 * From `before` to now: "−6.4 h".
 */
movement: Movement | null, status: TargetStatus, milestone: Milestone | null,
/**
 * For a target that reads a search: a sentence that names the best build, and says how sure that is.
 */
build: string | null,
/**
 * For a target on every row. `value` and `status` are then those of the row that is worst off.
 */
rows: TargetRows | null, };

export type TextStyle = "plain" | "strong" | "soft" | "hint" | "tip" | "label" | "title" | "code" | "chip" | "info" | "good" | "warning" | "banner" | "error";

export type Theme = "light" | "dark";

export type Tile = {
/**
 * As it is declared: `win_rate`.
 */
name: string, label: string,
/**
 * The name for a target that is made of it.
 */
title: string, help: string,
/**
 * What a target would read it by: `duel.win_rate`. Empty if no formula can.
 */
formula: string,
/**
 * With `%`, the value is a fraction.
 */
unit: string, value: Shown, text: string,
/**
 * Empty if there is no interval, or it is too narrow to show.
 */
interval_text: string, caveats: Array<Caveat>, };

export type TileLook = "cards" | "inline" | "list" | "footer";

export type TimeUnit = "hours" | "days";

/**
 * When each kind of player reaches each milestone.
 */
export type TimelineView = { card: ChartCard,
/**
 * Of its picture in the window, in pixels.
 */
height: number,
/**
 * A table with a column for each persona.
 */
times: Block,
/**
 * With only one, the picture itself gives the times.
 */
has_personas: boolean, };

export type Token = { from: number, to: number,
/**
 * "number", "text", "keyword", "function", "name", "operator" or "comment".
 */
kind: string, };

export type Tooltip = { title: string,
/**
 * Each is a label and its value.
 */
lines: Array<[string, string]>, };

export type Tunable = {
/**
 * As a formula names it: `xp.growth`, `monsters.hp`.
 */
label: string,
/**
 * The display name of a cell's row, if it has one.
 */
row: string | null,
/**
 * Of its owner.
 */
kind: Kind,
/**
 * None for a column.
 */
value: number | null,
/**
 * These four are of a column's cells.
 */
percent: boolean, low: number | null, high: number | null, step: number | null,
/**
 * Where a sweep runs unless told; for a column, as factors.
 */
sweep: [number, number], id: string, field: string | null, };

/**
 * A field that holds a number, as in an `Assignment`; or, with no field, a column.
 */
export type TunableId = { id: string, field: string | null, };

export type TypeChange = { column: string, column_type: ColumnType,
/**
 * For a percent column: 20 stands for 20%, and not for 2000%.
 */
as_points: boolean, };

/**
 * What setting a column's `type` would do.
 */
export type TypePreview = { converted: number,
/**
 * These keep what was typed, and become problems.
 */
failing: number,
/**
 * The first few of them.
 */
examples: Array<CellExample>,
/**
 * What else would happen: the labels made, the table chosen, the formulas that would break.
 */
notes: Array<string>, percent: PercentChoice | null, };

/**
 * How a replay shows a variable.
 */
export type VariableDisplay = "bar" | "number" | "list" | "lane" | "hidden";

export type VariantTarget = { name: string, goal: string, stored: Standing, values: Array<Standing | null>, };

export type VariantView = { id: string, name: string, note: string,
/**
 * Why it cannot be laid over the project.
 */
problem: string | null, };

/**
 * The variants side by side. Each list of values has one for each variant.
 */
export type Variants = { variants: Array<VariantView>, overrides: Array<OverrideRow>, };

/**
 * What may move, and how far. The numbers are as typed, and an empty one is left to the project.
 */
export type Vary = {
/**
 * A column's cells move each on its own. Otherwise they move by one factor, which the range is then of.
 */
each_row: boolean, low: string, high: string, step: string, id: string, field: string | null, };

/**
 * One state of a project.
 */
export type Version = { "type": "current" } | { "type": "stored" } | { "type": "snapshot", id: string, } | { "type": "variant", id: string, } | { "type": "file", path: string, };

export type Versions = { old: Version, new: Version, };

/**
 * A way of looking at a table, which leaves its data alone. The window keeps it, with frozen and hidden columns.
 */
export type View = { table: string,
/**
 * Columns that no longer exist are passed over, here and in `group_by`.
 */
sort: Array<Sort>,
/**
 * A condition on the row, such as `level > 10`. Empty shows all.
 */
filter: string,
/**
 * Keeps the rows in which each of these columns has one of its values, as `values` lists them.
 */
only: Array<Only>, group_by: string | null,
/**
 * The labels of the groups whose rows are left out.
 */
collapsed: Array<string>,
/**
 * For a table of child rows: only those of this parent row. New rows become its children.
 */
parent: string | null,
/**
 * What the names in `filter`, `only` and `collapsed` meant, as `rows` last gave them, so that they follow renames.
 */
named: Array<NameInView>,
/**
 * With it, rows keep their lines through edits. Without it, the view is applied each time.
 */
held: Held | null, };

/**
 * The parts of a view that hold names, as things are called now.
 */
export type ViewNames = { filter: string, only: Array<Only>, collapsed: Array<string>, named: Array<NameInView>, };

export type WhichFight = { "type": "typical" } | { "type": "best" } | { "type": "worst" } | { "type": "number", number: number, };

export type Widget = { key: string, label: string, help: string, kind: WidgetKind, choices: Array<Choice>, value: string,
/**
 * What else changes when it does. Null forgets a choice.
 */
also: { [key in string]: string | null },
/**
 * What a choice does, in place of changing the option.
 */
effect: Effect | null, };

export type WidgetKind = { "type": "segmented" } | { "type": "picker" } | { "type": "text", placeholder: string, } | { "type": "number", percent: boolean, placeholder: string, } | { "type": "formula", home: string | null, };

export type WorkbookPreview = { sheets: Array<SheetPreview>,
/**
 * Such as "1,240 of 1,251 formulas stay live". Empty if there are none.
 */
summary: string, has_frozen: boolean,
/**
 * Those that were given, or else those of the last import.
 */
choices: Array<BlockChoice>, };
