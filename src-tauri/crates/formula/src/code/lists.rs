//! Lists and comprehensions, as calls of the primitives that take a function.

use super::expressions::{bare, not};
use super::translator::{Outcome, Translator, Typed, draws, filled, refuse};
use super::types::{NUMBER, TRUTH};
use super::{Expr, Operator, Type, Var};
use crate::program::{Loop, Node, Op};

/// One level of a comprehension.
#[derive(Clone, Copy)]
struct Level<'n> {
    turn: &'n Loop,
    /// The one item that it goes through, in place of its source.
    only: Option<&'n Node>,
}

/// Prumo makes an inner loop's items one by one, as the outer asks for them. Code would make them all first, and give the
/// draws to other items, so the inner loops become levels of the outer. `is_interrupted` is whether what takes
/// the items may draw, or stop early.
fn levels(loops: &[Loop], is_interrupted: bool) -> Vec<Level<'_>> {
    let filter_draws = |it: &Loop| it.filter.iter().any(Node::may_draw);
    let mut all = Vec::new();
    for (at, turn) in loops.iter().enumerate() {
        let later_draws = loops[at + 1..].iter().any(|it| it.source.may_draw() || filter_draws(it));
        let only = match &bare(&turn.source).op {
            Op::Each(item, inner)
                if turn.source.may_draw() && (is_interrupted || filter_draws(turn) || later_draws) =>
            {
                all.extend(levels(inner, true));
                Some(&**item)
            }
            _ => None,
        };
        all.push(Level { turn, only });
    }
    all
}

impl Level<'_> {
    fn may_draw(&self) -> bool {
        self.only.unwrap_or(&self.turn.source).may_draw() || self.turn.filter.iter().any(Node::may_draw)
    }
}

impl Translator<'_> {
    pub fn list(&mut self, items: Vec<Typed>) -> Outcome {
        let item = self.types.unknown();
        let items = items.into_iter().map(|it| self.expect(it, item)).collect::<Outcome<_>>()?;
        Ok(Typed::new(Expr::List(item, items), self.types.list_of(item)))
    }

    /// Calls a primitive with a list and a function of its item. The type is that of the function's result.
    fn over(
        &mut self,
        primitive: &'static str,
        list: Typed,
        name: &str,
        body: impl FnOnce(&mut Self, Typed) -> Outcome,
    ) -> Outcome<(Expr, Var)> {
        let item = self.types.item(list.slot.var)?;
        let item = self.local(name, item);
        let result = filled(body(self, Typed::of(&item))?);
        let lambda = Expr::Lambda(vec![item], result.expr.into());
        Ok((Expr::Primitive(primitive, vec![filled(list).expr, lambda]), result.slot.var))
    }

    /// As `over`, where the item has a loop's name.
    fn turn(
        &mut self,
        primitive: &'static str,
        list: Typed,
        turn: &Loop,
        body: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome<(Expr, Var)> {
        self.over(primitive, list, &turn.name, |this, item| {
            this.scope.locals.insert(turn.local, item);
            body(this)
        })
    }

    fn mapped(&mut self, (call, item): (Expr, Var)) -> Typed {
        Typed::new(call, self.types.list_of(item))
    }

    fn source(&mut self, Level { turn, only }: Level<'_>) -> Outcome {
        match only {
            Some(only) => self.node(only).and_then(|it| self.list(vec![it])),
            None => self.node(&turn.source),
        }
    }

    /// What a loop goes through, less what its filter leaves out. `search` gives only the first.
    fn kept(&mut self, primitive: &'static str, level: Level<'_>) -> Outcome {
        let source = self.source(level)?;
        let item = self.types.item(source.slot.var)?;
        let Some(filter) = &level.turn.filter else { return Ok(filled(source)) };
        let (call, _) = self.turn(primitive, source, level.turn, |this| this.condition(filter))?;
        Ok(self.mapped((call, item)))
    }

    pub fn each(&mut self, item: &Node, loops: &[Loop]) -> Outcome {
        self.each_at(item, &levels(loops, item.may_draw()))
    }

    fn each_at(&mut self, item: &Node, levels: &[Level<'_>]) -> Outcome {
        let &[level @ Level { turn, .. }, ref inner @ ..] = levels else {
            return self.node(item).and_then(|it| self.list(vec![it]));
        };
        // Where both the filter and the rest may draw, they must take turns.
        let rest_draws = item.may_draw() || inner.iter().any(Level::may_draw);
        let filter = turn.filter.as_ref().filter(|it| it.may_draw() && rest_draws && !self.scope.is_library);
        let source = if filter.is_some() { self.source(level)? } else { self.kept("keep", level)? };
        if inner.is_empty() && filter.is_none() {
            if item.op == Op::Local(turn.local) && turn.filter.is_some() {
                return Ok(source);
            }
            return self.turn("each", source, turn, |this| this.node(item)).map(|it| self.mapped(it));
        }
        let lists =
            self.turn("each", source, turn, |this| this.only_if(filter, |this| this.each_at(item, inner)))?;
        let lists = self.mapped(lists);
        self.library("flat", vec![lists])
    }

    /// A list, or an empty one where a filter does not hold.
    fn only_if(&mut self, filter: Option<&Node>, list: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let condition = filter.map(|it| self.condition(it)).transpose()?;
        let (list, none) = (list(self)?, self.list(Vec::new())?);
        match condition {
            Some(condition) => self.choose(condition, list, none),
            None => Ok(list),
        }
    }

    /// A list of the first item alone, or of none. Nothing after that item is worked out.
    fn first_at(&mut self, item: &Node, levels: &[Level<'_>]) -> Outcome {
        let &[level @ Level { turn, .. }, ref inner @ ..] = levels else { return self.each_at(item, &[]) };
        let (source, none) = (self.source(level)?, self.list(Vec::new())?);
        let own = self.types.item(source.slot.var)?;
        let (found, own) = (self.local("found", none.slot), self.local(&turn.name, own));
        self.scope.locals.insert(turn.local, Typed::of(&own));
        let length = self.library("length", vec![Typed::of(&found)])?;
        let is_empty = self.operation(Operator::Equal, vec![length, Typed::number(0.0)])?;
        let next = self.only_if(turn.filter.as_ref(), |this| this.first_at(item, inner))?;
        let next = self.choose(is_empty, next, Typed::of(&found))?;
        let lambda = Expr::Lambda(vec![found, own], next.expr.into());
        Ok(Typed::new(Expr::Primitive("fold", vec![filled(source).expr, none.expr, lambda]), none.slot))
    }

    /// Whether a list has an item that passes a test. It stops at the first.
    pub fn exists(&mut self, list: Typed, test: impl FnOnce(&mut Self, Typed) -> Outcome) -> Outcome {
        let (call, result) = self.over("exists", list, "other", test)?;
        self.types.unify(result, TRUTH)?;
        Ok(Typed::new(call, TRUTH))
    }

    /// Whether one of a comprehension's conditions is `wanted`.
    pub fn any_of(&mut self, wanted: bool, item: &Node, loops: &[Loop]) -> Outcome {
        self.any_at(wanted, item, &levels(loops, true))
    }

    fn any_at(&mut self, wanted: bool, item: &Node, levels: &[Level<'_>]) -> Outcome {
        let &[level @ Level { turn, .. }, ref inner @ ..] = levels else {
            return self.condition(item).map(|it| if wanted { it } else { not(it) });
        };
        let source = self.source(level)?;
        let (call, _) = self.turn("exists", source, turn, |this| {
            let mut conditions =
                Vec::from_iter(turn.filter.as_ref().map(|it| this.condition(it)).transpose()?);
            conditions.push(this.any_at(wanted, item, inner)?);
            this.operation(Operator::And, conditions)
        })?;
        Ok(Typed::new(call, TRUTH))
    }

    /// The arguments of an aggregate, each with whether it is a list. `None` while that is open.
    pub fn parts(&mut self, arguments: &[Node]) -> Outcome<Option<Vec<(Typed, bool)>>> {
        let values = self.nodes(arguments)?;
        if values.iter().any(|it| self.is_open(it.slot.var)) {
            return Ok(None);
        }
        let is_list = |it: &Typed| match self.types.of(it.slot.var) {
            Type::Unknown => arguments.len() == 1,
            other => matches!(other, Type::List { .. }),
        };
        Ok(Some(values.iter().map(|it| (it.clone(), is_list(it))).collect()))
    }

    /// One list of some lists and single items.
    pub fn joined(&mut self, parts: Vec<(Typed, bool)>) -> Outcome {
        match parts.as_slice() {
            [(only, true)] => {
                self.types.item(only.slot.var).map(|_| filled(only.clone())).map_err(Into::into)
            }
            _ if parts.iter().all(|it| !it.1) => self.list(parts.into_iter().map(|it| it.0).collect()),
            _ => {
                let lists =
                    parts.into_iter().map(|(it, is_list)| if is_list { Ok(it) } else { self.list(vec![it]) });
                let lists = lists.collect::<Outcome<_>>().and_then(|it| self.list(it))?;
                self.library("flat", vec![lists])
            }
        }
    }

    /// `first` or `last`. Of a comprehension, only that item is worked out, so it may be a blank.
    pub fn end(&mut self, is_first: bool, items: &Node, fallback: Option<&Node>) -> Outcome {
        let (list, each) = match &bare(items).op {
            Op::Each(item, loops) if is_first || !item.may_draw() => match levels(loops, is_first)[..] {
                [only] => {
                    (self.kept(if is_first { "search" } else { "keep" }, only)?, Some((item, only.turn)))
                }
                ref several if is_first => (self.first_at(item, several)?, None),
                _ => (self.node(items)?, None),
            },
            _ => (self.node(items)?, None),
        };
        self.bind(list, |this, list| {
            let length = this.library("length", vec![list.clone()])?;
            let place = if is_first { Typed::number(1.0) } else { length.clone() };
            let mut found = this.library("at", vec![list, place])?;
            if let Some((item, turn)) = each.filter(|it| it.0.op != Op::Local(it.1.local)) {
                found = this.bind(found, |this, found| {
                    this.scope.locals.insert(turn.local, found);
                    this.node(item)
                })?;
            }
            let Some(fallback) = fallback else { return Ok(found) };
            let (is_empty, fallback) =
                (this.operation(Operator::Equal, vec![length, Typed::number(0.0)])?, this.node(fallback)?);
            this.choose(is_empty, fallback, found)
        })
    }

    /// Calls a function of the library with some items and their keys.
    pub fn by_key(&mut self, function: &str, keys: &Node) -> Outcome {
        let (list, each) = match &bare(keys).op {
            Op::Each(key, loops) if loops.len() == 1 => {
                (self.kept("keep", Level { turn: &loops[0], only: None })?, Some((key, &loops[0])))
            }
            Op::Each(..) => return refuse("In code, this takes one loop."),
            _ => (self.node(keys)?, None),
        };
        // The keys are worked out after all the items, so the two cannot take turns to draw.
        let comes_one_by_one = draws(&list.expr)
            && each.is_some_and(|(_, turn)| {
                turn.source.may_draw() && matches!(bare(&turn.source).op, Op::Each(..))
            });
        self.bind(list, |this, list| {
            let (items, keys) = match each {
                Some((key, turn)) => (
                    list.clone(),
                    this.turn("each", list, turn, |this| this.node(key)).map(|it| this.mapped(it))?,
                ),
                None if function == "sorted_by" => (list.clone(), list),
                None => (this.library("places_in", vec![list.clone()])?, list),
            };
            if comes_one_by_one
                && (draws(&keys.expr) || each.is_some_and(|it| it.1.filter.iter().any(Node::may_draw)))
            {
                return refuse("In code, give the inner list a step of its own, since it draws.");
            }
            this.library(function, vec![items, keys])
        })
    }

    /// The library's `fold`.
    pub fn fold(&mut self, turns: &Node) -> Outcome {
        let Op::Each(next, loops) = &bare(turns).op else { return refuse("fold takes two loops.") };
        let [turn, Loop { local, name, source, .. }] = loops.as_slice() else {
            return refuse("fold takes two loops.");
        };
        let (items, start) = (self.node(&turn.source)?, self.node(bare(source).operands()[0])?);
        let item = self.types.item(items.slot.var).unwrap_or(NUMBER);
        let (so_far, item) = (self.local(name, start.slot), self.local(&turn.name, item));
        self.scope.locals.extend([(*local, Typed::of(&so_far)), (turn.local, Typed::of(&item))]);
        let next = self.node(next)?;
        let lambda = Expr::Lambda(vec![so_far, item], self.expect(next, start.slot.var)?.into());
        Ok(Typed::new(Expr::Primitive("fold", vec![items.expr, start.expr, lambda]), start.slot))
    }
}
