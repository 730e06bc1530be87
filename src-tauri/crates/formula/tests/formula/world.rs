//! A table `monsters`, a few constants and rules, and a curve `xp` that gives 100 × level.

use prumo_formula::*;

pub const MONSTERS: Handle = Handle(0);
pub const HP: Handle = Handle(1);
const CRIT: Handle = Handle(2);
const KIND: Handle = Handle(3);
const XP: Handle = Handle(4);
const XP_AT: Handle = Handle(5);
const XP_BASE: Handle = Handle(6);
const FIRST_CONSTANT: u32 = 100;
const FIRST_RULE: u32 = 200;

pub const IN_ROW: Context<'static> = Context {
    has_input_columns: false,
    parameters: &[],
    parameter_shapes: &[],
    result: Shape::Unknown,
    row_of: Some(MONSTERS),
    settings_of: None,
    expects: Expects::Value,
};

pub struct Game {
    pub arithmetic: Arithmetic,
    pub table: &'static str,
    pub columns: [&'static str; 3],
    pub keys: [&'static str; 3],
    pub constants: Vec<(&'static str, f64)>,
    rules: Vec<(&'static str, usize)>,
    programs: Vec<Program>,
}

impl Game {
    pub fn new() -> Self {
        Self {
            arithmetic: Arithmetic::Paper,
            table: "monsters",
            columns: ["hp", "crit", "kind"],
            keys: ["wolf", "bear", "ghoul"],
            constants: vec![("crit_damage", 1.5), ("poção", 4.0), ("max level", 50.0)],
            rules: Vec::new(),
            programs: Vec::new(),
        }
    }

    pub fn constant(mut self, name: &'static str, value: f64) -> Self {
        self.constants.push((name, value));
        self
    }

    pub fn with_rule(mut self, name: &'static str, parameters: &[&str], text: &str) -> Self {
        self.rules.push((name, parameters.len()));
        let parameters: Vec<String> = parameters.iter().map(|it| it.to_string()).collect();
        let context = Context { parameters: &parameters, ..Context::default() };
        self.programs.push(compile(text, context, &self).program.unwrap());
        self
    }

    pub fn run(&self, text: &str) -> Result<Value, Error> {
        compile(text, Context::default(), self).program?.run(self, None, &[], &mut Workspace::default())
    }

    pub fn run_in_row(&self, slot: u32, text: &str) -> Result<Value, Error> {
        let row = Some(Row { table: MONSTERS, slot });
        compile(text, IN_ROW, self).program?.run(self, row, &[], &mut Workspace::default())
    }

    /// The value or the error, as it would be shown.
    pub fn show(&self, outcome: Result<Value, Error>) -> String {
        outcome.map_or_else(|error| error.to_string(), |value| value.words(self))
    }

    #[track_caller]
    pub fn gives(&self, cases: &[(&str, &str)]) {
        for (text, wanted) in cases {
            assert_eq!(self.show(self.run(text)), *wanted, "{text}");
        }
    }
}

#[track_caller]
pub fn gives(cases: &[(&str, &str)]) {
    Game::new().gives(cases);
}

fn position<'a>(mut names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<u32> {
    names.position(|it| name::same(it, wanted)).map(|at| at as u32)
}

impl Names for Game {
    fn symbol(&self, wanted: &str) -> Option<Symbol> {
        if let Some(at) = position(self.constants.iter().map(|it| it.0), wanted) {
            return Some(Symbol::Value(Handle(FIRST_CONSTANT + at)));
        }
        if let Some(at) = position(self.rules.iter().map(|it| it.0), wanted) {
            return Some(Symbol::Rule {
                handle: Handle(FIRST_RULE + at),
                parameters: self.rules[at as usize].1,
            });
        }
        let at = position([self.table, "xp", "goal"].into_iter(), wanted)?;
        Some([Symbol::Table(MONSTERS), Symbol::Object(XP), Symbol::Unreadable("a target")][at as usize])
    }

    fn column(&self, _: Handle, wanted: &str) -> Option<(Handle, Shape)> {
        Some((Handle(HP.0 + position(self.columns.into_iter(), wanted)?), Shape::Unknown))
    }

    fn row(&self, _: Handle, key: &str) -> Option<u32> {
        position(self.keys.into_iter(), key)
    }

    fn member(&self, _: Handle, wanted: &str) -> Option<Member> {
        match wanted {
            Member::CALLED => Some(Member::Function { handle: XP_AT, least: 1, most: 1 }),
            "base" => Some(Member::Value(XP_BASE)),
            _ => None,
        }
    }

    fn offers(&self, scope: Scope) -> Vec<Offer> {
        let names: Vec<(&str, OfferKind)> = match scope {
            Scope::Labels(_) => Vec::new(),
            Scope::Project => (self.constants.iter().map(|it| (it.0, OfferKind::Constant)))
                .chain(self.rules.iter().map(|it| (it.0, OfferKind::Rule)))
                .chain([(self.table, OfferKind::Table), ("xp", OfferKind::Curve)])
                .collect(),
            Scope::Columns(_) => self.columns.map(|it| (it, OfferKind::Column)).into(),
            Scope::Rows(_) => self.keys.map(|it| (it, OfferKind::Row)).into(),
            Scope::Members(_) => vec![("at", OfferKind::Function), ("base", OfferKind::Setting)],
        };
        let offer = |(name, kind): (&str, _)| Offer {
            name: name.into(),
            kind,
            detail: String::new(),
            help: String::new(),
            example: None,
        };
        names.into_iter().map(offer).collect()
    }

    fn name_of(&self, handle: Handle) -> String {
        match handle {
            MONSTERS => self.table,
            XP => "xp",
            _ => self.rules[(handle.0 - FIRST_RULE) as usize].0,
        }
        .to_owned()
    }
}

impl World for Game {
    fn arithmetic(&self) -> Arithmetic {
        self.arithmetic
    }

    fn read(&self, spot: Spot) -> Result<Value, Error> {
        let row = spot.index as usize;
        Ok(match spot.series {
            HP => Value::Number([40.0, 120.0, 75.0][row]),
            CRIT => [0.05, 0.1].get(row).map_or(Value::Blank(spot), |crit| Value::Number(*crit)),
            KIND => Value::Text(["beast", "beast", "undead"][row].into()),
            XP_BASE => Value::Number(100.0),
            Handle(constant) => Value::Number(self.constants[(constant - FIRST_CONSTANT) as usize].1),
        })
    }

    fn rows(&self, _: Handle) -> &[u32] {
        &[0, 1, 2]
    }

    fn row_index(&self, row: Row) -> u32 {
        row.slot
    }

    fn rule(&self, rule: Handle) -> Result<&Program, Error> {
        Ok(&self.programs[(rule.0 - FIRST_RULE) as usize])
    }

    fn call(&self, _: Handle, arguments: &[Value]) -> Result<Value, Error> {
        let level = arguments[0].number().filter(|level| (1.0..=100.0).contains(level));
        level.map(|level| Value::Number(100.0 * level)).ok_or_else(|| Error::new("xp has no such level."))
    }

    fn describe(&self, Spot { series, index }: Spot) -> String {
        format!("{}.{}.{}", self.table, self.keys[index as usize], self.columns[(series.0 - HP.0) as usize])
    }

    fn key_of(&self, row: Row) -> &str {
        self.keys[row.slot as usize]
    }
}
