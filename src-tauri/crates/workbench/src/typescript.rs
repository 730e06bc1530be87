//! Writes the commands and their types as one TypeScript module.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
pub(crate) struct Bindings {
    config: Config,
    types: BTreeMap<String, String>,
    commands: String,
}

impl Bindings {
    /// Gives the type's name.
    pub fn declare<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    /// Declares only what the type is made of, and gives the type itself spelled out.
    pub fn inline<T: TS + 'static>(&mut self) -> String {
        T::visit_dependencies(self);
        T::inline(&self.config)
    }

    pub fn command<R: TS + 'static>(&mut self, name: &str, arguments: &str, doc: &[&str]) {
        let answer = self.declare::<R>();
        if !doc.is_empty() {
            self.commands += &format!("  /**{} */\n", doc.concat());
        }
        self.commands += &format!("  {name}: {{ args: {arguments}; answer: {answer} }};\n");
    }

    pub fn finish(self) -> String {
        let types: String = self.types.into_values().collect();
        let text = format!(
            "// Generated from the workbench's command list by `scripts/bindings`. Do not edit.\n\n\
             export interface Commands {{\n{}}}\n{types}",
            self.commands
        );
        text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

impl TypeVisitor for Bindings {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a path; `Vec` and `Option` just hold them.
        if T::output_path().is_some() {
            let declaration =
                format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.types.insert(T::ident(&self.config), declaration).is_some() {
                return;
            }
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}
