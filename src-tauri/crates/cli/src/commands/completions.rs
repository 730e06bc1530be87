use clap::CommandFactory;
use clap_complete::Shell;
use prumo_workbench::Answer;

use crate::arguments::Arguments;
use crate::{Ending, output};

pub fn run(shell: Shell) -> Answer<Ending> {
    // Into memory first, since the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "prumo", &mut script);
    output::bytes(&script).map(|()| Ending::Done)
}
