//! Gear, points and skills that a formula gives the allies in place of their own: `duel.wearing(build)`.

use prumo_formula::{Error, Field, Names, Program, Row, Spot, Stage, Value, World};
use prumo_model::engine::MAPPING_INPUTS;
use prumo_model::{ColumnType, Entry, Project, Scenario, Table};
use prumo_sim::{Growth, MappedRow, Outcome, Setup};

use super::declaration::SKILLS;

/// The changes of a scenario variant that hold them.
pub(super) const GIVEN_GEAR: &str = "given_gear";
pub(super) const GIVEN_POINTS: &str = "given_points";
pub(super) const GIVEN_SKILLS: &str = "given_skills";

/// Rows as a unit's mapping reads them. Where units list theirs in a child table, the mapping reads `piece.item.hp`, so
/// an item that is given directly stands in for a new row of that table.
pub(super) struct Pieces<'a> {
    project: &'a Project,
    unit: Row,
    /// Each with that child table.
    records: Vec<(Row, &'a Table)>,
    has_drawn: bool,
}

impl<'a> Pieces<'a> {
    pub fn of(project: &'a Project, unit: Row) -> Self {
        Self { project, unit, records: Vec::new(), has_drawn: false }
    }

    pub fn value(&mut self, row: Row) -> Value {
        let project = self.project;
        let [owner, items] = [self.unit, row].map(|it| project.table_at(it.table).map(|it| it.id));
        let lists_it = |table: &&Table| {
            let mut links = table.columns().filter(|it| Some(it.id) != table.parent_column);
            project.parent_table(table).map(|it| it.id) == owner
                && links.any(|it| it.column_type == ColumnType::Reference && it.references == items)
        };
        let Some(table) = project.tables().find(lists_it) else { return Value::Row(row) };
        self.records.push((row, table));
        Value::Record(self.records.len() as u32 - 1, project.key_of(row).into())
    }

    /// Runs a rule whose arguments may be such values.
    pub fn run(&mut self, rule: &Program, arguments: &[Value]) -> Outcome<Value> {
        if self.records.is_empty() {
            return rule.run(self.project, None, arguments, &mut prumo_formula::Workspace::default());
        }
        let mut steps = rule.steps(self.project, None, arguments, Some(self))?;
        Ok(steps.result.or_else(|| Some(steps.named.pop()?.1)).unwrap_or(Value::Blank(Spot::NOWHERE)))
    }
}

impl Stage for Pieces<'_> {
    fn field(&mut self, record: u32, name: &str) -> Outcome<Field> {
        let (project, (item, table)) = (self.project, self.records[record as usize]);
        let items = project.table_at(item.table).map(|it| it.id);
        let value = match (table.column_named(name), project.column(item.table, name)) {
            (Some(column), _) if column.references == items => Value::Row(item),
            (Some(column), _) if column.references.is_some() && Some(column.id) == table.parent_column => {
                Value::Row(self.unit)
            }
            // A row is listed once for each of its points.
            (Some(_), _) if prumo_formula::name::same(name, MAPPING_INPUTS[2]) => Value::Number(1.0),
            (_, Some((series, _))) => project.read(Spot { series, index: item.slot })?,
            (Some(column), None) => match &column.default {
                Entry::Number(number) => Value::Number(*number),
                Entry::Boolean(truth) => Value::Boolean(*truth),
                Entry::Text(text) => Value::Text(text.clone()),
                _ => {
                    let cause = format!(
                        "{}.{name} has no default, so a piece that a formula gives has none.",
                        table.name
                    );
                    return Err(Error::new(cause));
                }
            },
            (None, None) => {
                return Err(Error::new(format!(
                    "Neither {} nor {} has a column {name}.",
                    table.name,
                    project.name_of(item.table)
                )));
            }
        };
        Ok(Field::Fixed(value))
    }

    fn live(&self, _: u32) -> f64 {
        f64::NAN
    }

    fn stream(&mut self, _: Option<&str>) -> u32 {
        0
    }

    fn random(&mut self, _: u32) -> f64 {
        self.has_drawn = true;
        0.0
    }

    fn token(&mut self, output: &str, _: &Value) -> Outcome<f64> {
        Err(Error::new(format!("{output} cannot be given here.")))
    }
}

/// Maps the allies again with what the scenario's variant gives them. `level` is the side's, if it has one.
pub(super) fn equip(setup: &Setup<'_>, allies: &mut [MappedRow], level: Option<f64>) -> Outcome<()> {
    let project = setup.project;
    let given = |change| setup.change(change).map(|it| setup.rows_in(it, None)).transpose();
    let list = |rows: &[Row]| Value::list(rows.iter().copied().map(Value::Row).collect());
    let (gear, points) = (given(GIVEN_GEAR)?, given(GIVEN_POINTS)?);
    for (input, rows) in [(1, &gear), (2, &points)] {
        let reads = |unit: &MappedRow| {
            let field = project.table_at(unit.row.table).map(|it| Scenario::mapping_field(it.id));
            field.and_then(|it| setup.rule(&it).ok()?).is_some_and(|it| it.reads_parameter(input))
        };
        let has_triggers = input == 1 && setup.table("triggers")?.is_some();
        if rows.is_some() && !has_triggers && !allies.iter().any(reads) {
            let input = MAPPING_INPUTS[input];
            return Err(setup.fault(format!(
                "No ally's stats read its {input}, so every choice would fight alike. Add to a stat under Rules, as in sum(piece.attack for piece in {input})."
            )));
        }
    }
    for unit in allies.iter_mut().filter(|_| gear.is_some() || points.is_some()) {
        let mut pieces = Pieces::of(project, unit.row);
        let mut as_pieces = |rows: &Option<Vec<Row>>| {
            rows.as_ref()
                .map(|rows| Value::list(rows.iter().map(|it| pieces.value(*it)).collect()))
                .transpose()
        };
        // A row of a line-up may have given it its level, which is then its first step.
        let own_level =
            unit.steps.first().filter(|it| it.0 == MAPPING_INPUTS[0]).and_then(|it| it.1.number());
        let growth =
            Growth { level: level.or(own_level), gear: as_pieces(&gear)?, points: as_pieces(&points)? };
        let has_records = !pieces.records.is_empty();
        *unit = setup.map_row(unit.row, &growth, has_records.then_some(&mut pieces as _))?;
        if pieces.has_drawn {
            return Err(setup.fault("A unit's mapping cannot go by chance."));
        }
        unit.steps.extend(gear.as_deref().map(list).transpose()?.map(|it| (MAPPING_INPUTS[1].into(), it)));
    }
    if let Some(skills) = given(GIVEN_SKILLS)?.as_deref().map(list).transpose()? {
        allies.iter_mut().for_each(|unit| unit.steps.push((SKILLS.names[0].into(), skills.clone())));
    }
    Ok(())
}
