//! The system's open and save dialogs. The page gets a path to hand to the workbench, and never the file.

use std::path::PathBuf;

use serde::Deserialize;
use tauri::WebviewWindow;
use tauri_plugin_dialog::DialogExt;

#[derive(Deserialize)]
pub struct FileRequest {
    title: String,
    /// The kind of file, in words.
    kind: String,
    extensions: Vec<String>,
    folder: Option<PathBuf>,
    /// The name to suggest. With one, the dialog saves; without, it opens.
    save_as: Option<String>,
    #[serde(default)]
    is_folder: bool,
}

/// The chosen path, or nothing if the user cancels.
#[tauri::command]
pub async fn pick_file(window: WebviewWindow, request: FileRequest) -> Result<Option<String>, String> {
    tauri::async_runtime::spawn_blocking(move || ask(&window, request))
        .await
        .map(|path| path.map(|path| path.to_string_lossy().into_owned()))
        .map_err(|error| error.to_string())
}

fn ask(window: &WebviewWindow, request: FileRequest) -> Option<PathBuf> {
    let extensions: Vec<&str> = request.extensions.iter().map(String::as_str).collect();
    let mut dialog = window.dialog().file().set_parent(window).set_title(request.title);
    // Among its recent files, where it would start, GTK does not accept a typed folder.
    let home = || std::env::home_dir().filter(|_| request.is_folder);
    if let Some(folder) = request.folder.filter(|folder| folder.is_dir()).or_else(home) {
        dialog = dialog.set_directory(folder);
    }
    if request.is_folder {
        return dialog.blocking_pick_folder()?.into_path().ok();
    }
    let dialog = dialog.add_filter(request.kind, &extensions);
    let Some(name) = request.save_as else {
        return dialog.add_filter("All files", &["*"]).blocking_pick_file()?.into_path().ok();
    };
    let path = dialog.set_file_name(name).blocking_save_file()?.into_path().ok()?;
    Some(with_ending(path, extensions.first()?))
}

/// GTK adds no ending to a bare name. One is added here, unless that would overwrite a file unasked.
fn with_ending(path: PathBuf, extension: &str) -> PathBuf {
    let completed = path.with_extension(extension);
    if path.extension().is_some() || completed.exists() { path } else { completed }
}
