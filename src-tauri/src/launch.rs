//! The project that the system asks the window to open. The page opens it, and so can show why it would not open.

use std::path::PathBuf;

use parking_lot::Mutex;
use tauri::State;

pub struct LaunchFile(Mutex<Option<PathBuf>>);

impl LaunchFile {
    pub fn from_arguments() -> Self {
        let absolute = |file| std::path::absolute(&file).unwrap_or_else(|_| PathBuf::from(file));
        Self(Mutex::new(std::env::args_os().nth(1).map(absolute)))
    }
}

/// Gives it once.
#[tauri::command]
pub fn launch_file(file: State<'_, LaunchFile>) -> Option<String> {
    let path = file.0.lock().take()?;
    Some(path.to_string_lossy().into_owned())
}

/// macOS gives a double-clicked file as an event, which may come before the page listens or long after.
#[cfg_attr(not(target_os = "macos"), expect(dead_code))]
pub fn offer(app: &tauri::AppHandle, urls: &[tauri::Url]) {
    use tauri::{Emitter, Manager};

    let path = urls.iter().find_map(|url| url.to_file_path().ok());
    *app.state::<LaunchFile>().0.lock() = path;
    app.emit("launch-file", ()).ok();
}
