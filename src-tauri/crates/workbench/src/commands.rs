//! The one list of commands. It yields the router and the TypeScript.

use crate::Workbench;
use crate::api::*;
use crate::typescript::Bindings;

macro_rules! commands {
    ($($(#[doc = $doc:literal])* $name:ident($arguments:ty) -> $answer:ty;)*) => {
        pub(crate) fn route(
            workbench: &Workbench,
            command: &str,
            arguments: serde_json::Value,
        ) -> Result<serde_json::Value, Failure> {
            match command {
                $(stringify!($name) => {
                    let arguments: $arguments = serde_json::from_value(arguments).map_err(Failure::internal)?;
                    let answer: $answer = workbench.$name(arguments)?;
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
            $(bindings.command::<$arguments, $answer>(stringify!($name), &[$($doc),*]);)*
            bindings.finish()
        }
    };
}

commands! {
    /// Says how the user types numbers.
    set_locale(Locale) -> ();
    start_screen(Nothing) -> StartScreen;
    new_project(NewProject) -> Outline;
    open_project(ByPath) -> Outline;
    close_project(Nothing) -> ();
    /// Copies the project, with its history, to a new file, and carries on in the copy.
    save_as(ByPath) -> Outline;
    backups(ByPath) -> BackupList;
    /// Opens the project as a backup has it. That is one undo step, and a damaged file is kept.
    restore_backup(RestoreBackup) -> Edited;
    /// The open project, if any, with what other programs have changed in its file.
    outline(Nothing) -> Option<Outline>;

    /// Takes in what other programs have done to the file, and backs it up if that is due. It is cheap otherwise.
    file_state(Nothing) -> FileState;
    dismiss_displaced(Nothing) -> ();
    has_git_conflict(Nothing) -> bool;
    preview_merge(Merge) -> MergePreview;
    merge(Merge) -> Edited;

    /// Stops the command that was given this job, even if that has yet to start.
    cancel(Cancel) -> ();

    set(Changes) -> Edited;
    add(Add) -> Edited;
    remove(Remove) -> Edited;
    undo(Nothing) -> Edited;
    redo(Nothing) -> Edited;
    history(Nothing) -> Vec<HistoryStep>;
    go_to_step(GoToStep) -> Edited;
    /// As the outline's, but with up to a hundred cells of each column.
    problems(Nothing) -> Vec<Problem>;
    arithmetic_differences(Nothing) -> Differences;

    form(ById) -> Form;
    /// The form of every constant.
    constants(Nothing) -> Vec<Form>;
    /// The formulas and cells that name a constant, table, column, row, curve or rule.
    used_by(ById) -> Vec<Place>;
    /// The first few columns and rows whose name holds the text.
    find(Search) -> Vec<Place>;

    table(ById) -> TableView;
    rows(Page) -> Rows;
    row_form(ById) -> RowForm;
    /// The line that shows a row, unless the view hides it.
    locate(Locate) -> Option<u32>;
    /// What a cell of an enum, reference or curve column can be set to.
    choices(InColumn) -> Vec<CellChoice>;
    /// The different values that a column has, for a filter.
    values(InColumn) -> Vec<CellChoice>;
    table_shapes(Nothing) -> Vec<TableShape>;
    new_table(NewTable) -> Edited;
    add_unlock_column(UnlockColumn) -> Edited;
    preview_type(TypeChange) -> TypePreview;
    change_type(TypeChange) -> Edited;
    preview_formula(FirstFormula) -> FormulaPreview;
    set_first_formula(FirstFormula) -> Edited;
    set_labels(SetLabels) -> Edited;
    label_used_by(ByLabel) -> Vec<Place>;

    /// Text for the clipboard, as spreadsheets read it.
    copy_cells(CopyCells) -> String;
    paste(Paste) -> Edited;
    /// In a computed column, this resets overrides.
    clear_cells(Selection) -> Edited;
    fill(Fill) -> Edited;
    preview_bulk(Bulk) -> BulkPreview;
    bulk(Bulk) -> Edited;
    summarize(Selection) -> Summary;
    find_cells(FindCells) -> FoundCells;
    replace_cells(ReplaceCells) -> Edited;
    /// `created` is the first new row.
    insert_rows(InsertRows) -> Edited;
    duplicate_rows(Selection) -> Edited;
    /// What would break if the selected rows went.
    rows_used_by(Selection) -> Vec<Place>;
    remove_rows(Selection) -> Edited;
    move_rows(MoveRows) -> Edited;
    move_after(Move) -> Edited;
    /// Copies a column with its cells, or anything in the sidebar.
    duplicate(ById) -> Edited;

    curve(CurveQuery) -> CurveView;
    levels(LevelsQuery) -> Levels;
    set_rate_ranges(SetRateRanges) -> Edited;
    preview_points(PointsQuery) -> PointsPreview;
    paste_points(PastePoints) -> Edited;
    /// Keeps a curve's present values as its baseline.
    pin_baseline(ById) -> Edited;
    fit(FitQuery) -> Vec<FitView>;

    draw(Draw) -> DrawnPicture;
    save_picture(SavePicture) -> ();

    chart(ById) -> ChartView;
    simulate_chart(ById) -> ChartView;
    chart_settings(ById) -> ChartSettings;
    shape_chart(ShapeChart) -> Edited;

    /// The targets under a what-if, as while a constant's slider is held.
    targets(WhatIf) -> Vec<TargetView>;
    /// Runs the simulations of the first target that is stale, leaving the window a core.
    simulate_target(Nothing) -> Outline;
    set_milestone(SetMilestone) -> Edited;
    /// Searches in the background, and fails as `stale` if the project changes meanwhile.
    fixes(ById) -> Fixes;
    /// A target to start from, for a number on screen.
    target_seed(Subject) -> TargetSeed;
    /// The value of a target for every row, in each of them.
    target_rows(ById) -> Option<Picture>;

    /// The numbers and columns that can be tuned.
    tunables(TunableSearch) -> Vec<Tunable>;
    /// Each as it is now, or null if it is gone or no longer a typed-in number.
    tunables_by_id(TunableIds) -> Vec<Option<Tunable>>;
    /// What to give `set` for tunables to have these values.
    tunable_changes(TunableValues) -> Vec<Assignment>;
    /// If this or one of the next three is cancelled, it answers with what it has.
    influences(InfluenceQuery) -> Influences;
    propose(Propose) -> Proposal;
    sweep(SweepQuery) -> SweepView;
    pace(PaceQuery) -> PaceView;
    /// The scenarios that can time a pace.
    pace_clocks(Nothing) -> Vec<Choice>;

    engines(Nothing) -> Vec<EngineEntry>;
    scenario_questions(TemplateQuery) -> Questions;
    new_scenario(NewScenario) -> Edited;
    scenario_form(ById) -> ScenarioForm;
    /// It simulates nothing: its reports are asked for one by one.
    scenario_tab(ScenarioQuery) -> Vec<Block>;
    scenario_report(ScenarioQuery) -> Report;
    scenario_action(ScenarioQuery) -> Edited;
    lineup(InScenario) -> Lineup;
    /// The first rows and tables that hold the text's words, those that already take part first.
    lineup_choices(LineupSearch) -> Vec<LineupEntry>;
    set_lineup(SetLineup) -> Edited;
    /// Null where there is no grid.
    placement(ById) -> Option<Placement>;
    move_unit(MoveUnit) -> Edited;
    fight_replay(ReplayQuery) -> FightReplay;
    odds(OddsQuery) -> Vec<Block>;
    /// Makes a scenario of a row of a table that `holds_troops`.
    fight_troop(ById) -> Edited;

    inspect(FormulaDraft) -> Inspection;
    complete(FormulaDraft) -> Completions;
    explain(Subject) -> Explanation;

    /// With no project open, it is for an empty one.
    preview_import(Import) -> ImportPreview;
    import(Import) -> Imported;
    find_address(Search) -> Vec<AtAddress>;
    export_formats(Nothing) -> Vec<ExportFormat>;
    /// The tables, curves and constants that an export can choose from.
    export_sources(Nothing) -> Vec<ExportSource>;
    export(Export) -> Exported;
    profiles(Nothing) -> Vec<ProfileView>;
    /// Lets this project export to a folder that the user picked, and gives it as a profile stores it.
    choose_profile_folder(ByPath) -> String;
    run_profiles(RunProfiles) -> Exported;

    /// At once: a target that waits for its simulation is marked as stale.
    overview(Nothing) -> Overview;
    timelines(Nothing) -> Vec<TimelineView>;
    /// `id` is a chart's.
    simulate_card(ById) -> ChartCard;
    /// Of a target.
    assumption(ById) -> Option<Tunable>;
    take_snapshot(Named) -> Edited;
    restore(Restore) -> Edited;
    /// In each snapshot, oldest first, and now.
    target_history(ById) -> TargetHistory;
    variants(Nothing) -> Variants;
    variant_targets(Nothing) -> Vec<VariantTarget>;
    add_variant(AddVariant) -> Edited;
    /// To take an override out, `set` the variant's field `set.ID.FIELD` to null.
    set_override(SetOverride) -> Edited;
    apply_variant(ById) -> Edited;
    /// The first few REFs that hold the text's words.
    references(Search) -> Vec<String>;
    compare(Versions) -> Comparison;
    effects(EffectsQuery) -> Effects;
    /// In Markdown.
    patch_notes(Versions) -> String;
    add_comment(AddComment) -> Edited;
    read_only(ReadOnly) -> Edited;
    report(SaveReport) -> ();
}
