//! A project as the source of rules that become code.

use prumo_formula::code::{Levels, Source};
use prumo_formula::{Handle, Member, Spot};

use crate::Project;
use crate::catalog::Node;
use crate::curve::FUNCTIONS;

impl Source for Project {
    fn heading(&self, of: Handle) -> (&[String], &str) {
        match self.catalog.node(of) {
            Node::Column { column, .. } => {
                let note = self.find_column(*column).map_or("", |it| &it.1.note);
                (self.parameters_of(Spot { series: of, index: 0 }), note)
            }
            node => match self.thing(node.thing()) {
                Some(crate::Thing::Rule(rule)) => (&rule.parameters, &rule.note),
                _ => (&[], ""),
            },
        }
    }

    fn levels(&self, function: Handle) -> Option<Levels> {
        let Node::Function(id, at) = self.catalog.node(function) else { return None };
        let (reader, function) = (self.curve(*id)?, &FUNCTIONS[*at]);
        let (curve, is_inverse) = (reader.curve, function.parameter != "level");
        let value = |level: u32| {
            if is_inverse { reader.total(level) } else { (function.call)(&reader, level.into()) }
        };
        let levels = curve.start_level..=curve.end_level + u32::from(!is_inverse);
        Some(Levels {
            name: if function.name == Member::CALLED {
                curve.name.clone()
            } else {
                format!("{}.{}", curve.name, function.name)
            },
            first: curve.start_level.into(),
            values: levels.map_while(|it| value(it).ok()).collect(),
            is_inverse,
        })
    }

    fn table_handles(&self) -> Vec<Handle> {
        self.content.tables().filter_map(|it| self.catalog.handle(&Node::Thing(it.id))).collect()
    }

    fn column_name(&self, column: Handle) -> &str {
        let Node::Column { column, .. } = self.catalog.node(column) else { return "" };
        self.content.name_of(*column).unwrap_or_default()
    }
}
