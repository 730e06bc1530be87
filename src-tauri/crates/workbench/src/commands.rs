//! The one list of commands. It yields the router and the TypeScript.

use std::collections::BTreeMap;

use prumo_engines::combat::Cell;
use prumo_engines::combat::views::replay::WhichFight;
use prumo_present::report::Options;

use crate::Workbench;
use crate::api::*;
use crate::typescript::Bindings;

/// A command takes one struct, as in `form(ById)`, or named arguments, as in `cancel { job: u32 }`.
macro_rules! arguments {
    (call $workbench:ident.$name:ident with $json:ident as ($type:ty)) => {
        $workbench.$name(serde_json::from_value::<$type>($json).map_err(Failure::internal)?)
    };
    (call $workbench:ident.$name:ident with $json:ident as { $($field:ident: $type:ty),* }) => {{
        #[derive(serde::Deserialize)]
        struct Arguments { $($field: $type),* }
        let Arguments { $($field),* } = serde_json::from_value($json).map_err(Failure::internal)?;
        $workbench.$name($($field),*)
    }};
    (declare ($type:ty) in $bindings:ident) => { $bindings.declare::<$type>() };
    (declare { $($field:ident: $type:ty),* } in $bindings:ident) => {{
        #[derive(ts_rs::TS)]
        #[ts(optional_fields = nullable)]
        #[expect(dead_code, reason = "only its type is read")]
        struct Arguments { $($field: $type),* }
        $bindings.inline::<Arguments>()
    }};
}

macro_rules! commands {
    ($($(#[doc = $doc:literal])* $name:ident $arguments:tt -> $answer:ty;)*) => {
        pub(crate) fn route(
            workbench: &Workbench,
            command: &str,
            json: serde_json::Value,
        ) -> Result<serde_json::Value, Failure> {
            match command {
                $(stringify!($name) => {
                    let answer: $answer = arguments!(call workbench.$name with json as $arguments)?;
                    serde_json::to_value(answer).map_err(Failure::internal)
                })*
                _ => Err(Failure::internal(format!("there is no command {command}"))),
            }
        }

        /// The contents of the UI's `bindings.ts`.
        pub fn typescript() -> String {
            let mut bindings = Bindings::default();
            bindings.declare::<Failure>();
            bindings.declare::<Progress>();
            $(
                let arguments = arguments!(declare $arguments in bindings);
                bindings.command::<$answer>(stringify!($name), &arguments, &[$($doc),*]);
            )*
            bindings.finish()
        }
    };
}

commands! {
    /// Says how the user types numbers.
    set_locale { decimal: DecimalMark } -> ();
    start_screen(Nothing) -> StartScreen;
    new_project { path: Option<String>, sample: Option<String>, named_after: Option<String> } -> Outline;
    open_project(ByPath) -> Outline;
    close_project(Nothing) -> ();
    /// Copies the project, with its history, to a new file, and carries on in the copy.
    save_as(ByPath) -> Outline;
    backups(ByPath) -> BackupList;
    /// Opens the project as a backup has it. That is one undo step, and a damaged file is kept.
    restore_backup { path: String, number: Option<u32> } -> Edited;
    /// The open project, if any, with what other programs have changed in its file.
    outline(Nothing) -> Option<Outline>;

    /// Takes in what other programs have done to the file, and backs it up if that is due. It is cheap otherwise.
    file_state(Nothing) -> FileState;
    dismiss_displaced(Nothing) -> ();
    has_git_conflict(Nothing) -> bool;
    preview_merge(Merge) -> MergePreview;
    merge(Merge) -> Edited;

    /// Stops the command that was given this job, even if that has yet to start.
    cancel { job: u32 } -> ();

    set { changes: Vec<Assignment> } -> Edited;
    add { kind: Kind, table: Option<String>, after: Option<String>, fields: BTreeMap<String, Input> } -> Edited;
    remove { ids: Vec<String> } -> Edited;
    undo(Nothing) -> Edited;
    redo(Nothing) -> Edited;
    history(Nothing) -> Vec<prumo_store::Step>;
    go_to_step { index: u32 } -> Edited;
    /// As the outline's, but with up to a hundred cells of each column.
    problems(Nothing) -> Vec<Problem>;
    arithmetic_differences(Nothing) -> Differences;

    /// Of a search or of matchups.
    search_form(ById) -> Vec<prumo_present::forms::search::SearchLine>;
    search_report { id: String, options: Options } -> prumo_present::report::Report;

    form(ById) -> Form;
    /// The form of every constant.
    constants(Nothing) -> Vec<Form>;
    /// The formulas and cells that name a constant, table, column, row, curve or rule.
    used_by(ById) -> Vec<Place>;
    /// The first few columns and rows whose names hold the words.
    find { text: String } -> Vec<FoundPlace>;

    table(ById) -> TableView;
    icon_path { path: String } -> String;
    rows { view: View, start: u32, count: u32, heat: Vec<String> } -> Rows;
    /// The line that shows a row, unless the view hides it.
    locate { view: View, row: RowRef } -> Option<u32>;
    /// What a cell of an enum, reference or curve column can be set to.
    choices { column: String, text: String } -> Vec<CellChoice>;
    /// The different values that a column has, for a filter.
    values { column: String, text: String } -> Vec<CellChoice>;
    table_shapes(Nothing) -> Vec<TableShape>;
    new_table { shape: String, name: Option<String>, levels: Option<u32> } -> Edited;
    add_unlock_column { level_column: String, curve: String } -> Edited;
    preview_type(TypeChange) -> TypePreview;
    change_type(TypeChange) -> Edited;
    preview_formula { column: String, formula: String } -> FormulaPreview;
    set_first_formula { column: String, formula: String, keeps_values: bool } -> Edited;
    set_labels { column: String, labels: Vec<LabelChange> } -> Edited;
    label_used_by { column: String, label: String } -> Vec<Place>;

    /// Text for the clipboard, as spreadsheets read it.
    copy_cells { selection: Selection, with_headings: bool } -> String;
    paste(Paste) -> Edited;
    /// In a computed column, this resets overrides.
    clear_cells(Selection) -> Edited;
    fill { selection: Selection, mode: FillMode } -> Edited;
    preview_bulk { selection: Selection, change: String } -> BulkPreview;
    bulk { selection: Selection, change: String } -> Edited;
    summarize(Selection) -> Summary;
    find_cells(FindCells) -> FoundCells;
    replace_cells { find: FindCells, replacement: String, only: Option<CellAt> } -> Edited;
    /// `created` is the first new row.
    insert_rows { view: View, revision: Option<u32>, before: Option<u32>, count: u32 } -> Edited;
    duplicate_rows(Selection) -> Edited;
    /// What would break if the selected rows went.
    rows_used_by(Selection) -> Vec<Place>;
    remove_rows(Selection) -> Edited;
    move_rows { selection: Selection, before: Option<u32> } -> Edited;
    move_after { id: String, after: Option<String> } -> Edited;
    /// Copies a column with its cells, or anything in the sidebar.
    duplicate(ById) -> Edited;

    curve { id: String, levels: Vec<u32>, what_if: Vec<Assignment> } -> CurveView;
    levels { id: String, start: u32, count: u32, what_if: Vec<Assignment> } -> Vec<LevelView>;
    set_rate_ranges { id: String, ranges: Vec<RateRange> } -> Edited;
    preview_points { id: String, list: Option<PointList>, text: String, cumulative: Option<bool> } -> PointsPreview;
    paste_points { id: String, list: PointList, text: String, cumulative: Option<bool> } -> Edited;
    /// Keeps a curve's present values as its baseline.
    pin_baseline(ById) -> Edited;
    fit { id: String, to: FitSource } -> Vec<FitView>;

    draw { source: PictureSource, canvas: Canvas } -> DrawnPicture;
    save_picture { source: PictureSource, canvas: Canvas, path: String } -> ();

    chart(ById) -> ChartView;
    simulate_chart(ById) -> ChartView;
    chart_settings(ById) -> ChartSettings;
    shape_chart { id: Option<String>, table: String, kind: Option<ChartKind> } -> Edited;

    /// The targets under a what-if, as while a constant's slider is held.
    targets { what_if: Vec<Assignment> } -> Vec<TargetView>;
    /// Runs the simulations of the first target that is stale, leaving the window a core.
    simulate_target(Nothing) -> Outline;
    set_milestone { curve: String, level: u32, amount: String, unit: TimeUnit } -> Edited;
    /// Searches in the background, and fails as `stale` if the project changes meanwhile.
    fixes(ById) -> Fixes;
    /// A target to start from, for a number on screen.
    target_seed(Subject) -> TargetSeed;
    /// The value of a target for every row, in each of them.
    target_rows(ById) -> Option<Picture>;

    /// The numbers and columns that can be tuned.
    tunables { text: String, targets: Vec<String> } -> Vec<Tunable>;
    /// Each as it is now, or null if it is gone or no longer a typed-in number.
    tunables_by_id { keys: Vec<TunableId> } -> Vec<Option<Tunable>>;
    /// What to give `set` for tunables to have these values.
    tunable_changes { values: Vec<(TunableId, f64)> } -> Vec<Assignment>;
    /// If this or one of the next three is cancelled, it answers with what it has.
    influences { target: String, for_solve: bool } -> Influences;
    propose { vary: Vec<Vary>, targets: Vec<String>, fitted: Vec<String>, change: SolveChange, aim: SolveAim } -> Proposal;
    sweep { vary: Vec<Vary>, points: u32, target: Option<String>, formula: String } -> SweepView;
    pace { curve: String, scenario: Option<String>, stops: Vec<(u32, f64)> } -> PaceView;
    /// A curve from the times at which players should reach some levels.
    arrivals(ArrivalRequest) -> ArrivalView;
    /// Those of the scenario, or else of the curve's pacing.
    arrival_personas { curve: String, scenario: Option<String> } -> Vec<Choice>;
    /// The scenarios that can time a pace.
    pace_clocks(Nothing) -> Vec<Choice>;

    engines(Nothing) -> Vec<EngineEntry>;
    scenario_questions { engine: String, options: Options } -> Questions;
    new_scenario { name: String, engine: String, options: Options } -> Edited;
    scenario_form(ById) -> ScenarioForm;
    /// It simulates nothing: its reports are asked for one by one.
    scenario_tab { id: String, key: String, options: Options } -> Vec<Block>;
    scenario_report { id: String, key: String, options: Options, first_look: Option<bool> } -> Report;
    /// Checks every scenario, with a few runs of each.
    scenario_findings(Nothing) -> Vec<ScenarioFinding>;
    set_up_questions { id: String, key: String, options: Options } -> Questions;
    set_up { id: String, key: String, options: Options } -> Edited;
    scenario_action { id: String, key: String, options: Options } -> Edited;
    new_setting_table { id: String, field: String } -> Edited;
    lineup { id: String, field: String } -> Lineup;
    /// The first rows and tables that hold the text's words, those that already take part first.
    lineup_choices { id: String, field: String, text: String } -> Vec<LineupEntry>;
    set_lineup { id: String, field: String, waves: Vec<Vec<LineupEntry>> } -> Edited;
    /// Null where there is no grid.
    placement(ById) -> Option<Placement>;
    move_unit { id: String, from: Cell, to: Cell } -> Edited;
    fight_replay { id: String, fight: WhichFight, variant: Option<String> } -> FightReplay;
    odds { options: Options } -> Vec<Block>;
    /// Makes a scenario of a row of a table that `holds_troops`.
    fight_troop(ById) -> Edited;

    inspect { owner: Option<String>, is_filter: Option<bool>, text: String } -> Inspection;
    complete { owner: Option<String>, text: String, cursor: u32 } -> Completions;
    explain(Subject) -> Explanation;

    /// With no project open, it is for an empty one.
    preview_import(Import) -> ImportPreview;
    import(Import) -> Imported;
    find_address { text: String } -> Vec<AtAddress>;
    export_formats(Nothing) -> Vec<ExportFormat>;
    /// The tables, curves and constants that an export can choose from.
    export_sources(Nothing) -> Vec<ExportSource>;
    export(Export) -> Exported;
    profiles(Nothing) -> Vec<ProfileView>;
    /// Lets this project export to a folder that the user picked, and gives it as a profile stores it.
    choose_profile_folder(ByPath) -> String;
    run_profiles(RunProfiles) -> Exported;
    set_profile_live { id: String, is_live: bool } -> ();
    /// It writes only the files that changed.
    run_live_profiles(Nothing) -> Exported;

    /// At once: a target that waits for its simulation is marked as stale.
    overview(Nothing) -> Overview;
    timelines(Nothing) -> Vec<TimelineView>;
    /// `id` is a chart's.
    simulate_card(ById) -> ChartCard;
    /// Of a target.
    assumption(ById) -> Option<Tunable>;
    take_snapshot { name: String, note: String } -> Edited;
    restore { from: Version, parts: Vec<Restorable> } -> Edited;
    /// In each snapshot, oldest first, and now.
    target_history(ById) -> TargetHistory;
    variants(Nothing) -> Variants;
    variant_targets(Nothing) -> Vec<VariantTarget>;
    add_variant { name: String, note: String, from: Version } -> Edited;
    /// To take an override out, `set` the variant's field `set.ID.FIELD` to null.
    set_override { variant: String, reference: String, text: String } -> Edited;
    apply_variant(ById) -> Edited;
    /// The first few REFs that hold the text's words.
    references { text: String } -> Vec<String>;
    compare(Versions) -> Comparison;
    effects { versions: Versions, runs_factor: u32 } -> Effects;
    /// In Markdown.
    patch_notes(Versions) -> String;
    add_comment { about: String, author: String, text: String } -> Edited;
    read_only { is_on: bool, variant: Option<String> } -> Edited;
    report { path: String, of: Version, against: Option<Version>, runs_factor: u32 } -> ();
}
