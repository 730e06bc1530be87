//! How an engine calls the project's rules.
//!
//! An engine declares each rule as a setting with its inputs, lists its outputs in [`rules!`](crate::rules), and
//! implements [`Scene`] to give the inputs their values.

use prumo_formula::{Answer, Call, Error, Field, Output, Plan, Program, Spot, Stage, World, name};
use prumo_model::Project;
use prumo_model::engine::{Role, Word};

use crate::{MappedRow, Outcome, Setup};

/// The state of a run, as one call of a rule sees it.
pub trait Scene: Stage {
    /// The value of the input that a rule declares at this position and by this name.
    fn input(&mut self, position: usize, name: &str) -> Field;
    /// Whom a call with these inputs is about, for its error: "hero on rat".
    fn subject(&mut self, inputs: &[Field]) -> String;
}

/// Declares `Rules`, with a field for each rule, so that no call looks a name up.
///
/// The first line names the fields' type, and any arguments that `Rules::new` takes after the set-up. Each other line is
/// `setting: number of outputs = outputs;`.
#[macro_export]
macro_rules! rules {
    ($rule:ident($($argument:ident: $type:ty),*); $($name:ident: $count:tt = $outputs:expr;)*) => {
        pub(super) struct Rules<'a> {
            $(pub $name: $rule<'a, $count>,)*
        }

        impl<'a> Rules<'a> {
            pub fn new(setup: &$crate::Setup<'a>, $($argument: $type),*) -> $crate::Outcome<Self> {
                Ok(Self { $($name: $rule::new(setup, stringify!($name), $outputs)?,)* })
            }
        }
    };
}

/// A rule with `N` outputs. `P` keeps its plans: an engine whose keys are not small numbers brings its own.
pub struct Rule<'a, const N: usize, P = PlanTable<'a, N>> {
    pub name: &'static str,
    pub inputs: &'static [Word],
    /// The outputs where the scenario gives no formula.
    pub defaults: [f64; N],
    pub plans: P,
    /// For an engine that lends out an answer that no plan gave.
    pub kept: Answer<N>,
    setup: Setup<'a>,
    program: Option<&'a Program>,
    outputs: &'a [Output; N],
    cell: Option<Box<Cell>>,
}

/// Where a rule stands that is a cell's formula, and no setting.
struct Cell {
    mapped: MappedRow,
    role: &'static Role,
    row: prumo_formula::Row,
    /// The place of each of its parameters among the rule's inputs.
    positions: Vec<usize>,
}

/// Three small numbers, such as two kinds of unit and a skill. Calls with the same key must have the same fixed inputs.
pub type PlanKey = [usize; 3];

/// A plan for each [`PlanKey`], found by indexing alone.
#[derive(Default)]
pub struct PlanTable<'a, const N: usize> {
    indexes: Vec<Vec<Vec<Option<u32>>>>,
    plans: Vec<Plan<'a, N>>,
}

impl<'a, const N: usize> PlanTable<'a, N> {
    /// By the place that its rule gave.
    #[inline(always)]
    pub fn at(&mut self, index: u32) -> Option<&mut Plan<'a, N>> {
        self.plans.get_mut(index as usize)
    }
}

impl<'a, const N: usize, P: Default> Rule<'a, N, P> {
    /// A rule that the scenario's engine does not declare counts as not given.
    pub fn new(setup: &Setup<'a>, name: &'static str, outputs: &'a [Output; N]) -> Outcome<Self> {
        let setting = setup.scenario.engine().setting(name);
        Ok(Self {
            name,
            inputs: setting.map_or(&[], |it| it.inputs()),
            defaults: outputs.each_ref().map(Output::otherwise),
            plans: P::default(),
            kept: Answer::new([0.0; N], Vec::new()),
            setup: *setup,
            program: if setting.is_some() { setup.rule(name)? } else { None },
            outputs,
            cell: None,
        })
    }

    /// The formula that a row has for a role. Its column may take any of the inputs, in any order.
    pub fn of_cell(
        setup: &Setup<'a>,
        (mapped, role, cell): (&MappedRow, &'static Role, Spot),
        inputs: &'static [Word],
        outputs: &'a [Output; N],
    ) -> Outcome<Self> {
        let project = setup.project;
        let position = |parameter: &String| {
            inputs.iter().position(|(input, _)| name::same(input, parameter)).ok_or_else(|| {
                let all: Vec<&str> = inputs.iter().map(|it| it.0).collect();
                let cause =
                    format!("Its column has the input {parameter}, but can have only {}.", all.join(", "));
                mapped.fault(project, role, cause)
            })
        };
        let positions = project.parameters_of(cell).iter().map(position).collect::<Outcome<_>>()?;
        let (program, row) = project
            .cell_formula(cell)
            .ok_or_else(|| mapped.fault(project, role, "This formula is in error."))?;
        Ok(Self {
            name: role.names[0],
            inputs,
            defaults: outputs.each_ref().map(Output::otherwise),
            plans: P::default(),
            kept: Answer::new([0.0; N], Vec::new()),
            setup: *setup,
            program: Some(program),
            outputs,
            cell: Some(Cell { mapped: mapped.clone(), role, row, positions }.into()),
        })
    }

    pub fn project(&self) -> &'a Project {
        self.setup.project
    }

    pub fn outputs(&self) -> &'a [Output; N] {
        self.outputs
    }

    pub fn program(&self) -> Option<&'a Program> {
        self.program
    }

    /// Whether its formula reads the input at a position.
    pub fn reads(&self, input: usize) -> bool {
        let parameter =
            self.cell.as_ref().map_or(Some(input), |it| it.positions.iter().position(|at| *at == input));
        self.program.zip(parameter).is_some_and(|(program, parameter)| program.reads_parameter(parameter))
    }

    /// As a REF names it.
    pub fn place(&self) -> String {
        match &self.cell {
            Some(cell) => cell.mapped.place_of(self.setup.project, cell.role),
            None => self.setup.place(self.name),
        }
    }

    /// Says that an error happened in a call about a subject.
    pub fn fault(&self, error: Error, subject: &str) -> Error {
        match &self.cell {
            Some(cell) => {
                cell.mapped.in_role(self.setup.project, cell.role, error.within(format!("For {subject}")))
            }
            None => self.setup.in_rule(error, self.name, subject),
        }
    }

    #[inline]
    pub fn is_given(&self) -> bool {
        self.program.is_some()
    }

    /// The formula with its inputs, if the rule is given.
    pub fn call(&self, scene: &mut impl Scene) -> Option<Call<'a, N>> {
        let program = self.program?;
        let input = |at: usize| scene.input(at, self.inputs[at].0);
        let inputs = match &self.cell {
            Some(cell) => cell.positions.iter().copied().map(input).collect(),
            None => (0..self.inputs.len()).map(input).collect(),
        };
        Some(Call { program, row: self.cell.as_ref().map(|it| it.row), inputs, outputs: self.outputs })
    }

    /// Runs the formula with no plan. This is slow, but its error gives the cause and the place.
    #[inline(never)]
    pub fn run_as_written(&self, scene: &mut impl Scene) -> Outcome<[f64; N]> {
        let Answer { outputs, changes, .. } = self.answer_as_written(scene)?;
        changes.into_iter().for_each(|(change, value)| scene.emit(change, value));
        Ok(outputs)
    }

    /// As `run_as_written`, but it gives the changes too, and emits none.
    pub fn answer_as_written(&self, scene: &mut impl Scene) -> Outcome<Answer<N>> {
        let Some(call) = self.call(scene) else { return Ok(Answer::new(self.defaults, Vec::new())) };
        call.run(self.setup.project, scene).map_err(|error| self.fault(error, &scene.subject(&call.inputs)))
    }
}

impl<'a, const N: usize> Rule<'a, N> {
    /// Runs a given rule by its plan. On failure, `run_as_written` from the same random numbers says why.
    #[inline(always)]
    pub fn run(&mut self, key: PlanKey, scene: &mut impl Scene) -> Outcome<&[f64; N]> {
        self.plan(key, scene).and_then(|plan| plan.run(scene)).ok_or_else(plan_failed)
    }

    /// The plan for a key, made on first use. `None` if the rule is not given.
    #[inline(always)]
    pub fn plan(&mut self, key: PlanKey, scene: &mut impl Scene) -> Option<&mut Plan<'a, N>> {
        let index = self.index_of(key).or_else(|| self.add_plan(key, scene))?;
        self.plans.at(index)
    }

    /// The place of a plan that was made before. It stays the same.
    #[inline(always)]
    pub fn index_of(&self, key: PlanKey) -> Option<u32> {
        *self.plans.indexes.get(key[0])?.get(key[1])?.get(key[2])?
    }

    /// Makes the plan for a key that has none, and gives its place.
    #[cold]
    pub fn add_plan(&mut self, [a, b, c]: PlanKey, scene: &mut impl Scene) -> Option<u32> {
        let plan = Plan::new(self.call(scene)?, self.setup.project, scene);
        let PlanTable { indexes, plans } = &mut self.plans;
        plans.push(plan);
        Some(*grown(grown(grown(indexes, a), b), c).insert(plans.len() as u32 - 1))
    }
}

/// The error of a plan, which knows no cause. Users never see it: the engine runs the rule again as written.
#[cold]
pub fn plan_failed() -> Error {
    Error::new("A rule failed.")
}

/// The item at a place of a list, which grows to have one.
#[inline(always)]
pub fn grown<T: Default>(list: &mut Vec<T>, at: usize) -> &mut T {
    #[cold]
    #[inline(never)]
    fn grow<T: Default>(list: &mut Vec<T>, at: usize) -> &mut T {
        list.resize_with(at + 1, T::default);
        &mut list[at]
    }
    if at < list.len() { &mut list[at] } else { grow(list, at) }
}
