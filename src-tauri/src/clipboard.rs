//! The Edit menu's clipboard items. Tauri's own do nothing on Linux, so there the webview is told directly.

#[cfg(target_os = "linux")]
pub use linux::{add_items, perform};
#[cfg(not(target_os = "linux"))]
pub use predefined::{add_items, perform};

type Submenu<'a> = tauri::menu::SubmenuBuilder<'a, tauri::Wry, tauri::AppHandle>;

#[cfg(target_os = "linux")]
mod linux {
    use tauri::menu::MenuItem;
    use tauri::{AppHandle, Manager};
    use webkit2gtk::WebViewExt;

    use super::Submenu;

    /// WebKit's editing command, which is the item's id too; its label; its shortcut.
    const ITEMS: [(&str, &str, &str); 4] = [
        ("Cut", "Cu&t", "Ctrl+X"),
        ("Copy", "&Copy", "Ctrl+C"),
        ("Paste", "&Paste", "Ctrl+V"),
        ("SelectAll", "Select &All", "Ctrl+A"),
    ];

    pub fn add_items<'a>(app: &AppHandle, menu: Submenu<'a>) -> tauri::Result<Submenu<'a>> {
        ITEMS.into_iter().try_fold(menu, |menu, (id, label, keys)| {
            Ok(menu.item(&MenuItem::with_id(app, id, label, true, Some(keys))?))
        })
    }

    /// Carries out the item with this id, and says whether it was a clipboard item.
    pub fn perform(app: &AppHandle, id: &str) -> tauri::Result<bool> {
        let Some((command, ..)) = ITEMS.into_iter().find(|(command, ..)| *command == id) else {
            return Ok(false);
        };
        for window in app.webview_windows().values() {
            window.with_webview(move |webview| webview.inner().execute_editing_command(command))?;
        }
        Ok(true)
    }
}

#[cfg(not(target_os = "linux"))]
mod predefined {
    use tauri::AppHandle;

    use super::Submenu;

    pub fn add_items<'a>(_: &AppHandle, menu: Submenu<'a>) -> tauri::Result<Submenu<'a>> {
        Ok(menu.cut().copy().paste().select_all())
    }

    pub fn perform(_: &AppHandle, _: &str) -> tauri::Result<bool> {
        Ok(false)
    }
}
