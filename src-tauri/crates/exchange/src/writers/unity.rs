//! JSON that Unity's `JsonUtility` reads, and the C# classes to read it into.

use prumo_model::Kind;

use super::classes::{Classes, Declaration, Language, Type};
use super::code::{self, NOTICE, is_letter, is_name_part, pascal_case};
use super::json::to_bytes;
use super::rules;
use super::tree::{Layout, Tree};
use crate::export::names::Spelling;
use crate::export::{ExportError, Format, Task};
use crate::grid::{Audience, Grid};

pub(crate) const FORMAT: Format = Format {
    name: "unity",
    label: "Unity",
    summary: "JSON for JsonUtility, and its C# classes.",
    ending: "json",
    is_file_each: true,
    kinds: rules::KINDS,
    holds: rules::HOLDS,
    options: &[rules::OPTION, code::RELOADING],
    language: Some(&rules::c_sharp::LANGUAGE),
    write,
    ..Format::USUAL
};

pub(super) static C_SHARP: Language = Language {
    spelling: Spelling {
        target: "Unity",
        allows: is_name_part,
        allows_first: is_letter,
        reserved: "abstract as base bool break byte case catch char checked class const continue decimal default \
            delegate do double else enum event explicit extern false finally fixed float for foreach goto if \
            implicit in int interface internal is lock long namespace new null object operator out override params \
            private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct \
            switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while \
            __arglist __makeref __reftype __refvalue Equals Finalize GetHashCode GetType MemberwiseClone \
            ReferenceEquals ToString",
        ignores_case: false,
        longest: 200,
    },
    field_case: str::to_owned,
    label_case: pascal_case,
    enum_suffix: "",
};

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let mut warnings = Vec::new();
    let mut classes = Classes::new(&C_SHARP, &mut warnings);
    classes.is_wide = task.has("reloading");
    classes.name_all(task.project);
    for mut grid in task.grids(Audience::Program)?.into_iter().map(Grid::with_keys) {
        let prefix = pascal_case(&grid.name);
        let row = classes.declare(&mut grid, &prefix);
        let root = if grid.kind == Kind::Constant {
            Tree::Row(&grid, 0)
        } else {
            let name = classes.type_name(&format!("{prefix}Table"));
            let fields = vec![("items".to_owned(), Type::List(Type::Class(row).into()))];
            classes.declarations.push(Declaration::Class { name, fields });
            Tree::Named(vec![("items", Tree::Grid(&grid, Layout::Rows))])
        };
        let body: Vec<String> = classes.declarations.drain(..).map(declaration).collect();
        let stem = task.stem_for(&grid.name);
        task.add_file(format!("{stem}.json"), to_bytes(&root)?);
        task.add_file(
            format!("{stem}.cs"),
            format!("// {NOTICE}\n\nnamespace Balance\n{{\n{}}}\n", body.join("\n")),
        );
        task.advance(grid.row_count())?;
    }
    if task.has("reloading") {
        let stem = task.free_stem("LiveFile");
        task.add_file(format!("{stem}.cs"), format!("// {NOTICE}\n\n{}", include_str!("LiveFile.cs")));
    }
    task.warnings.extend(warnings);
    Ok(())
}

fn declaration(declaration: Declaration) -> String {
    let (head, lines): (_, Vec<_>) = match declaration {
        Declaration::Enum { name, members } => {
            let is_long = members.iter().any(|(_, number)| i32::try_from(*number).is_err());
            let lines = members.iter().map(|(name, number)| format!("{name} = {number},"));
            (format!("public enum {name}{}", if is_long { " : uint" } else { "" }), lines.collect())
        }
        Declaration::Class { name, fields } => {
            let lines = fields.iter().map(|(name, kind)| format!("public {} {name};", type_name(kind)));
            (format!("[global::System.Serializable]\n    public class {name}"), lines.collect())
        }
    };
    let body: String = lines.iter().map(|line| format!("        {line}\n")).collect();
    format!("    {head}\n    {{\n{body}    }}\n")
}

fn type_name(kind: &Type) -> String {
    match kind {
        Type::Int => "int".into(),
        Type::Long => "long".into(),
        Type::Float => "float".into(),
        Type::Double => "double".into(),
        Type::Boolean => "bool".into(),
        Type::Text => "string".into(),
        Type::Enum(name) | Type::Class(name) => name.clone(),
        Type::List(item) => format!("{}[]", type_name(item)),
    }
}
