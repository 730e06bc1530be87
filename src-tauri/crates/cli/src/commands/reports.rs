//! What `check` writes for a build server: JUnit XML, and a summary in Markdown.

use std::path::{Path, PathBuf};

use clap::Args;
use prumo_workbench::api::{Failure, Problem, ScenarioFinding, Severity, Status, TargetView};
use prumo_workbench::resolved;
use prumo_workbench::{Answer, Workbench};

use super::check::{fails, target_row};

/// A summary has a size limit on most servers.
const PROBLEMS_SUMMARIZED: usize = 50;

#[derive(Args)]
pub struct Reports {
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "PATH")]
    junit: Option<PathBuf>,
    /// Also write a summary in Markdown
    #[arg(long, value_name = "PATH")]
    summary: Option<PathBuf>,
}

pub struct Findings<'a> {
    pub file: &'a Path,
    pub targets: &'a [TargetView],
    pub problems: &'a [Problem],
    pub warnings: &'a [ScenarioFinding],
    pub is_strict: bool,
}

impl Reports {
    pub fn write(&self, workbench: &Workbench, findings: &Findings<'_>) -> Answer<()> {
        for (path, text) in [(&self.junit, findings.junit()), (&self.summary, findings.summary())] {
            let Some(path) = path else { continue };
            let folder = path.parent().unwrap_or(Path::new(""));
            std::fs::create_dir_all(folder)
                .map_err(|error| Failure::invalid(format!("{}: {error}.", folder.display())))?;
            if is_step_summary(path) {
                workbench.append_to_file(path, format!("\n{text}").as_bytes())?;
            } else {
                workbench.write_file(path, text.as_bytes())?;
            }
        }
        Ok(())
    }
}

/// GitHub's summary of a step, which the step's other commands write to as well.
fn is_step_summary(path: &Path) -> bool {
    std::env::var_os("GITHUB_STEP_SUMMARY")
        .is_some_and(|summary| resolved(summary.as_ref()) == resolved(path))
}

impl Findings<'_> {
    fn name(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A test for each target, and one for the content.
    fn junit(&self) -> String {
        let suite = xml(&self.name());
        let mut cases: Vec<(String, String, &str, String)> = Vec::new();
        for target in self.targets {
            let [status, name, value, band, note] = target_row(target);
            let outcome = match target.status {
                Status::Met => "system-out",
                Status::Error => "error",
                _ if fails(target, self.is_strict) => "failure",
                _ => "skipped",
            };
            let wanted = if band.is_empty() { band } else { format!(", wanted {band}") };
            let group = if target.group.is_empty() { "targets" } else { &target.group };
            let text = format!("{}: {value}{wanted}. {note}", status.to_lowercase());
            cases.push((xml(group), xml(&name), outcome, text.trim_end().to_owned()));
        }
        let errors: Vec<String> =
            self.problems.iter().map(|it| format!("{}: {}", it.place.label, it.message)).collect();
        let outcome = if errors.is_empty() { "system-out" } else { "error" };
        cases.push((
            "content".to_owned(),
            "The content has no errors".to_owned(),
            outcome,
            errors.join("\n"),
        ));

        let count = |outcome| cases.iter().filter(|case| case.2 == outcome).count();
        let (tests, failures, errors, skipped) =
            (cases.len(), count("failure"), count("error"), count("skipped"));
        let totals = format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#);
        let case = |(group, name, outcome, text): &(String, String, &str, String)| {
            let first_line = xml(text.lines().next().unwrap_or_default());
            let message =
                if *outcome == "system-out" { String::new() } else { format!(r#" message="{first_line}""#) };
            let inside = format!("<{outcome}{message}>{}</{outcome}>", xml(text));
            format!("    <testcase classname=\"{suite}.{group}\" name=\"{name}\">{inside}</testcase>\n")
        };
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"prumo check\" {totals}>\n  \
             <testsuite name=\"{suite}\" {totals} skipped=\"{skipped}\">\n{}  </testsuite>\n</testsuites>\n",
            cases.iter().map(case).collect::<String>()
        )
    }

    fn summary(&self) -> String {
        let met = self.targets.iter().filter(|target| target.status == Status::Met).count();
        let passes = self.problems.is_empty() && !self.targets.iter().any(|it| fails(it, self.is_strict));
        let verdict = if passes { "passed" } else { "failed" };
        let mut lines = vec![
            format!("## {}: the balance check {verdict}\n", markdown(&self.name())),
            format!("Targets that hold: {met} of {}.\n", self.targets.len()),
        ];
        if !self.targets.is_empty() {
            lines.push(
                "| Status | Target | Value | Wanted | Owner | Note |\n|---|---|--:|---|---|---|".to_owned(),
            );
        }
        let mut targets: Vec<&TargetView> = self.targets.iter().collect();
        targets.sort_by_key(|target| target.status == Status::Met);
        for target in targets {
            let [status, name, value, band, note] = target_row(target).map(|cell| markdown(cell.trim()));
            let status = if target.status == Status::Met { status } else { format!("**{status}**") };
            lines.push(format!(
                "| {status} | {name} | {value} | {band} | {} | {note} |",
                markdown(&target.owner)
            ));
        }
        if !self.problems.is_empty() {
            lines.push("\n### Errors in the content\n".to_owned());
        }
        let problem =
            |it: &Problem| format!("- **{}**: {}", markdown(&it.place.label), markdown(&it.message));
        lines.extend(self.problems.iter().take(PROBLEMS_SUMMARIZED).map(problem));
        if self.problems.len() > PROBLEMS_SUMMARIZED {
            lines.push("- There are more: run `prumo check` to see them.".to_owned());
        }
        let warnings =
            self.warnings.iter().filter(|it| it.severity == Severity::Warning).take(PROBLEMS_SUMMARIZED);
        let warnings: Vec<String> = warnings
            .map(|it| format!("- **{}**: {}", markdown(&it.place.label), markdown(&it.message)))
            .collect();
        lines.extend(
            (!warnings.is_empty()).then(|| "\n### Warnings\n".to_owned()).into_iter().chain(warnings),
        );
        lines.join("\n") + "\n"
    }
}

fn xml(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' | '\n' | '\t' => format!("&#{};", u32::from(c)),
        // XML cannot hold these even as references.
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

fn markdown(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_control() => " ".to_owned(),
        _ if r"\`*_[]<>|&~#$@".contains(c) => format!("\\{c}"),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}
