//! Keeps the title bar and the menus in step with the page.

use serde::Deserialize;
use tauri::{Manager, Theme, WebviewWindow};

use crate::menu;

#[derive(Deserialize)]
pub struct PageState {
    /// The open project's title.
    project: Option<String>,
    /// Without one, the system's.
    theme: Option<Theme>,
    /// The ids of the menu items that cannot be chosen now, and of those that are ticked.
    disabled: Vec<String>,
    ticked: Vec<String>,
}

#[tauri::command]
pub fn show_state(window: WebviewWindow, state: PageState) -> tauri::Result<()> {
    window.set_title(&state.project.map_or("Prumo".into(), |project| format!("{project} – Prumo")))?;
    window.set_theme(state.theme)?;
    menu::update(window.app_handle(), &state.disabled, &state.ticked)
}
