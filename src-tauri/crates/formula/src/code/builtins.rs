//! Each built-in that code can hold, by way of the library.

use super::expressions::{bare, not};
use super::translator::{Outcome, Translator, Typed, filled, refuse};
use super::types::{NUMBER, TEXT, TRUTH, raise};
use super::{Expr, Field, Slot, Type};
use crate::program::{Node, Op};
use crate::{Value, Workspace};

/// A built-in, its count of arguments, its function in the library, and the numbers that follow those arguments.
const DIRECT: &[(&str, usize, &str, &[f64])] = &[
    ("abs", 1, "abs", &[]),
    ("sign", 1, "sign_of", &[]),
    ("sqrt", 1, "sqrt", &[]),
    ("pow", 2, "pow", &[]),
    ("exp", 1, "exp", &[]),
    ("ln", 1, "ln", &[]),
    ("log", 2, "logarithm", &[]),
    ("mod", 2, "remainder", &[]),
    ("clamp", 3, "clamped", &[]),
    ("lerp", 3, "blend", &[]),
    ("floor", 1, "round_down", &[]),
    ("floor", 2, "round_at", &[1.0, 1.0]),
    ("ceil", 1, "round_up", &[]),
    ("ceil", 2, "round_at", &[0.0, 0.0]),
    ("trunc", 1, "round_inward", &[]),
    ("trunc", 2, "round_at", &[1.0, 0.0]),
    ("round_up", 1, "round_outward", &[]),
    ("round_up", 2, "round_at", &[0.0, 1.0]),
    ("round", 1, "round_nearest", &[]),
    ("round", 2, "round_at", &[0.5, 0.5]),
    ("sin", 1, "sin", &[]),
    ("cos", 1, "cos", &[]),
    ("tan", 1, "tan", &[]),
    ("atan", 1, "angle", &[1.0]),
    ("atan", 2, "angle", &[]),
    ("percentile", 2, "percentile_of", &[]),
    ("band", 3, "band_of", &[]),
    ("interpolate", 3, "interpolated", &[]),
    ("sort", 1, "sorted", &[]),
    ("take", 2, "until", &[]),
    ("drop", 2, "after", &[]),
    ("row_at", 2, "at", &[]),
    ("chance", 1, "happens", &[]),
    ("roll", 2, "roll_between", &[]),
    ("uniform", 2, "uniform_between", &[]),
    ("pick", 1, "picked", &[]),
    ("pick", 2, "picked_by", &[]),
    ("shuffle", 1, "shuffled", &[]),
];

/// The same for those that take lists and single items alike.
const AGGREGATES: &[(&str, &str, &[f64])] = &[
    ("sum", "sum_of", &[]),
    ("product", "product_of", &[]),
    ("min", "lowest", &[]),
    ("max", "highest", &[]),
    ("mean", "mean_of", &[]),
    ("median", "percentile_of", &[0.5]),
    ("count", "length", &[]),
];

impl Translator<'_> {
    pub fn builtin(&mut self, node: &Node, name: &str, arguments: &[Node]) -> Outcome {
        let with = |values: Vec<Typed>, more: &[f64]| {
            values.into_iter().chain(more.iter().map(|it| Typed::number(*it))).collect()
        };
        if let Some((_, _, function, more)) = DIRECT.iter().find(|it| (it.0, it.1) == (name, arguments.len()))
        {
            let values = self.nodes(arguments)?;
            return self.library(function, with(values, more));
        }
        if let Some((_, function, more)) = AGGREGATES.iter().find(|it| it.0 == name) {
            let Some(parts) = self.parts(arguments)? else { return Ok(Typed::number(0.0)) };
            if matches!(name, "min" | "max") && parts.len() > 1 && parts.iter().all(|it| !it.1) {
                let mut values = parts.into_iter().map(|it| it.0);
                let first = values.next().unwrap_or(Typed::number(0.0));
                return values.try_fold(first, |so_far, next| self.library(name, vec![so_far, next]));
            }
            let list = self.joined(parts)?;
            return self.library(function, with(vec![list], more));
        }
        match (name, arguments) {
            ("pi", _) => Ok(Typed::number(std::f64::consts::PI)),
            ("blank", _) => {
                let slot = Slot { var: self.types.unknown(), is_optional: true };
                Ok(Typed::new(Expr::Blank(slot), slot))
            }
            ("is_blank", [value]) => self.node(value).map(|it| self.is_blank(it)),
            ("error", [message]) => {
                let message = match &message.op {
                    Op::Literal(Value::Text(text)) => text.as_str(),
                    _ => node.span.of(self.scope.text),
                };
                // The blank only tells a compiler the type.
                let slot = Slot::from(self.types.unknown());
                Ok(Typed::new(
                    Expr::Primitive("fail", vec![Expr::Text(message.to_owned()), Expr::Blank(slot)]),
                    slot,
                ))
            }
            ("row_number", [row]) => self.node(row).and_then(|it| self.member(it, &Field::Place, "")),
            ("first" | "last", [items, rest @ ..]) => self.end(name == "first", items, rest.first()),
            ("any" | "all", _) => {
                self.any(name == "any", arguments).map(|it| if name == "any" { it } else { not(it) })
            }
            ("argmax", [keys]) => self.by_key("highest_by", keys),
            ("argmin", [keys]) => self.by_key("lowest_by", keys),
            ("sort_by", [keys]) => self.by_key("sorted_by", keys),
            ("append", _) => match self.parts(arguments)? {
                Some(parts) => self.joined(parts),
                None => self.list(Vec::new()),
            },
            ("unique", [items]) => {
                let items = self.node(items)?;
                let item = self.types.item(items.slot.var)?;
                match self.types.of(item) {
                    Type::Number => self.library("unique_numbers", vec![items]),
                    Type::List { .. } => refuse("Code cannot compare lists."),
                    _ => {
                        self.bind(items, |this, items| this.library("unique_by", vec![items.clone(), items]))
                    }
                }
            }
            ("contains", [items, wanted]) => self.contains(items, wanted),
            ("roll" | "dice", [text]) => self.roll(text),
            _ => self.as_value(node, name),
        }
    }

    fn any(&mut self, wanted: bool, arguments: &[Node]) -> Outcome {
        let each = |argument: &Node| {
            if let Op::Each(item, loops) = &bare(argument).op {
                return self.any_of(wanted, item, loops);
            }
            let test = |it: Typed| if wanted { it } else { not(it) };
            let value = self.node(argument)?;
            match self.types.of(value.slot.var) {
                Type::Unknown if !self.decides => Ok(Typed::new(Expr::Truth(false), TRUTH)),
                Type::Unknown if arguments.len() > 1 => {
                    Ok(test(Typed::new(self.expect(value, TRUTH)?, TRUTH)))
                }
                Type::Truth => Ok(test(value)),
                _ => self.exists(value, |this, it| Ok(test(Typed::new(this.expect(it, TRUTH)?, TRUTH)))),
            }
        };
        let all = arguments.iter().map(each).collect::<Outcome<_>>()?;
        self.operation(super::Operator::Or, all)
    }

    fn contains(&mut self, items: &Node, wanted: &Node) -> Outcome {
        let (items, wanted) = (self.node(items)?, self.node(wanted)?);
        if self.types.root(items.slot.var) == TEXT {
            return refuse("In code, contains takes a list, and no text.");
        }
        self.bind(items, |this, items| {
            this.bind(wanted, |this, wanted| {
                let found = this.exists(filled(items.clone()), |this, item| this.equal(item, wanted))?;
                if !items.slot.is_optional {
                    return Ok(found);
                }
                let is_filled = not(this.is_blank(items));
                this.operation(super::Operator::And, vec![is_filled, found])
            })
        })
    }

    /// A range or dice is a record: its ends, and for dice the odds of each total.
    fn roll(&mut self, text: &Node) -> Outcome {
        let text = self.node(text)?;
        self.bind(text, |this, roll| {
            let fields = ["min", "max", "odds"]
                .into_iter()
                .map(|it| this.member(roll.clone(), &Field::Named(it.into()), "roll"));
            let fields = fields.collect::<Outcome<Vec<_>>>()?;
            this.types.update(roll.slot.var, |it| {
                if let Type::Record(it) = it { raise(&mut it.is_roll, true) } else { false }
            });
            this.types.unify(fields[0].slot.var, NUMBER)?;
            this.is_blank(fields[2].clone());
            this.library("roll_from", fields)
        })
    }

    /// What code has no function for can still be written out, if it is the same in every call.
    pub fn as_value(&mut self, node: &Node, name: &str) -> Outcome {
        let own =
            node.parts().flat_map(|it| if let Op::Each(_, loops) = &it.op { loops.as_slice() } else { &[] });
        let own: Vec<usize> = own.map(|it| it.local).collect();
        let varies = |part: &Node| match part.op {
            Op::Local(slot) => !own.contains(&slot),
            Op::Call(function, _) => self.source.levels(function).is_none(),
            _ => matches!(part.op, Op::This | Op::Own(_) | Op::Previous(..)),
        };
        let lacks = || {
            refuse(format!(
                "Code has no {name}, unless it reads no input or step. Work it out in a column or a constant."
            ))
        };
        if node.parts().any(varies) {
            return lacks();
        }
        let program = crate::Program {
            text: self.scope.text.into(),
            parameters: 0,
            locals: own.iter().max().map_or(0, |it| it + 1),
            steps: Vec::new(),
            input_columns: Vec::new(),
            result: node.clone(),
            ends_in_step: false,
            cost: 0,
            depth: self.scope.depth + node.parts().count().min(crate::limits::NESTING),
        };
        match program.run(self.source, None, &[], &mut Workspace::default()) {
            Ok(value) => self.literal(node, &value),
            Err(_) => lacks(),
        }
    }
}
