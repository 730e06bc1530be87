//! Types, found by unification. A formula declares none, so each follows from how its value is used.

use arcstr::ArcStr;

use crate::{Handle, name};

/// A type that may not be known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(usize);

pub(super) const NUMBER: Var = Var(0);
pub(super) const TRUTH: Var = Var(1);
pub(super) const TEXT: Var = Var(2);
pub(super) const GENERATOR: Var = Var(3);
/// The type parameters of the library's functions.
pub(super) const GENERICS: [(&str, Var); 2] = [("T", Var(4)), ("U", Var(5))];

/// A type, and whether a blank can stand for its value.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub var: Var,
    pub is_optional: bool,
}

impl From<Var> for Slot {
    fn from(var: Var) -> Self {
        Self { var, is_optional: false }
    }
}

#[derive(Clone, Debug)]
pub enum Type {
    /// Nothing depends on it, so a number will do.
    Unknown,
    Number,
    Truth,
    Text,
    /// A function that gives a number from 0 up to 1.
    Generator,
    Generic(&'static str),
    List {
        item: Var,
        is_table: bool,
    },
    /// Rows by their keys.
    Index {
        key: Var,
        row: Var,
    },
    Record(Record),
    Function(Signature),
}

/// A row, a unit or the like, with only the fields that are read.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub name: String,
    pub fields: Vec<(Field, Slot)>,
    /// Those whose rows are of this type.
    pub(super) tables: Vec<Handle>,
    /// It is a damage range or dice.
    pub(super) is_roll: bool,
}

#[derive(Clone, Debug)]
pub enum Field {
    Named(ArcStr),
    Key,
    /// Its place in its table, from 1.
    Place,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub parameters: Vec<Slot>,
    pub result: Slot,
    /// It takes a generator after its parameters.
    pub draws: bool,
}

/// What a caller may leave blank.
#[derive(Clone, Debug)]
pub(super) enum Input {
    Parameter(Var, usize),
    Field(Var, Field),
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Named(a), Self::Named(b)) => name::same(a, b),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Field {
    pub fn name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Key => "key",
            Self::Place => "row_number",
        }
    }
}

impl Type {
    fn words(&self) -> &'static str {
        match self {
            Self::Unknown | Self::Generic(_) | Self::Number => "a number",
            Self::Truth => "true or false",
            Self::Text => "text",
            Self::List { .. } | Self::Index { .. } => "a list",
            Self::Record(_) => "a row",
            Self::Function(_) | Self::Generator => "a formula",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Types {
    types: Vec<Type>,
    /// A type is that of its oldest variable.
    parents: Vec<usize>,
    /// The variables before this one are from earlier passes.
    old: usize,
    /// This pass has learnt something about one of those.
    pub(super) has_changed: bool,
}

impl Default for Types {
    fn default() -> Self {
        let plain = [Type::Number, Type::Truth, Type::Text, Type::Generator];
        let types: Vec<Type> = plain.into_iter().chain(GENERICS.map(|it| Type::Generic(it.0))).collect();
        Self { parents: (0..types.len()).collect(), types, old: 0, has_changed: false }
    }
}

impl Types {
    /// The same for all variables of one type.
    pub fn root(&self, Var(mut at): Var) -> Var {
        while self.parents[at] != at {
            at = self.parents[at];
        }
        Var(at)
    }

    pub fn of(&self, var: Var) -> &Type {
        &self.types[self.root(var).0]
    }

    pub(super) fn begin_pass(&mut self) {
        (self.old, self.has_changed) = (self.types.len(), false);
    }

    pub(super) fn add(&mut self, kind: Type) -> Var {
        self.parents.push(self.types.len());
        self.types.push(kind);
        Var(self.types.len() - 1)
    }

    pub(super) fn unknown(&mut self) -> Var {
        self.add(Type::Unknown)
    }

    pub(super) fn list_of(&mut self, item: Var) -> Var {
        self.add(Type::List { item, is_table: false })
    }

    pub(super) fn function_of(&mut self, count: usize) -> Var {
        let parameters = (0..count).map(|_| self.unknown().into()).collect();
        let result = self.unknown().into();
        self.add(Type::Function(Signature { parameters, result, draws: false }))
    }

    /// `change` says whether it changed anything.
    pub(super) fn update(&mut self, var: Var, change: impl FnOnce(&mut Type) -> bool) {
        let Var(at) = self.root(var);
        self.has_changed |= change(&mut self.types[at]) && at < self.old;
    }

    pub(super) fn update_signature(&mut self, function: Var, flag: impl FnOnce(&mut Signature) -> &mut bool) {
        self.update(function, |it| if let Type::Function(it) = it { raise(flag(it), true) } else { false });
    }

    pub(super) fn allow_blank(&mut self, input: &Input) {
        match input {
            Input::Parameter(function, at) => {
                self.update_signature(*function, |it| &mut it.parameters[*at].is_optional)
            }
            Input::Field(record, field) => self.update(*record, |it| {
                let Type::Record(record) = it else { return false };
                record.fields.iter_mut().any(|it| it.0 == *field && raise(&mut it.1.is_optional, true))
            }),
        }
    }

    /// The type of the items, which makes it a list.
    pub(super) fn item(&mut self, list: Var) -> Result<Var, String> {
        let item = self.unknown();
        let wanted = self.list_of(item);
        self.unify(list, wanted).map(|()| item)
    }

    /// Makes it a record with this field. `name` is what to call it, if it was not one yet.
    pub(super) fn field(&mut self, owner: Var, field: &Field, name: &str) -> Result<Slot, String> {
        let known = |this: &Self| this.record(owner)?.fields.iter().find(|it| it.0 == *field).map(|it| it.1);
        if let Some(slot) = known(self) {
            return Ok(slot);
        }
        let slot = Slot::from(match field {
            Field::Named(_) => self.unknown(),
            Field::Key => TEXT,
            Field::Place => NUMBER,
        });
        let wanted =
            Record { name: name.to_owned(), fields: vec![(field.clone(), slot)], ..Record::default() };
        let wanted = self.add(Type::Record(wanted));
        self.unify(owner, wanted).map(|()| slot)
    }

    pub fn record(&self, var: Var) -> Option<&Record> {
        if let Type::Record(record) = self.of(var) { Some(record) } else { None }
    }

    /// Makes it a function of so many parameters.
    pub(super) fn signature(&mut self, function: Var, count: usize) -> Result<Signature, String> {
        match self.of(function) {
            Type::Function(signature) if signature.parameters.len() == count => Ok(signature.clone()),
            _ => {
                let wanted = self.function_of(count);
                self.unify(function, wanted)?;
                self.signature(function, count)
            }
        }
    }

    /// A copy with a variable in place of each type parameter.
    pub(super) fn instance(&mut self, var: Var, given: [Var; 2]) -> Var {
        match *self.of(var) {
            Type::Generic(name) => given[usize::from(name != GENERICS[0].0)],
            Type::List { item, .. } => {
                let item = self.instance(item, given);
                self.list_of(item)
            }
            Type::Index { key, row } => {
                let [key, row] = [key, row].map(|it| self.instance(it, given));
                self.add(Type::Index { key, row })
            }
            _ => var,
        }
    }

    /// The types that it is made of. A record's are not among them, since it has a name.
    pub fn parts(&self, var: Var) -> Vec<Var> {
        match self.of(var) {
            Type::List { item, .. } => vec![*item],
            Type::Index { key, row } => vec![*key, *row],
            Type::Function(it) => it.parameters.iter().chain([&it.result]).map(|it| it.var).collect(),
            _ => Vec::new(),
        }
    }

    pub fn holds(&self, var: Var, test: &dyn Fn(Var) -> bool) -> bool {
        test(self.root(var)) || self.parts(var).into_iter().any(|it| self.holds(it, test))
    }

    pub(super) fn unify(&mut self, a: Var, b: Var) -> Result<(), String> {
        let (a, b) = (self.root(a), self.root(b));
        let (kept, merged) = (a.min(b), a.max(b));
        if kept == merged {
            return Ok(());
        }
        let is_sound = match (self.of(a), self.of(b)) {
            (Type::Unknown, _) | (_, Type::Unknown) => true,
            (Type::Function(a), Type::Function(b)) => a.parameters.len() == b.parameters.len(),
            (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
        };
        if !is_sound {
            let (a, b) = (self.of(a).words(), self.of(b).words());
            return Err(format!(
                "This is {a} in one place and {b} in another, and code needs one type for it."
            ));
        }
        if self.holds(a, &|it| it == b) || self.holds(b, &|it| it == a) {
            return Err("This is a list of itself, which has no type in code.".to_owned());
        }
        self.parents[merged.0] = kept.0;
        self.has_changed |= merged.0 < self.old;
        let (other, mut pairs) = (std::mem::replace(&mut self.types[merged.0], Type::Unknown), Vec::new());
        self.update(kept, |own| merge(own, other, &mut pairs));
        pairs.into_iter().try_for_each(|(a, b)| self.unify(a, b))
    }
}

/// Says whether the flag was not set before, and is now.
pub(super) fn raise(flag: &mut bool, to: bool) -> bool {
    to && !std::mem::replace(flag, true)
}

/// Says whether `own` has changed, and leaves the types that must be the same too.
fn merge(own: &mut Type, other: Type, pairs: &mut Vec<(Var, Var)>) -> bool {
    let mut join = |own: &mut Slot, other: Slot| {
        pairs.push((own.var, other.var));
        raise(&mut own.is_optional, other.is_optional)
    };
    match (own, other) {
        (_, Type::Unknown) => false,
        (own @ Type::Unknown, other) => {
            *own = other;
            true
        }
        (Type::List { item, is_table }, Type::List { item: other, is_table: also }) => {
            join(&mut (*item).into(), other.into()) | raise(is_table, also)
        }
        (Type::Index { key, row }, Type::Index { key: other_key, row: other_row }) => {
            join(&mut (*key).into(), other_key.into()) | join(&mut (*row).into(), other_row.into())
        }
        (Type::Function(own), Type::Function(other)) => {
            let parameters = own.parameters.iter_mut().zip(other.parameters);
            parameters.fold(false, |any, (own, other)| any | join(own, other))
                | join(&mut own.result, other.result)
                | raise(&mut own.draws, other.draws)
        }
        (Type::Record(own), Type::Record(other)) => {
            let (sizes, mut has_changed) =
                ((own.fields.len(), own.tables.len()), raise(&mut own.is_roll, other.is_roll));
            if own.tables.is_empty() && !other.tables.is_empty() {
                own.name = other.name;
            }
            for (field, slot) in other.fields {
                match own.fields.iter_mut().find(|it| it.0 == field) {
                    Some(known) => has_changed |= join(&mut known.1, slot),
                    None => own.fields.push((field, slot)),
                }
            }
            own.tables.extend(other.tables);
            has_changed || sizes != (own.fields.len(), own.tables.len())
        }
        _ => false,
    }
}
