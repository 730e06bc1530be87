//! The variables, constants and enums at the top level of a GDScript file, of Godot 3 or 4.

use super::{Class, Member, enumeration};

/// Without comments, and with what stands in brackets on one line.
fn statements(text: &str) -> Vec<String> {
    let (mut statements, mut line, mut depth) = (Vec::new(), String::new(), 0usize);
    // Text in triple quotes may hold any other quote, and is taken for a value that is not known.
    let text = text.split("\"\"\"").step_by(2).collect::<Vec<_>>().join("?");
    let (mut quote, mut signs) = (None, text.chars().chain(['\n']));
    while let Some(sign) = signs.next() {
        let sign =
            if sign == '#' && quote.is_none() { signs.find(|it| *it == '\n').unwrap_or('\n') } else { sign };
        match (sign, quote) {
            ('\r', _) => {}
            ('\\', _) => line.extend([sign].into_iter().chain(signs.next())),
            ('\n', None) if depth == 0 => statements.push(std::mem::take(&mut line)),
            ('\n', None) => line.push(' '),
            _ => line.push(sign),
        }
        match (sign, quote) {
            ('"' | '\'', None) => quote = Some(sign),
            (_, Some(open)) if open == sign => quote = None,
            ('(' | '[' | '{', None) => depth += 1,
            (')' | ']' | '}', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    statements
}

/// The script's own class, named `stem` unless it names itself, and then its enums.
pub(super) fn classes(text: &str, stem: &str) -> Vec<Class> {
    let mut classes = vec![Class { name: stem.to_owned(), ..Class::default() }];
    // Annotations may have lines of their own.
    let (mut annotations, mut constructor) = (String::new(), None::<Vec<Member>>);
    for statement in statements(text).iter().filter(|it| !it.trim().is_empty()) {
        if statement.starts_with(char::is_whitespace) {
            let assignment = statement.trim().trim_start_matches("self.").split_once('=');
            if let (Some(parameters), Some((name, value))) = (&constructor, assignment) {
                let given =
                    parameters.iter().find(|it| it.name == value.trim()).and_then(|it| it.default.clone());
                // What `_init` assigns counts for more than the declaration, which may be a base class's.
                let default = given.or(Some(value.trim().to_owned()));
                classes[0].members.push(Member {
                    name: name.trim().to_owned(),
                    default,
                    ..Member::default()
                });
            }
            continue;
        }
        let inside = |open: char, close: char| {
            statement.split_once(open).and_then(|it| it.1.rsplit_once(close)).unwrap_or_default().0
        };
        constructor =
            statement.starts_with("func _init(").then(|| inside('(', ')').split(',').map(member).collect());
        let after = |keyword: &str| statement.split_whitespace().skip_while(|it| *it != keyword).nth(1);
        if let Some(constant) = statement.strip_prefix("const ") {
            classes[0].members.push(member(constant));
        } else if let Some(name) = statement.strip_prefix("enum ") {
            let name = name.split('{').next().unwrap_or_default().trim();
            classes.push(enumeration(name, inside('{', '}').split(','), 8));
        } else if let Some((before, variable)) =
            statement.strip_prefix("var ").map(|it| ("", it)).or(statement.split_once(" var "))
        {
            let export = std::mem::take(&mut annotations) + before;
            let mut member = Member { is_exported: export.contains("export"), ..member(variable) };
            classes.extend(hinted(&mut member, &export));
            classes[0].members.push(member);
        } else if after("class_name").or(after("extends")).is_some() && !statement.starts_with("class ") {
            let own = &mut classes[0];
            own.name = after("class_name").map_or(own.name.clone(), |it| it.trim_end_matches(',').to_owned());
            own.base =
                after("extends").map_or(own.base.clone(), |it| it.trim_matches(['"', '\'']).to_owned());
        } else if statement.starts_with("@export")
            && !["group", "subgroup", "category"]
                .iter()
                .any(|it| statement.starts_with(&format!("@export_{it}")))
        {
            annotations += statement;
        }
    }
    classes
}

/// From `hp: int = 10`, `hp := 10` or `hp`, perhaps with a setter after it.
fn member(text: &str) -> Member {
    let text = text.split(" setget ").next().unwrap_or(text).trim().trim_end_matches([':', ';']);
    let (head, default) = text.split_once('=').map_or((text, None), |(head, it)| (head, Some(it.trim())));
    let (name, type_name) = head.split_once(':').unwrap_or((head, ""));
    // In `hp: int: set = set_hp`, what follows the equals sign is no default.
    let (type_name, default) =
        type_name.split_once(':').map_or((type_name, default), |(name, _)| (name, None));
    let default =
        default.map(|it| it.split(": set").next().unwrap_or(it).split(": get").next().unwrap_or(it).trim());
    let default = default.map(|it| {
        if it.starts_with('\'') && !it.contains('"') { it.replace('\'', "\"") } else { it.to_owned() }
    });
    Member {
        name: name.trim().to_owned(),
        type_name: type_name.replace(' ', ""),
        default,
        ..Member::default()
    }
}

/// Takes the type from Godot 3's `export(int)`. `@export_enum("A", "B")` and `export(int, "A", "B")` give an enum.
fn hinted(member: &mut Member, export: &str) -> Option<Class> {
    let (annotation, hints) = export.rsplit_once(')')?.0.split_once('(')?;
    let mut hints: Vec<&str> = hints.split(',').map(str::trim).collect();
    if annotation.trim() == "export" {
        member.type_name = match (hints.remove(0), hints.first()) {
            ("Array", Some(item)) => format!("Array[{item}]"),
            (name, _) => name.to_owned(),
        };
    } else if annotation != "@export_enum" {
        return None;
    }
    let is_text = member.default.as_ref().is_some_and(|it| it.starts_with('"'));
    if !["int", ""].contains(&member.type_name.as_str()) || is_text || !hints.first()?.starts_with('"') {
        return None;
    }
    member.type_name = format!("labels of {}", member.name);
    let labels: Vec<String> = hints.iter().map(|it| it.trim_matches('"').replace(':', "=")).collect();
    Some(enumeration(&member.type_name, labels.iter().map(String::as_str), 8))
}
