//! The desktop shell: a window, its menus and its dialogs. Whatever concerns a project is the workbench's.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod clipboard;
mod dialogs;
mod icons;
mod launch;
mod menu;
mod window;

use std::process::ExitCode;

use prumo_workbench::api::{Failure, Reply};
use prumo_workbench::{BackupKeeper, Folders, Workbench};
use serde_json::Value;
use tauri::ipc::JavaScriptChannelId;
use tauri::{App, Manager, RunEvent, State, Webview};

const USAGE: &str = "Usage: prumo-desktop [FILE]\n\nOpens the Prumo window, on the project FILE if given.";

fn main() -> ExitCode {
    match std::env::args_os().nth(1).as_ref().and_then(|argument| argument.to_str()) {
        Some("-h" | "--help") => println!("{USAGE}"),
        Some("-V" | "--version") => println!("prumo-desktop {}", env!("CARGO_PKG_VERSION")),
        _ => {
            if let Err(error) = run() {
                eprintln!("error: the window could not open: {error}");
                return ExitCode::from(2);
            }
        }
    }
    ExitCode::SUCCESS
}

fn run() -> tauri::Result<()> {
    let keeper = BackupKeeper::of_user();
    let last_keeper = keeper.clone();
    let app = tauri::Builder::default()
        .manage(launch::LaunchFile::from_arguments())
        .plugin(tauri_plugin_dialog::init())
        .plugin(window::stay_on_the_page())
        .register_asynchronous_uri_scheme_protocol("icon", icons::serve)
        .menu(menu::build)
        .on_menu_event(menu::chosen)
        .on_window_event(window::on_event)
        .setup(|app| {
            app.manage(Workbench::new(Some(folders(app)?), keeper));
            Ok(())
        })
        .invoke_handler(tauri::generate_handler![
            call,
            launch::launch_file,
            dialogs::pick_file,
            window::show_state,
            window::quit
        ])
        .build(tauri::generate_context!())?;
    app.run(move |app, event| match event {
        RunEvent::Exit => {
            app.try_state::<Workbench>().inspect(|workbench| workbench.before_closing());
            last_keeper.catch_up().iter().for_each(|warning| eprintln!("warning: {warning}"));
        }
        #[cfg(target_os = "macos")]
        RunEvent::Opened { urls } => launch::offer(app, &urls),
        _ => {}
    });
    Ok(())
}

fn folders(app: &App) -> tauri::Result<Folders> {
    let paths = app.path();
    let documents = paths.document_dir().or_else(|_| paths.home_dir())?;
    Ok(Folders { settings: paths.app_config_dir()?, projects: documents.join("Prumo") })
}

/// With a `job`, its progress goes to that channel, and `cancel` can name that id.
#[tauri::command]
async fn call(
    workbench: State<'_, Workbench>,
    webview: Webview,
    command: String,
    args: Value,
    job: Option<(u32, JavaScriptChannelId)>,
) -> Result<Reply, Failure> {
    let with_job = |(id, channel): (u32, JavaScriptChannelId)| {
        let channel = channel.channel_on(webview);
        workbench.with_job(id, move |progress| drop(channel.send(progress)))
    };
    job.map_or_else(|| Workbench::clone(&workbench), with_job).call(command, args).await
}
