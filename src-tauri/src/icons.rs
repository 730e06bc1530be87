//! Serves the rows' icons to the page, as `icon://localhost/PATH`.

use percent_encoding::percent_decode_str;
use prumo_workbench::Workbench;
use tauri::http::{HeaderValue, Request, Response, StatusCode, header};
use tauri::{Manager, UriSchemeContext, UriSchemeResponder, Wry};

pub fn serve(context: UriSchemeContext<'_, Wry>, request: Request<Vec<u8>>, responder: UriSchemeResponder) {
    let workbench = Workbench::clone(&context.app_handle().state::<Workbench>());
    tauri::async_runtime::spawn_blocking(move || {
        let path = request.uri().path();
        let source = percent_decode_str(path.strip_prefix('/').unwrap_or(path)).decode_utf8_lossy();
        let mut response = Response::new(Vec::new());
        match workbench.icon(&source) {
            Ok((media_type, bytes)) => {
                response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
                *response.body_mut() = bytes;
            }
            Err(_) => *response.status_mut() = StatusCode::NOT_FOUND,
        }
        responder.respond(response);
    });
}
