//! All the builds that a search's picks allow, before any condition.
//!
//! A build is a number for each of its places: an index into the rows of that place's pick. The numbers of a
//! group are kept in order, so that each build is written in one way only.

use std::ops::Range;

use prumo_formula::{Error, PickInput, Row, Stream, Value, Workspace, World};
use prumo_model::{Id, Pick, PickKind, Project, Search, Slot};
use prumo_sim::Outcome;

use super::build::as_argument;
use super::{Build, NoBuild};

const MOST_PLACES: usize = 500;
/// Places in one portion of `Space::all`.
const PORTION: usize = 1 << 20;

pub(super) struct Space {
    pub picks: Vec<PickInput>,
    pub width: usize,
    groups: Vec<Group>,
}

/// Places that are filled from the same rows, in any order.
struct Group {
    places: Range<usize>,
    rows: Range<u32>,
    /// How many of the places one row can take.
    each: usize,
    /// How many can stay empty. Those hold `rows.end`.
    spare: usize,
}

/// The rows of a table that pass the filter in a field of a search or of matchups.
pub(crate) fn rows_passing(
    project: &Project,
    owner: Id,
    [table_field, filter_field]: [&str; 2],
    table: Option<Id>,
) -> Outcome<Vec<Row>> {
    if let Some(fault) = project.thing(owner).and_then(|it| project.search_fault(it)) {
        return Err(Error::new(fault));
    }
    let no_table =
        || Slot::new(owner, table_field).blame(Error::new("Choose the table whose rows take part."));
    let table = table.and_then(|id| project.table(id)).ok_or_else(no_table)?;
    let rows: Vec<Row> = table.rows().filter_map(|row| project.formula_row(table, row)).collect();
    let Some(passes) = in_rows(project, owner, filter_field, &rows)? else { return Ok(rows) };
    let kept = |(row, passes): (Row, Value)| match passes {
        Value::Boolean(passes) => passes.then_some(Ok(row)),
        other => {
            let cause = format!(
                "The filter gives {} for {}, not true or false.",
                other.words(project),
                project.key_of(row)
            );
            Some(Err(Slot::new(owner, filter_field).blame(Error::new(cause))))
        }
    };
    rows.into_iter().zip(passes).filter_map(kept).collect()
}

/// A field's formula in each row. `None` if it has none.
fn in_rows(project: &Project, owner: Id, field: &str, rows: &[Row]) -> Outcome<Option<Vec<Value>>> {
    let Some(program) = project.search_formula(owner, field).transpose()? else { return Ok(None) };
    let (plain, mut workspace) = (project.simulated_by(None), Workspace::default());
    let run = |row: &Row| {
        let place = || format!("{}, for {}", project.reference(owner, field), project.key_of(*row));
        let value = program.run(&plain, Some(*row), &[], &mut workspace);
        value.map_err(|error| Slot::new(owner, field).blame(error).within(place()))
    };
    rows.iter().map(run).collect::<Outcome<_>>().map(Some)
}

/// The rows of each slot, in the order in which the slots first appear. A row with a blank slot is in none.
fn by_slot(project: &Project, search: &Search, place: usize, rows: Vec<Row>) -> Outcome<Vec<Vec<Row>>> {
    let field = Search::pick_field(place, "slot");
    let missing = |cause| Slot::new(search.id, &field).blame(Error::new(cause));
    let slots = in_rows(project, search.id, &field, &rows)?
        .ok_or_else(|| missing("Choose the column that holds each row's slot."))?;
    let (mut places, mut groups) = (std::collections::HashMap::new(), Vec::<Vec<Row>>::new());
    for (row, slot) in rows.into_iter().zip(slots).filter(|it| !matches!(it.1, Value::Blank(_))) {
        let at = *places
            .entry(prumo_formula::name::fold(&slot.words(project)).into_owned())
            .or_insert(groups.len());
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(row);
    }
    if groups.is_empty() { Err(missing("The slot is blank in every row.")) } else { Ok(groups) }
}

impl Space {
    pub fn of(project: &Project, search: &Search) -> Outcome<Result<Self, NoBuild>> {
        let mut space = Self { picks: Vec::new(), width: 0, groups: Vec::new() };
        for (place, pick) in search.picks() {
            let [table, filter, count] = ["table", "filter", "count"].map(|it| Search::pick_field(place, it));
            let rows = rows_passing(project, search.id, [&table, &filter], pick.table)?;
            let (size, each, spare) = sizes(pick, rows.len());
            if rows.is_empty() || rows.len().saturating_mul(each) < size {
                return Ok(Err(NoBuild::TooFewRows {
                    pick: pick.name.clone(),
                    table: pick.table.and_then(|id| project.name_of(id)).unwrap_or_default().to_owned(),
                    rows: rows.len(),
                    is_filtered: project.search_formula(search.id, &filter).is_some(),
                    room: rows.len().saturating_mul(each),
                    wanted: size,
                }));
            }
            let groups = if pick.kind == PickKind::PerSlot {
                by_slot(project, search, place, rows)?
            } else {
                vec![rows]
            };
            if size == 0 || space.width + size * groups.len() > MOST_PLACES {
                let cause = format!(
                    "A pick takes at least 1, and a build at most {MOST_PLACES} rows or points in all."
                );
                return Err(Slot::new(search.id, count).blame(Error::new(cause)));
            }
            let (start, mut first) = (space.width, 0);
            for group in &groups {
                let (places, rows) = (space.width..space.width + size, first..first + group.len() as u32);
                (space.width, first) = (places.end, rows.end);
                space.groups.push(Group { places, rows, each, spare });
            }
            space.picks.push(PickInput {
                rows: groups.concat(),
                places: start..space.width,
                is_list: pick.kind != PickKind::One,
            });
        }
        if space.picks.is_empty() {
            Err(Error::new("Add a pick: what a build chooses, and from which table."))
        } else {
            Ok(Ok(space))
        }
    }

    pub fn count(&self) -> f64 {
        self.groups.iter().map(Group::count).product::<f64>().min(f64::MAX)
    }

    /// About how many builds differ from one in a single place.
    pub fn move_count(&self) -> usize {
        self.groups.iter().map(|it| it.places.len().min(it.rows.len()) * it.rows.len()).sum()
    }

    /// Every build, in portions.
    pub fn all(&self) -> impl Iterator<Item = Vec<u32>> {
        let mut build = vec![0; self.width];
        self.groups.iter().for_each(|group| group.fill(&mut build[group.places.clone()], group.rows.start));
        let mut has_more = true;
        std::iter::from_fn(move || {
            let mut builds = Vec::new();
            while has_more && builds.len() < PORTION {
                builds.extend_from_slice(&build);
                has_more =
                    self.groups.iter().rev().any(|it| it.advance(&mut build[it.places.start..it.places.end]));
            }
            (!builds.is_empty()).then_some(builds)
        })
    }

    fn rows_in<'a>(pick: &'a PickInput, build: &'a [u32]) -> impl Iterator<Item = Row> + 'a {
        build[pick.places.clone()].iter().filter_map(|at| pick.rows.get(*at as usize).copied())
    }

    pub fn arguments(&self, build: &[u32]) -> Outcome<Vec<Value>> {
        self.picks
            .iter()
            .map(|it| as_argument(Self::rows_in(it, build).map(Value::Row).collect(), it.is_list))
            .collect()
    }

    pub fn named(&self, project: &Project, build: &[u32]) -> Build {
        let keys = |pick| Self::rows_in(pick, build).map(|row| project.key_of(row).to_owned()).collect();
        Build { picks: self.picks.iter().map(keys).collect() }
    }

    pub fn keys(&self, project: &Project) -> Vec<Vec<String>> {
        self.picks
            .iter()
            .map(|pick| pick.rows.iter().map(|row| project.key_of(*row).to_owned()).collect())
            .collect()
    }

    pub fn random(&self, dice: &mut Stream) -> Vec<u32> {
        let mut build = Vec::with_capacity(self.width);
        for group in &self.groups {
            let start = build.len();
            // Small builds would be rare among random ones, and a budget may allow no others.
            build.resize(start + below(dice, group.spare + 1), group.rows.end);
            while build.len() < group.places.end {
                let row = group.rows.start + below(dice, group.rows.len()) as u32;
                // Points come in heaps, or every build would spread them about evenly.
                let heap =
                    1 + below(dice, group.room(&build[start..], row).min(group.places.end - build.len()));
                if group.room(&build[start..], row) > 0 {
                    build.resize(build.len() + heap, row);
                }
            }
            build[start..].sort_unstable();
        }
        build
    }

    /// Each change of one place that gives another build: the place, and its new row.
    pub fn moves(&self, build: &[u32]) -> Vec<(usize, u32)> {
        let mut moves = Vec::new();
        for group in &self.groups {
            let own = &build[group.places.clone()];
            let places =
                group.places.clone().filter(|at| *at == group.places.start || build[at - 1] != build[*at]);
            for row in (group.rows.start..=group.rows.end).filter(|row| group.room(own, *row) > 0) {
                moves.extend(places.clone().filter(|at| build[*at] != row).map(|at| (at, row)));
            }
        }
        moves
    }

    pub fn moved(&self, build: &[u32], (place, row): (usize, u32)) -> Vec<u32> {
        let mut build = build.to_vec();
        build[place] = row;
        build[self.group_at(place).places.clone()].sort_unstable();
        build
    }

    /// Gives a random place to another row, if that has room. Some of the points beside it may go with it.
    pub fn mutate(&self, build: &mut [u32], dice: &mut Stream) {
        let place = below(dice, self.width);
        let (group, old) = (self.group_at(place), build[place]);
        let own = &mut build[group.places.clone()];
        let new = group.rows.start + below(dice, group.rows.len() + group.spare.min(1)) as u32;
        let most = group.room(own, new).min(own.iter().filter(|it| **it == old).count());
        let count = most.min(1 + (dice.advance().powi(3) * most as f64) as usize);
        own.iter_mut().filter(|it| **it == old).take(count).for_each(|it| *it = new);
        own.sort_unstable();
    }

    /// A build of rows that either parent has. What both have is kept.
    pub fn cross(&self, parents: [&[u32]; 2], dice: &mut Stream) -> Vec<u32> {
        let mut child = Vec::with_capacity(self.width);
        for group in &self.groups {
            let [own, other] = parents.map(|it| &it[group.places.clone()]);
            let (mut others, mut either) = (other.to_vec(), Vec::new());
            for row in own {
                match others.iter().position(|it| it == row) {
                    Some(at) => child.push(others.swap_remove(at)),
                    None => either.push(*row),
                }
            }
            either.append(&mut others);
            while child.len() < group.places.end {
                child.push(either.swap_remove(below(dice, either.len())));
            }
            child[group.places.clone()].sort_unstable();
        }
        child
    }

    fn group_at(&self, place: usize) -> &Group {
        &self.groups[self.groups.partition_point(|it| it.places.end <= place)]
    }
}

/// A whole number from 0 to under `count`; 0 if that is 0.
pub(super) fn below(dice: &mut Stream, count: usize) -> usize {
    ((dice.advance() * count as f64) as usize).min(count.saturating_sub(1))
}

/// For each of a pick's groups: its places, the most for one row, and the most that stay empty.
fn sizes(pick: &Pick, rows: usize) -> (usize, usize, usize) {
    let count = pick.count as usize;
    match pick.kind {
        PickKind::One | PickKind::PerSlot => (1, 1, 0),
        PickKind::Several => (count, 1, 0),
        PickKind::UpTo => (count.min(rows), 1, count.min(rows).saturating_sub(1)),
        PickKind::Points => (count, pick.most.map_or(count, |most| count.min(most as usize)), 0),
    }
}

impl Group {
    fn most_of(&self, row: u32) -> usize {
        if row == self.rows.end { self.spare } else { self.each }
    }

    /// How many more places a row can take.
    fn room(&self, own: &[u32], row: u32) -> usize {
        self.most_of(row) - own.iter().filter(|it| **it == row).count()
    }

    fn count(&self) -> f64 {
        // The ways to fill so many places from the rows so far.
        let mut ways = vec![0.0; self.places.len() + 1];
        ways[0] = 1.0;
        for row in self.rows.start..=self.rows.end {
            for filled in (1..ways.len()).rev() {
                ways[filled] += ways[filled.saturating_sub(self.most_of(row))..filled].iter().sum::<f64>();
            }
            if ways[self.places.len()].is_infinite() {
                break;
            }
        }
        ways[self.places.len()]
    }

    /// With the earliest rows, from this one on.
    fn fill(&self, places: &mut [u32], mut row: u32) {
        let mut taken = 0;
        for place in places {
            if taken == self.each && row < self.rows.end {
                (row, taken) = (row + 1, 0);
            }
            (*place, taken) = (row, taken + 1);
        }
    }

    /// To the next way of filling it. After the last it starts again, and gives false.
    fn advance(&self, own: &mut [u32]) -> bool {
        let mut at = own.len();
        while at > 0 {
            at -= 1;
            let next = own[at] + 1;
            if next <= self.rows.end
                && (self.rows.end - next) as usize * self.each + self.spare >= own.len() - at
            {
                self.fill(&mut own[at..], next);
                return true;
            }
        }
        self.fill(own, self.rows.start);
        false
    }
}
