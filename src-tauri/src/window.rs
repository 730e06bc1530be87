//! Keeps the title bar and the menus in step with the page, and closes the window without losing typing.

use std::thread;
use std::time::Duration;

use serde::Deserialize;
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Emitter, Manager, Theme, Url, WebviewWindow, Window, WindowEvent, Wry};

use crate::menu;

/// How long a page that does not answer can keep the window open.
const PATIENCE: Duration = Duration::from_secs(3);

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

/// The content security policy does not cover navigation, as by a link that is dropped on the window.
pub fn stay_on_the_page() -> TauriPlugin<Wry> {
    let is_own = |url: &Url| match (url.scheme(), url.host_str()) {
        ("tauri" | "about", _) => true,
        (_, Some("tauri.localhost")) => cfg!(windows),
        (_, host) => tauri::is_dev() && host == Some("localhost"),
    };
    tauri::plugin::Builder::new("stay").on_navigation(move |_, url| is_own(url)).build()
}

pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::CloseRequested { api, .. } = event
        && leave(window.app_handle()).is_ok()
    {
        api.prevent_close();
    }
}

/// Lets the page store what is being typed. It then calls [`quit`].
pub fn leave(app: &AppHandle) -> tauri::Result<()> {
    let impatient = app.clone();
    thread::spawn(move || {
        thread::sleep(PATIENCE);
        quit(impatient);
    });
    app.emit("leaving", ())
}

#[tauri::command]
pub fn quit(app: AppHandle) {
    app.exit(0);
}
