//! The views of the grids on screen. Their rows stay put until they are applied again, and their last few layouts
//! are kept, so that an edit reaches the rows that the user saw.

use std::sync::Arc;

use parking_lot::Mutex;
use prumo_model::{Id, Project, Table, Typing};
use prumo_present::show::require;

use super::layout::Layout;
use super::order::Order;
use crate::Answer;
use crate::api::{Failure, Held, Only, View, ViewNames};
use crate::session::ProjectState;

const VIEWS_KEPT_PER_GRID: usize = 2;
const VIEWS_KEPT: usize = 12;
const LAYOUTS_KEPT: usize = 8;

/// The last used comes first.
#[derive(Default)]
pub(crate) struct Views(Mutex<Vec<Applied>>);

struct Applied {
    held: Held,
    parent: Option<String>,
    order: Order,
    /// By revision, the last used first.
    layouts: Vec<(u32, Arc<Layout>)>,
}

impl Applied {
    fn is_of(&self, view: &View) -> bool {
        view.held.as_ref() == Some(&self.held) && view.parent == self.parent
    }
}

impl Views {
    fn recall(&self, view: &View, revision: u32) -> Option<Arc<Layout>> {
        let mut views = self.0.lock();
        let layouts = &mut views.iter_mut().find(|it| it.is_of(view))?.layouts;
        let at = layouts.iter().position(|(known, _)| *known == revision)?;
        layouts[..=at].rotate_right(1);
        Some(Arc::clone(&layouts[0].1))
    }

    /// The lines as they were at a revision, or without one as they are.
    pub fn seen(&self, state: &ProjectState, view: &View, revision: Option<u32>) -> Answer<Arc<Layout>> {
        match revision.filter(|revision| *revision != state.revision) {
            None => Ok(self.layout(state, view)?.1),
            Some(revision) => self.recall(view, revision).ok_or_else(|| {
                Failure::invalid("The table has changed since this was selected. Select it again.")
            }),
        }
    }

    pub fn layout<'a>(&self, state: &'a ProjectState, view: &View) -> Answer<(&'a Table, Arc<Layout>)> {
        let project = &*state.project;
        let table = require(&view.table, |id| project.table(id))?;
        if let Some(layout) = self.recall(view, state.revision) {
            return Ok((table, layout));
        }
        let view = &renamed(project, table, view);
        let order = Order::of(project, table, view, Typing::Person(state.words.0));
        let fresh = Layout::of(project, table, view, &order);
        let Some(held) = &view.held else { return Ok((table, fresh.into())) };

        let mut views = self.0.lock();
        let known = views.iter().position(|it| it.is_of(view)).map(|at| views.remove(at));
        let (kept, layouts) = known.map(|it| (it.order, it.layouts)).unzip();
        // An order that rests on a deleted column or a broken filter has nothing left to stand for.
        let (order, layout) =
            match kept.filter(|it| it.columns == order.columns && it.filter_error == order.filter_error) {
                Some(kept) => {
                    let mut layout = Layout::of(project, table, view, &kept);
                    layout.is_outdated = !layout.has_lines_of(&fresh);
                    (kept, Arc::new(layout))
                }
                None => (order, Arc::new(fresh)),
            };
        let mut layouts = layouts.unwrap_or_default();
        layouts.insert(0, (state.revision, Arc::clone(&layout)));
        layouts.truncate(LAYOUTS_KEPT);
        views.insert(0, Applied { held: held.clone(), parent: view.parent.clone(), order, layouts });
        let mut of_grid = 0;
        views.retain(|it| {
            of_grid += usize::from(it.held.grid == held.grid);
            it.held.grid != held.grid || of_grid <= VIEWS_KEPT_PER_GRID
        });
        views.truncate(VIEWS_KEPT);
        Ok((table, layout))
    }

    /// Shows new rows above a row of a sorted view, or below it. Others come last.
    pub fn insert(&self, view: &View, rows: &[Id], beside: Id, is_below: bool) {
        if let Some(applied) = self.0.lock().iter_mut().find(|it| it.is_of(view)) {
            applied.order.insert(rows, beside, is_below);
        }
    }
}

/// The view with today's names for what it meant.
fn renamed(project: &Project, table: &Table, view: &View) -> View {
    let ViewNames { filter, only, collapsed, named } = names(project, table, view);
    View { filter, only, collapsed, named, ..view.clone() }
}

pub(super) fn names(project: &Project, table: &Table, view: &View) -> ViewNames {
    let meant = &view.named;
    let filter = project.renamed_filter(table.id, &view.filter, meant);
    let mut named = project.named_by_filter(table.id, &filter);
    let mut follow = |column: Option<&String>, values: &[String]| -> Vec<String> {
        let Some(column) = column.and_then(|id| table.column(id.parse().ok()?)) else {
            return values.to_vec();
        };
        let value = |old: &String| {
            // Of the things that had this name, the one that the column can hold.
            let now = meant.iter().filter(|it| it.name == *old).find_map(|it| {
                let now = project.named_by_value(column, project.current_name(it)?)?;
                (now.id == it.id && now.label == it.label).then_some(now)
            });
            let now = now.or_else(|| project.named_by_value(column, old));
            named.extend(now.clone());
            now.map_or_else(|| old.clone(), |it| it.name)
        };
        values.iter().map(value).collect()
    };
    let only = |it: &Only| Only { column: it.column.clone(), values: follow(Some(&it.column), &it.values) };
    let only = view.only.iter().map(only).collect();
    let collapsed = follow(view.group_by.as_ref(), &view.collapsed);
    ViewNames { filter, only, collapsed, named }
}
