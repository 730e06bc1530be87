//! The menu bar. An item's id names an action in `ui/src/app/actions.ts`, and choosing it sends the page that id.
//!
//! The page binds the same shortcuts, for the webviews that take keys before the menu does. Whichever of the
//! two sees a key first consumes it, so it acts once.

use Entry::{Action, Clipboard, Engines, Line, Tick};
use tauri::menu::{CheckMenuItem, Menu, MenuEvent, MenuItem, MenuItemKind, SubmenuBuilder};
use tauri::{AppHandle, Emitter, Wry};

use crate::{clipboard, window};

enum Entry {
    /// Id, label and shortcut.
    Action(&'static str, &'static str, Option<&'static str>),
    Tick(&'static str, &'static str, Option<&'static str>),
    Clipboard,
    /// An item for each engine, which makes a scenario of it.
    Engines,
    Line,
}

const QUIT: &str = "quit";

const FILE: &[Entry] = &[
    Action("new", "&New Project", Some("CmdOrCtrl+N")),
    Action("open", "&Open…", Some("CmdOrCtrl+O")),
    Action("save_as", "Save a Copy &As…", Some("CmdOrCtrl+Shift+S")),
    Action("backups", "Restore a &Backup…", None),
    Action("merge", "&Merge Another Copy…", None),
    Line,
    Action("import", "&Import…", Some("CmdOrCtrl+I")),
    Action("import_folder", "Import a &Folder…", None),
    Action("export", "&Export…", Some("CmdOrCtrl+E")),
    Line,
    Action("snapshot", "Take a &Snapshot…", None),
    Action("report", "Save a &Report…", None),
    Line,
    Action("close", "&Close Project", Some("CmdOrCtrl+W")),
    Action(QUIT, "&Quit", Some("CmdOrCtrl+Q")),
];

const EDIT: &[Entry] = &[
    Action("undo", "&Undo", Some("CmdOrCtrl+Z")),
    Action("redo", "&Redo", Some("CmdOrCtrl+Shift+Z")),
    Line,
    Clipboard,
    Line,
    Action("find", "&Find Anything…", Some("CmdOrCtrl+K")),
];

const ADD: &[Entry] = &[
    Action("new_table", "&Table…", None),
    Action("new_curve", "&Curve", None),
    Action("new_constant", "Co&nstant", None),
    Action("new_rule", "&Rule", None),
    Line,
    Engines,
    Line,
    Action("new_target", "Tar&get", None),
    Action("new_chart", "C&hart", None),
    Action("new_search", "&Search for the Best Builds", None),
    Action("new_matchups", "&Matchups", None),
    Action("new_variant", "&Variant…", None),
];

const VIEW: &[Entry] = &[
    Action("back", "&Back", Some("CmdOrCtrl+[")),
    Action("forward", "&Forward", Some("CmdOrCtrl+]")),
    Line,
    Tick("sidebar", "&Sidebar", Some("CmdOrCtrl+B")),
    Tick("inspector", "&Explain Panel", Some("CmdOrCtrl+J")),
    Tick("read_only", "&Read-Only Mode", None),
    Line,
    Tick("theme_system", "S&ystem Theme", None),
    Tick("theme_light", "&Light Theme", None),
    Tick("theme_dark", "&Dark Theme", None),
];

const HELP: &[Entry] = &[
    Action("help", "&Help on This Screen", Some("F1")),
    Action("shortcuts", "&Keyboard Shortcuts", Some("Shift+F1")),
    Action("about", "&About Prumo", None),
];

pub fn build(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let bar = Menu::new(app)?;
    // macOS gives the first menu the application's name.
    if cfg!(target_os = "macos") {
        bar.append(&SubmenuBuilder::new(app, "Prumo").hide().hide_others().show_all().build()?)?;
    }
    for (title, entries) in
        [("&File", FILE), ("&Edit", EDIT), ("&Add", ADD), ("&View", VIEW), ("&Help", HELP)]
    {
        let mut menu = SubmenuBuilder::new(app, title);
        for entry in entries {
            menu = match *entry {
                Action(id, label, keys) => menu.item(&MenuItem::with_id(app, id, label, true, keys)?),
                Tick(id, label, keys) => {
                    menu.item(&CheckMenuItem::with_id(app, id, label, true, false, keys)?)
                }
                Clipboard => clipboard::add_items(app, menu)?,
                Engines => prumo_engines::ALL.iter().fold(menu, |menu, engine| {
                    menu.text(
                        format!("new_scenario.{}", engine.runner.declaration.name),
                        engine.template.menu_label,
                    )
                }),
                Line => menu.separator(),
            };
        }
        bar.append(&menu.build()?)?;
    }
    Ok(bar)
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    if let Err(error) = perform(app, event.id().as_ref()) {
        eprintln!("error: a menu item failed: {error}");
    }
}

fn perform(app: &AppHandle, id: &str) -> tauri::Result<()> {
    if id == QUIT {
        window::leave(app)?;
    } else if !clipboard::perform(app, id)? {
        app.emit("menu", id)?;
    }
    Ok(())
}

pub fn update(app: &AppHandle, disabled: &[String], ticked: &[String]) -> tauri::Result<()> {
    let Some(bar) = app.menu() else { return Ok(()) };
    for menu in bar.items()?.iter().filter_map(MenuItemKind::as_submenu) {
        for item in menu.items()? {
            let is_in = |ids: &[String]| ids.iter().any(|id| item.id() == id);
            match &item {
                MenuItemKind::MenuItem(action) => action.set_enabled(!is_in(disabled))?,
                MenuItemKind::Check(tick) => {
                    tick.set_enabled(!is_in(disabled))?;
                    tick.set_checked(is_in(ticked))?;
                }
                _ => {}
            }
        }
    }
    Ok(())
}
