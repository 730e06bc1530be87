//! Resolving bare names, and names after a dot or in square brackets.

use arcstr::ArcStr;

use super::{Compiler, Manner, Mention, Read, Shaped, Wanted};
use crate::error::Fault;
use crate::program::{Node, Op};
use crate::syntax::{Expression, Form, Name};
use crate::{Handle, Meaning, Member, Names, Row, Scope, Shape, Span, Spot, Symbol, Value, functions, name};

/// The fault for a name that a scope lacks, with the nearest that it has.
pub(crate) fn missing(names: &dyn Names, scope: Scope, wanted: &str) -> Fault {
    let (what, owner) = match scope {
        Scope::Project => ("name", None),
        Scope::Columns(table) => ("column", Some(table)),
        Scope::Rows(table) if names.column(table, wanted).is_some() => {
            let table = name::quote(&names.name_of(table)).as_ref().into();
            return Fault::ColumnOfTable { table, column: name::quote_member(wanted).as_ref().into() };
        }
        Scope::Rows(table) => ("row", Some(table)),
        Scope::Members(object) => ("setting", Some(object)),
        Scope::Labels(column) => ("label", Some(column)),
    };
    let nearest = name::nearest(wanted, names.offers(scope).into_iter().map(|offer| offer.name));
    Fault::Unknown {
        what,
        name: name::quote_member(wanted).as_ref().into(),
        within: owner.map(|owner| names.name_of(owner).into()),
        suggestion: nearest.map(|nearest| name::quote_member(&nearest).as_ref().into()),
    }
}

impl Compiler<'_> {
    pub(super) fn pinned(&self, scope: Scope, written: &str) -> Option<ArcStr> {
        let pin = self.pins?.iter().find(|pin| pin.scope == scope && name::same(&pin.written, written))?;
        Some(pin.current.as_str().into())
    }

    /// Looks a name up, by what it is called now if it is pinned, and records the mention.
    pub(super) fn find<T>(
        &mut self,
        scope: Scope,
        written: &Name,
        manner: Manner,
        lookup: impl FnOnce(&dyn Names, &str) -> Option<T>,
    ) -> Option<T> {
        if manner == Manner::AfterDot {
            self.offer(written.span, |_| Wanted::In(scope));
        }
        let name = self.pinned(scope, &written.text).unwrap_or_else(|| written.text.clone());
        let found = lookup(self.names, &name)?;
        self.mentions.push(Mention { scope, name, span: written.span, manner });
        Some(found)
    }

    pub(super) fn offer(&mut self, span: Span, wanted: impl FnOnce(&Self) -> Wanted) {
        if self.probe == Some(span.range().start) {
            self.wanted = Some(wanted(self));
        }
    }

    pub(super) fn offer_anything(&mut self, span: Span) {
        self.offer(span, |this| Wanted::Anything { locals: this.locals.names().to_vec() });
    }

    /// A stored formula keeps the built-in that it was written with, whatever has taken the name since.
    pub(super) fn keeps_built_in(&self, name: &str) -> bool {
        self.pins.is_some() && self.pinned(Scope::Project, name).is_none() && functions::find(name).is_some()
    }

    pub(super) fn unknown(&mut self, scope: Scope, name: &Name) -> Shaped {
        if self.error.is_some() {
            return super::BROKEN;
        }
        self.fail(missing(self.names, scope, &name.text), name.span)
    }

    pub(super) fn local(&self, name: &str) -> Option<Shaped> {
        self.locals.find(name).map(|(slot, shape)| (Op::Local(slot), shape))
    }

    pub(super) fn bare(&mut self, name: &Name) -> Shaped {
        self.offer_anything(name.span);
        if let Some(local) = self.local(&name.text) {
            if matches!(local.0, Op::Local(slot) if slot < self.context.parameters.len()) {
                self.own_names.push((name.clone(), Meaning::Parameter));
            }
            if matches!(local.0, Op::Local(slot) if self.step_slots.contains(&slot)) {
                self.step_names.push(name.clone());
            }
            return local;
        }
        let constant = functions::find(&name.text).filter(|function| function.most == 0);
        let keeps_constant = constant.is_some() && self.keeps_built_in(&name.text);
        let looks_further = keeps_constant || self.pinned(Scope::Project, &name.text).is_some();
        if let Some(table) = self.context.row_of
            && (!looks_further || self.pinned(Scope::Columns(table), &name.text).is_some())
            && let Some((column, shape)) = self.find_column(table, name, Manner::Bare)
        {
            self.reads.push(Read::OwnRow(column));
            return (Op::Own(column), shape);
        }
        if let Some(object) = self.context.settings_of.filter(|_| !looks_further)
            && let Some(Member::Value(setting)) = self.names.member(object, &name.text)
        {
            self.own_names.push((name.clone(), Meaning::Setting));
            return self.read_one(setting, 0, Shape::Unknown);
        }
        if !keeps_constant
            && let Some(symbol) = self.find(Scope::Project, name, Manner::Bare, |n, name| n.symbol(name))
        {
            return self.symbol(symbol, name);
        }
        match constant {
            Some(function) => {
                self.built_ins.push(name.span);
                (Op::Function(function, Vec::new()), Shape::Unknown)
            }
            None => self.unknown_bare(name),
        }
    }

    fn unknown_bare(&mut self, Name { text, span }: &Name) -> Shaped {
        if self.error.is_some() {
            return super::BROKEN;
        }
        let scopes = [
            self.context.row_of.map(Scope::Columns),
            self.context.settings_of.map(Scope::Members),
            Some(Scope::Project),
        ];
        let offered =
            scopes.into_iter().flatten().flat_map(|scope| self.names.offers(scope)).map(|offer| offer.name);
        let nearest = name::nearest(text, self.locals.names().iter().map(ArcStr::to_string).chain(offered));
        if nearest.is_none() && functions::find(text).is_some() {
            return self.fail(Fault::NotCalled(text.clone()), *span);
        }
        let suggestion = nearest.map(|nearest| name::quote(&nearest).as_ref().into());
        let name = name::quote(text).as_ref().into();
        self.fail(Fault::Unknown { what: "name", name, within: None, suggestion }, *span)
    }

    pub(super) fn find_column(
        &mut self,
        table: Handle,
        name: &Name,
        manner: Manner,
    ) -> Option<(Handle, Shape)> {
        self.find(Scope::Columns(table), name, manner, |names, name| names.column(table, name))
    }

    fn read_one(&mut self, series: Handle, index: u32, shape: Shape) -> Shaped {
        let spot = Spot { series, index };
        self.reads.push(Read::One(spot));
        (Op::Read(spot), shape)
    }

    fn symbol(&mut self, symbol: Symbol, name: &Name) -> Shaped {
        match symbol {
            Symbol::Value(handle) => self.read_one(handle, 0, Shape::Unknown),
            Symbol::Table(table) => {
                self.reads.push(Read::Whole(table));
                (Op::Literal(Value::Table(table)), Shape::Table(table))
            }
            Symbol::Object(object) => (Op::Literal(Value::Object(object)), Shape::Object(object)),
            Symbol::Rule { .. } => self.fail(Fault::NotCalled(name.text.clone()), name.span),
            Symbol::Unreadable(what) => {
                self.fail(Fault::Unreadable { name: name.text.clone(), what }, name.span)
            }
        }
    }

    /// Whether this is the `builtin` of `builtin.max(…)`, which any name of the project's would hide.
    pub(super) fn is_built_in_prefix(&self, owner: &Expression) -> bool {
        let Form::Name(Name { text, .. }) = &owner.form else { return false };
        name::same(text, functions::PREFIX)
            && self.local(text).is_none()
            && self.context.row_of.is_none_or(|table| self.names.column(table, text).is_none())
            && self.names.symbol(text).is_none()
    }

    pub(super) fn member(&mut self, owner: &Expression, name: &Name) -> Shaped {
        if matches!(owner.form, Form::Project) {
            return match self.find(Scope::Project, name, Manner::AfterDot, |names, name| names.symbol(name)) {
                Some(symbol) => self.symbol(symbol, name),
                None => self.unknown(Scope::Project, name),
            };
        }
        if self.is_built_in_prefix(owner) {
            return self.built_in(name, &[], name.span);
        }
        let (owner, shape) = self.shaped(owner);
        match shape {
            Shape::Table(table) => self.row(table, name, Manner::AfterDot),
            Shape::Row(table) => self.cell(owner, table, name, Manner::AfterDot),
            Shape::Object(object) => {
                match self
                    .find(Scope::Members(object), name, Manner::AfterDot, |n, name| n.member(object, name))
                {
                    Some(Member::Value(setting)) => self.read_one(setting, 0, Shape::Unknown),
                    Some(Member::Result(result)) => {
                        self.reads.push(Read::Whole(result));
                        (Op::Call(result, Vec::new()), Shape::Unknown)
                    }
                    Some(Member::Open(result)) => {
                        self.reads.push(Read::Whole(result));
                        let name = Node { op: Op::Literal(Value::Text(name.text.clone())), span: name.span };
                        (Op::Call(result, vec![name]), Shape::Unknown)
                    }
                    Some(Member::Function { .. }) => {
                        self.fail(Fault::NotCalled(name.text.clone()), name.span)
                    }
                    None => self.unknown(Scope::Members(object), name),
                }
            }
            Shape::Roll => {
                self.offer(name.span, |_| Wanted::RollMembers);
                (Op::Member(owner.into(), name.text.clone()), Shape::Unknown)
            }
            _ => self.loose_member(owner, name, Manner::AfterDot),
        }
    }

    fn loose_member(&mut self, owner: Node, name: &Name, manner: Manner) -> Shaped {
        self.reads.push(Read::Named(name.text.clone()));
        self.loose_members.push((name.clone(), manner));
        if manner == Manner::AfterDot
            && matches!(owner.op, Op::Local(slot) if slot < self.context.parameters.len())
        {
            self.parameter_members.push((name.text.clone(), name.span));
        }
        (Op::Member(owner.into(), name.text.clone()), Shape::Unknown)
    }

    fn row(&mut self, table: Handle, key: &Name, manner: Manner) -> Shaped {
        match self.find(Scope::Rows(table), key, manner, |names, key| names.row(table, key)) {
            Some(slot) => (Op::Literal(Value::Row(Row { table, slot })), Shape::Row(table)),
            None if manner == Manner::Key && self.error.is_none() => {
                let mut fault = missing(self.names, Scope::Rows(table), &key.text);
                if let Fault::Unknown { suggestion: Some(nearest), .. } = &mut fault {
                    *nearest = name::quote_text(nearest.trim_matches('`')).into();
                }
                (self.fail(fault, key.span).0, Shape::Row(table))
            }
            None => (self.unknown(Scope::Rows(table), key).0, Shape::Row(table)),
        }
    }

    pub(super) fn cell(&mut self, row: Node, table: Handle, name: &Name, manner: Manner) -> Shaped {
        let Some((column, shape)) = self.find_column(table, name, manner) else {
            return self.unknown(Scope::Columns(table), name);
        };
        match row.op {
            Op::Literal(Value::Row(Row { slot, .. })) => self.read_one(column, slot, shape),
            Op::This => {
                self.reads.push(Read::OwnRow(column));
                (Op::Own(column), shape)
            }
            _ => {
                self.reads.push(Read::Whole(column));
                (Op::Column(row.into(), column), shape)
            }
        }
    }

    pub(super) fn index(&mut self, owner: &Expression, key: &Expression) -> Shaped {
        let (owner, shape) = self.shaped(owner);
        let literal = key.literal_key().map(|text| Name { text: text.into(), span: key.span });
        match (shape, literal) {
            (Shape::Table(table), Some(key)) => self.row(table, &key, Manner::Key),
            (Shape::Row(table), Some(name)) => self.cell(owner, table, &name, Manner::Key),
            (Shape::Row(table), None) => {
                self.reads.push(Read::AllColumns(table));
                (Op::ColumnNamed(owner.into(), self.boxed(key)), Shape::Unknown)
            }
            (Shape::Table(_) | Shape::Rows(_) | Shape::Groups(_), _) => {
                (Op::Index(owner.into(), self.boxed(key)), shape.item())
            }
            // It may turn out to be a row, as a rule's parameter may.
            (Shape::Unknown, Some(name)) if matches!(key.form, Form::Text(_)) => {
                self.loose_member(owner, &name, Manner::Key)
            }
            _ => (Op::Index(owner.into(), self.boxed(key)), Shape::Unknown),
        }
    }
}
