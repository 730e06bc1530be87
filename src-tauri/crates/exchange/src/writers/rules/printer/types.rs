//! The names of types, and of records' classes and fields.

use prumo_formula::code::{Field, Slot, Type, Var};

use super::{Class, Printer, joined};
use crate::export::names::Names;
use crate::writers::code::pascal_case;

impl Printer<'_> {
    fn class_of(&mut self, var: Var) -> &Class {
        let var = self.module.types.root(var);
        let at = self.classes.iter().position(|it| it.var == var).unwrap_or_else(|| {
            let record = self.module.types.record(var).cloned().unwrap_or_default();
            let (name, mut names) = (
                self.names.take(&pascal_case(&record.name), "", &mut Vec::new()),
                Names::new(self.language.spelling),
            );
            // In C#, no member may have its class's name.
            names.take(&name, "", &mut Vec::new());
            let can_quote = self.templates.get("quoted name").is_some();
            let spell = |field: &str| match can_quote && !self.language.spelling.takes(field) {
                true => self.templates.fill(&["quoted name"], &[&(self.language.string)(field)]),
                false => names.take(field, &name, &mut self.warnings),
            };
            let fields = record.fields.iter().map(|it| it.0.name()).map(spell).collect();
            self.classes.push(Class { var, name, fields });
            self.classes.len() - 1
        });
        &self.classes[at]
    }

    pub(super) fn field_name(&mut self, record: Var, field: &Field) -> String {
        let at =
            self.module.types.record(record).and_then(|it| it.fields.iter().position(|it| it.0 == *field));
        at.and_then(|at| self.class_of(record).fields.get(at).cloned()).unwrap_or_default()
    }

    pub(super) fn type_name(&mut self, slot: impl Into<Slot>) -> String {
        let (slot, types): (Slot, _) = (slot.into(), &self.module.types);
        let name = match types.of(slot.var) {
            Type::Unknown | Type::Number => self.fill("number", &[]),
            Type::Truth => self.fill("truth", &[]),
            Type::Text => self.fill("text", &[]),
            Type::Generator => self.fill("generator", &[]),
            Type::Generic(name) => self.fill("any record", &[name]),
            Type::List { item, .. } => self.typed("list type", &[(*item).into()]),
            Type::Index { key, row } => self.typed("index type", &[(*key).into(), (*row).into()]),
            Type::Record(_) => {
                let name = self.class_of(slot.var).name.clone();
                self.templates.fill(
                    &["record type", "any record"],
                    &[&if self.is_outside { self.fill("outside", &[&name, &self.class]) } else { name }],
                )
            }
            Type::Function(signature) => {
                let mut parameters: Vec<String> =
                    signature.parameters.iter().map(|it| self.type_name(*it)).collect();
                parameters.extend(signature.draws.then(|| self.fill("generator", &[])));
                let result = self.type_name(signature.result);
                let parameter =
                    |(at, it): (usize, String)| self.fill("parameter type", &[&it, &at.to_string()]);
                self.fill(
                    "function type",
                    &[&joined(parameters.into_iter().enumerate().map(parameter), ", "), &result],
                )
            }
        };
        match types.of(slot.var) {
            _ if !slot.is_optional => name,
            Type::Unknown | Type::Number | Type::Truth => {
                self.templates.fill(&["optional value", "optional"], &[&name])
            }
            _ => self.fill("optional", &[&name]),
        }
    }

    pub(super) fn typed(&mut self, template: &str, slots: &[Slot]) -> String {
        let names: Vec<String> = slots.iter().map(|it| self.type_name(*it)).collect();
        self.fill(template, &names.iter().map(String::as_str).collect::<Vec<_>>())
    }
}
