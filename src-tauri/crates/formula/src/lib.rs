//! The formula language: parse, compile, evaluate, explain.
//!
//! It knows nothing of projects. Names come from a [`Names`], and values from a [`World`].

mod arithmetic;
mod assist;
pub mod code;
mod compile;
pub mod date;
mod dice;
mod distribution;
mod draw;
mod error;
mod estimated;
mod eval;
mod explain;
mod functions;
mod heap;
mod item;
mod lexer;
pub mod limits;
mod lines;
pub mod name;
mod odds;
mod outline;
mod parser;
mod plan;
mod program;
mod relink;
mod reuse;
mod roll;
mod span;
mod stage;
mod stream;
mod syntax;
mod trail;
mod units;
mod value;
mod wording;
mod world;

pub use arithmetic::{Arithmetic, Rounding, decimal_text, number_text, parse_decimal};
pub use assist::{Offers, TokenClass, highlight, offers, rename_text_arguments, rename_words};
pub use compile::{Compiled, Context, Expects, Mention, Read, Warning, compile, keep_last_line};
pub use dice::Term;
pub use distribution::Distribution;
pub use error::Error;
pub use estimated::Estimated;
pub use eval::{BuildKernel, Builds, PickInput, Steps, Workspace};
pub use explain::{Trace, TraceSource};
pub use functions::{Function, functions};
pub use heap::Heap;
pub use item::{INDIVIDUAL_RECORD, Item, STAND_IN_RECORD, Unpacked};
pub use odds::{Costs, Ladder};
pub use outline::{Base, Joint, Line, Outline};
pub use plan::{Answer, Call, Changes, Output, Plan, Test, Tree};
pub use program::Program;
pub use relink::{
    BareName, Meaning, Pin, relink, rename_loose_members, rename_loose_texts, rename_pinned, rename_steps,
    respell_bare_names,
};
pub use roll::Roll;
pub use span::Span;
pub use stage::{Field, Stage, State, Terms};
pub use stream::{Chance, Stream};
pub use units::{MemberCall, member_call, unit_sources};
pub use value::{List, Value};
pub use world::{Example, Handle, Member, Names, Offer, OfferKind, Row, Scope, Shape, Spot, Symbol, World};
