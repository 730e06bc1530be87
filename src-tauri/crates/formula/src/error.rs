//! Errors hold facts and places. `wording` turns the facts into sentences.

use std::fmt;
use std::sync::Arc;

use arcstr::ArcStr;

use crate::{Span, Spot};

/// Why there is no value. It is stored as one, and knows where it began.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Arc<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    fault: Fault,
    /// Where it shows in the outermost formula so far.
    span: Option<Span>,
    /// The formula in which it began.
    excerpt: Option<(ArcStr, Span)>,
    step: Option<ArcStr>,
    rule: Option<ArcStr>,
    /// The first cell, level or constant that it spoiled.
    origin: Option<(Spot, ArcStr)>,
    /// The innermost field at fault: the project's id for its owner, and its name.
    field: Option<(u64, ArcStr)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Empty,
    TooLong,
    Character(char),
    Unclosed(char),
    /// A step begins while a bracket is open.
    StepInBrackets(char),
    Expected {
        wanted: &'static str,
        found: Option<ArcStr>,
    },
    MissingOperator,
    BareDice,
    Remainder,
    ChainedComparison,
    ResultNotLast,
    StepTwice(ArcStr),
    TooDeep,

    Unknown {
        what: &'static str,
        name: ArcStr,
        within: Option<ArcStr>,
        suggestion: Option<ArcStr>,
    },
    OtherFunction {
        name: ArcStr,
        instead: &'static str,
    },
    ColumnOfTable {
        table: ArcStr,
        column: ArcStr,
    },
    Unreadable {
        name: ArcStr,
        what: &'static str,
    },
    NotCalled(ArcStr),
    NotCallable(ArcStr),
    Arguments {
        signature: ArcStr,
        least: usize,
        most: usize,
        given: usize,
    },
    LogWithoutBase,
    NoRow(&'static str),
    Misuse(&'static str),

    DivisionByZero,
    Overflow,
    Domain {
        function: &'static str,
        needs: &'static str,
        given: f64,
    },
    Blank(ArcStr),
    Kind {
        wanted: &'static str,
        found: &'static str,
        text: Option<ArcStr>,
    },
    Incomparable(&'static str, &'static str),
    NoItems(&'static str),
    ListTooLong,
    TooMuchWork,
    RulesTooDeep(ArcStr),

    /// In the project's own words.
    Project(ArcStr),
    /// Another error, after words that say where it happened.
    Within(ArcStr, Error),
    Never(ArcStr),
    /// A value that is not computed yet. It never outlives a recalculation.
    Pending(Spot),
    /// A simulation that has not been run for these values yet.
    Unsimulated,
    /// Draws with too many outcomes to go through. It never leaves `expected`.
    Countless,
    /// Something that is only known as a simulation runs. It never leaves a plan.
    Live,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self(Arc::new(Details {
            fault,
            span: None,
            excerpt: None,
            step: None,
            rule: None,
            origin: None,
            field: None,
        }))
    }
}

impl Fault {
    #[cold]
    pub(crate) fn at(self, span: Span) -> Error {
        Error::from(self).at(span)
    }
}

impl Error {
    pub fn new(message: impl Into<ArcStr>) -> Self {
        Fault::Project(message.into()).into()
    }

    /// A time that never comes, which is no fault of the formula.
    pub fn never(reason: impl Into<ArcStr>) -> Self {
        Fault::Never(reason.into()).into()
    }

    /// A name after a dot, at a place in a formula's text, that nothing has.
    pub fn unknown_member(text: &str, span: Span, nearest: Option<&str>) -> Self {
        let suggestion = nearest.map(|it| crate::name::quote_member(it).as_ref().into());
        let name = span.of(text).into();
        Fault::Unknown { what: "column or step", name, within: None, suggestion }
            .at(span)
            .leaving(&text.into(), None)
    }

    /// Stops a formula until `spot` has been computed.
    pub fn pending(spot: Spot) -> Self {
        Fault::Pending(spot).into()
    }

    /// Stops a formula that reads a simulation, where waiting for one is not wanted.
    pub fn unsimulated() -> Self {
        Fault::Unsimulated.into()
    }

    pub fn is_unsimulated(&self) -> bool {
        self.is(&Fault::Unsimulated)
    }

    pub fn is_out_of_work(&self) -> bool {
        self.is(&Fault::TooMuchWork)
    }

    /// Whether the same formula on the same values is sure to fail in this way again.
    pub(crate) fn is_lasting(&self) -> bool {
        use Fault::{Countless, Live, Pending, RulesTooDeep, TooMuchWork, Unsimulated};
        !matches!(self.0.fault, Countless | Live | Pending(_) | RulesTooDeep(_) | TooMuchWork | Unsimulated)
    }

    /// Whether `if_error` may hide it. A blank is no error to a spreadsheet, so hiding one would give another number.
    pub(crate) fn can_be_replaced(&self) -> bool {
        self.is_lasting() && !matches!(self.0.fault, Fault::Blank(_))
    }

    pub(crate) fn is(&self, fault: &Fault) -> bool {
        self.0.fault == *fault
    }

    pub fn pending_on(&self) -> Option<Spot> {
        if let Fault::Pending(spot) = self.0.fault { Some(spot) } else { None }
    }

    pub fn is_never(&self) -> bool {
        self.why_never().is_some()
    }

    /// The reason that [`Self::never`] was given.
    pub fn why_never(&self) -> Option<&str> {
        if let Fault::Never(reason) = &self.0.fault { Some(reason) } else { None }
    }

    /// Where it shows in the formula that was run.
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// The formula in which it began, and the part at fault.
    pub fn excerpt(&self) -> Option<(&str, Span)> {
        self.0.excerpt.as_ref().map(|(text, span)| (text.as_str(), *span))
    }

    pub fn origin(&self) -> Option<Spot> {
        self.0.origin.as_ref().map(|(spot, _)| *spot)
    }

    /// Whether it began in a cell, level or constant, even if it was then put [`within`](Self::within) a place.
    pub fn has_origin(&self) -> bool {
        self.0.origin.is_some()
            || matches!(&self.0.fault, Fault::Within(_, inner) if inner.has_origin() && !inner.is_never())
    }

    /// The field in which to mend it, as given to [`Self::in_field`].
    pub fn field(&self) -> Option<(u64, &str)> {
        self.0.field.as_ref().map(|(owner, field)| (*owner, field.as_str()))
    }

    /// Records the field at fault, unless one further in is known.
    pub fn in_field(mut self, owner: u64, field: &str) -> Self {
        self.edit().field.get_or_insert_with(|| (owner, field.into()));
        self
    }

    /// Text that would mend it, in place of its span.
    pub fn suggestion(&self) -> Option<&str> {
        match &self.0.fault {
            Fault::Unknown { suggestion, .. } if self.0.origin.is_none() && self.0.rule.is_none() => {
                suggestion.as_deref()
            }
            _ => None,
        }
    }

    /// Records the value that it spoiled, unless it came from another.
    pub fn began_in(mut self, spot: Spot, place: impl FnOnce() -> String) -> Self {
        if self.0.origin.is_none() {
            self.edit().origin = Some((spot, place().into()));
        }
        self
    }

    /// The cause alone, for showing beside the place where it began.
    pub fn cause(&self) -> String {
        let Details { fault, step, rule, .. } = &*self.0;
        match (rule, step) {
            (Some(rule), Some(step)) => format!("In the step {step} of the rule {rule}: {fault}"),
            (Some(rule), None) => format!("In the rule {rule}: {fault}"),
            (None, Some(step)) => format!("In the step {step}: {fault}"),
            (None, None) => fault.to_string(),
        }
    }

    fn edit(&mut self) -> &mut Details {
        Arc::make_mut(&mut self.0)
    }

    #[cold]
    pub(crate) fn at(mut self, span: Span) -> Self {
        self.edit().span = Some(span);
        self
    }

    /// Called as it leaves a formula. Only the innermost one is kept.
    #[cold]
    pub(crate) fn leaving(mut self, text: &ArcStr, step: Option<&ArcStr>) -> Self {
        if let (None, None, Some(span)) = (&self.0.excerpt, &self.0.origin, self.0.span) {
            let details = self.edit();
            details.excerpt = Some((text.clone(), span));
            details.step = step.cloned();
        }
        self
    }

    pub(crate) fn in_step(mut self, step: &str) -> Self {
        self.edit().step.get_or_insert_with(|| step.into());
        self
    }

    /// Whether a distribution stood where a number was wanted, in the formula itself.
    pub(crate) fn is_of_distribution(&self) -> bool {
        self.0.rule.is_none() && matches!(self.0.fault, Fault::Kind { found: crate::value::DISTRIBUTION, .. })
    }

    /// Says where it happened, ahead of all that it says already. The formula and the field at fault are kept.
    pub fn within(self, place: impl fmt::Display) -> Self {
        let kept = (self.0.excerpt.clone(), self.0.field.clone());
        let mut outer = Self::from(Fault::Within(place.to_string().into(), self));
        let details = outer.edit();
        (details.excerpt, details.field) = kept;
        outer
    }

    #[cold]
    pub(crate) fn in_rule(mut self, name: impl FnOnce() -> String) -> Self {
        if self.0.rule.is_none() && self.0.origin.is_none() {
            self.edit().rule = Some(name().into());
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.origin {
            Some((_, place)) if !self.is_never() => write!(f, "{place}: {}", self.cause()),
            _ => f.write_str(&self.cause()),
        }
    }
}

impl std::error::Error for Error {}
