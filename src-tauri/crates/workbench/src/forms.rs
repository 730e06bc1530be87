use prumo_present::forms::form;
use prumo_present::{ById, Form, Nothing};

use crate::{Answer, Workbench};

impl Workbench {
    pub fn form(&self, ById { id }: ById) -> Answer<Form> {
        let project = &self.state()?.project;
        form(project, &project.problems(), id.parse()?, self.typing())
    }

    pub fn constants(&self, _: Nothing) -> Answer<Vec<Form>> {
        let project = &self.state()?.project;
        let problems = project.problems();
        project.constants().map(|constant| form(project, &problems, constant.id, self.typing())).collect()
    }
}
