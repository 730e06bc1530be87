//! Adds steps to a scenario's rules, and refuses where that would change what they do already.

use prumo_formula::{Outline, name};
use prumo_model::engine::SettingKind;
use prumo_model::{Id, Scenario};
use prumo_present::{Answer, Failure};

use super::connecting::Editor;
use super::links::Wiring;
use super::steps::bare_names;
use super::usual::Write;

/// The formula of a rule, and where it is stored.
pub(super) struct RuleText {
    pub home: (Id, &'static str),
    pub place: String,
    pub text: String,
    pub outputs: Vec<String>,
    /// Its last line calls something whose steps are outputs too, which naming that line would lose.
    is_delegated: bool,
}

impl RuleText {
    /// With its first output as a step, if that is needed or the last line only stood for it.
    pub fn spelled_out(&self, needs_first: bool) -> Answer<String> {
        let (outline, first) = (Outline::of(&self.text)?, self.outputs.first().map_or("", String::as_str));
        let is_output = |step: &str| self.outputs.iter().any(|it| name::same(it, step));
        let has_output = outline.lines().iter().any(|it| it.step.as_deref().is_some_and(is_output));
        match outline.lines().last().map(|it| &it.step) {
            Some(Some(last)) if !has_output => Ok(outline.with_step(None, first, &name::quote(last))),
            Some(None) if needs_first && (self.is_delegated || outline.step(first).is_some()) => {
                Err(self.refusal())
            }
            Some(None) if needs_first => Ok(outline.with_result_named(first)),
            _ => Ok(self.text.clone()),
        }
    }

    pub fn refusal(&self) -> Failure {
        Failure::invalid(format!(
            "{} is a formula of your own that cannot be added to safely. Write this into it under Rules.",
            self.place
        ))
    }
}

impl<'a> Wiring<'a> {
    /// The scenario in which to change a setting, so that all those that share it stay alike.
    fn home_of(&self, setting: &str) -> Answer<&'a Scenario> {
        let holder = self
            .holder(setting)
            .ok_or_else(|| Failure::invalid(format!("This scenario has no setting {setting}.")))?;
        let sharing = self
            .project
            .likeness(holder)
            .take_while(|it| holder.engine().shares(setting) && it.engine().name == holder.engine().name);
        Ok(self.project.giver(holder, setting).or(sharing.last()).unwrap_or(holder))
    }

    /// A hit that only calls one of the project's rules with its two units is changed there.
    pub(super) fn rule_text(&self, rule: &str) -> Answer<RuleText> {
        let (project, home) = (self.project, self.home_of(rule)?);
        let setting = home.engine().setting(rule).ok_or_else(Failure::outdated)?;
        let default = if let SettingKind::Rule { default, .. } = setting.kind { default } else { None };
        let own = Some(project.scenario_text(home, rule))
            .filter(|it| !it.is_empty())
            .or(default)
            .unwrap_or_default();
        let outline = Outline::of(own).map_err(|it| it.within(project.reference(home.id, rule)))?;
        let callee = outline
            .lines()
            .first()
            .filter(|it| it.step.is_none())
            .and_then(|it| project.rule(project.named(it.callee()?)?.id()));
        let inputs = setting.inputs().iter().take(2).map(|it| it.0);
        let callee =
            callee.filter(|it| rule == "hit" && it.parameters.iter().take(2).map(String::as_str).eq(inputs));
        let outputs = Wiring::of(project, home).outputs(setting);
        let (slot, text) =
            callee.map_or(((home.id, setting.name), own), |it| ((it.id, "formula"), &it.formula.text));
        let reach = project.reach_of(home, rule);
        let mut others = reach.callable(project).map(|it| it.1).filter(|it| it.text() != text);
        let is_delegated = others
            .any(|it| it.step_names().any(|step| outputs.iter().skip(1).any(|it| name::same(it, step))));
        Ok(RuleText {
            home: slot,
            place: project.reference(slot.0, slot.1),
            text: text.to_owned(),
            outputs,
            is_delegated,
        })
    }

    /// The scenarios that may share a rule with this one.
    pub(super) fn relatives(&self) -> impl Iterator<Item = &'a Scenario> {
        let project = self.project;
        let root = move |scenario| project.likeness(scenario).last().map(|it| it.id);
        let own = root(self.scenario());
        project.scenarios().filter(move |it| root(it) == own)
    }
}

impl Editor<'_, '_> {
    pub fn set_rule(&mut self, wiring: &Wiring<'_>, setting: &str, text: &str) -> Answer<()> {
        self.enter(wiring.home_of(setting)?.id, setting, text)
    }

    /// All of the writes are for one rule.
    pub(super) fn write_rule(&mut self, wiring: &Wiring<'_>, writes: &[Write]) -> Answer<()> {
        let Some(Write { rule, step, formula, .. }) = writes.first() else { return Ok(()) };
        if step.is_empty() {
            return self.set_rule(wiring, rule, formula);
        }
        let old = wiring.rule_text(rule)?;
        let outline = Outline::of(&old.text)?;
        let writes =
            writes.iter().filter(|it| it.unless.as_ref().is_none_or(|step| outline.step(step).is_none()));
        let needs_first = writes.clone().any(|it| old.outputs.first().is_some_and(|first| it.touches(first)));
        let is_ours = |it: &Write| {
            old.outputs.contains(&it.step) || it.joint.is_some() || outline.step(&it.step).is_some()
        };
        // A new step would take the place of a constant that the formula reads.
        let hides =
            |it: &Write| !is_ours(it) && bare_names(&old.text).iter().any(|word| name::same(word, &it.step));
        let text = old.spelled_out(needs_first)?;
        let spelled_out = Outline::of(&text)?;
        // Only a plain number is replaced, or a chance of one.
        let drops = |it: &Write| {
            it.joint.is_none()
                && spelled_out
                    .step(&it.step)
                    .is_some_and(|line| !bare_names(spelled_out.formula(line)).is_empty())
        };
        if writes.clone().any(|it| hides(it) || drops(it)) {
            return Err(old.refusal());
        }
        let text = writes.into_iter().try_fold(text.clone(), |text, write| write.apply(&text))?;
        self.enter(old.home.0, old.home.1, &text)
    }
}
