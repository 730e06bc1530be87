//! The commands that the window and the command line share.

pub mod api;
mod commands;
mod typescript;

use std::path::PathBuf;
use std::sync::Arc;

pub use commands::typescript;

/// Where the window keeps what is not part of any project.
#[derive(Clone, Debug)]
pub struct Folders {
    /// For the list of recent projects.
    pub settings: PathBuf,
    /// For new projects that are given no path.
    pub projects: PathBuf,
}

#[derive(Default)]
pub struct Workbench {}

impl Workbench {
    pub fn with_folders(_folders: Folders) -> Self {
        Self {}
    }

    /// Runs a command by name on tokio's blocking threads.
    pub async fn call(
        self: Arc<Self>,
        command: String,
        arguments: serde_json::Value,
    ) -> Result<serde_json::Value, api::Failure> {
        commands::route(&self, &command, arguments)
    }
}
