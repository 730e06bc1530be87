//! The pages of searches and of matchups.

use prumo_engines::combat::views::searches::{ally_table, build_formulas, pairing_formulas};
use prumo_model::{Draft, Id, PickKind, Project, Table, Thing, Typing};
use prumo_present::forms::search::{self as forms, SearchLine};
use prumo_present::report::{Options, Report, TextStyle};
use prumo_present::searches::{BestBuilds, Tiers};
use prumo_present::show::require;

use crate::api::{ById, Failure};
use crate::{Answer, Workbench};

impl Workbench {
    pub(crate) fn search_form(&self, ById { id }: ById) -> Answer<Vec<SearchLine>> {
        let project = &self.state()?.project.simulated_by(None);
        Ok(match require(&id, |id| project.thing(id))? {
            Thing::Search(it) => forms::search_form(
                project,
                it,
                self.typing(),
                build_formulas(project, it),
                ally_table(project),
            ),
            Thing::Matchups(it) => {
                forms::matchups_form(project, it, self.typing(), pairing_formulas(project))
            }
            _ => return Err(Failure::outdated()),
        })
    }

    pub(crate) fn search_report(&self, id: String, options: Options) -> Answer<Report> {
        let invitation = |text| Ok(Report { blocks: vec![TextStyle::Info.of(text)], ..Report::default() });
        let report = self.simulating(|project, _, _| match require(&id, |id| project.thing(id))? {
            Thing::Search(it) if it.formula.is_none() => {
                invitation("A search finds the best build that the rules allow. Choose what the builds are ranked by.")
            }
            Thing::Matchups(it) if it.formula.is_none() => {
                invitation("Matchups play each row against each other, and find the dominant pick. Choose what decides between two rows.")
            }
            Thing::Search(it) => Ok(BestBuilds::of(self.words(), project, it)?.report()),
            Thing::Matchups(it) => Ok(Tiers::of(self.words(), project, it)?.report(&options)),
            _ => Err(Failure::outdated()),
        });
        // Its own settings are on the page already.
        report.map_err(|failure| Failure { place: failure.place.clone().filter(|it| it.id != id), ..failure })
    }
}

/// Gives a new search or new matchups a table to begin with. What decides is left for the designer to choose.
pub(crate) fn prefill(draft: &mut Draft<'_>, id: Id) -> Answer<()> {
    let project = &draft.base().simulated_by(None);
    let units = ally_table(project).and_then(|id| project.table(id));
    let largest = project.tables().filter(|it| it.parent_column.is_none()).max_by_key(|it| it.row_count());
    match (draft.content().search(id), largest) {
        (_, None) => {}
        (None, Some(largest)) => {
            draft.set(id, "table", units.filter(|it| it.row_count() > 1).unwrap_or(largest).id.to_string())?
        }
        (Some(search), Some(largest)) => {
            for change in forms::new_pick(search, largest, PickKind::Several).unwrap_or_default() {
                crate::editing::assign(
                    draft,
                    &prumo_model::Slot::new(id, change.field),
                    &change.input,
                    Typing::Script,
                )?;
            }
        }
    }
    Ok(())
}

/// The table for whose rows a filter or a slot of a search or of matchups is worked out.
pub(crate) fn table_of_home(project: &Project, home: Id) -> Option<&Table> {
    let of_picks = project.searches().flat_map(|search| {
        let fields = |(place, pick): (usize, &prumo_model::Pick)| {
            ["filter", "slot"].map(|it| (search.id, prumo_model::Search::pick_field(place, it), pick.table))
        };
        search.picks().flat_map(fields)
    });
    let mut all = of_picks.chain(project.all_matchups().map(|it| (it.id, "filter".to_owned(), it.table)));
    project.table(all.find(|(id, field, _)| project.formula_home(*id, field) == home)?.2?)
}

pub(crate) fn summary(project: &Project, thing: &Thing) -> String {
    let tables: Vec<&str> =
        thing.searched_tables().into_iter().filter_map(|id| project.name_of(id)).collect();
    let kind = if let Thing::Search(_) = thing { "Best builds" } else { "Round robin" };
    if tables.is_empty() { kind.to_owned() } else { format!("{kind} of {}", prumo_words::listed(&tables, 4)) }
}
