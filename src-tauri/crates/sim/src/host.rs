//! What an engine that starts programs needs from the computer. None of it comes from the project's file.

use std::any::Any;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

/// The commands that the user lets one project start.
pub trait Consents: Send + Sync {
    fn has(&self, command: &str) -> bool;
    fn add(&self, command: &str);
}

pub struct Host {
    /// The project's.
    pub folder: PathBuf,
    /// The processes that wait for more work. They end as they are dropped.
    pub idle: Mutex<Vec<Box<dyn Any + Send>>>,
    consents: Box<dyn Consents>,
    generation: AtomicU64,
}

impl std::fmt::Debug for Host {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Host").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl Host {
    pub fn new(folder: PathBuf, consents: impl Consents + 'static) -> Self {
        let host =
            Self { folder, idle: Mutex::default(), consents: Box::new(consents), generation: 0.into() };
        host.forget_runs();
        host
    }

    pub fn allows(&self, command: &str) -> bool {
        self.consents.has(command)
    }

    pub fn allow(&self, command: &str) {
        self.consents.add(command);
    }

    /// No two hosts have the same, so a copy of a project in another folder shares no results.
    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::Relaxed)
    }

    pub fn forget_runs(&self) {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        self.generation.store(NEXT.fetch_add(1, Ordering::Relaxed), Ordering::Relaxed);
        self.idle.lock().clear();
    }
}

/// Without this flag, Windows flashes a console for each program that the window starts.
pub const CREATE_NO_WINDOW: u32 = 0x0800_0000;
