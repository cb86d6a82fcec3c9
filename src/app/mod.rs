//! The page. The same module also runs in each worker, where it serves jobs instead.

mod browser;
mod intake;
mod keeping;
mod loader;
mod scripting;
mod shell;
mod steps;
mod study_runner;
mod widgets;
mod workers;
mod workspace;

const CRASHED: &str = "<p id=\"loading\" role=\"alert\">Costcast has stopped unexpectedly. Reload the page: your saved work is under Projects.</p>";

pub(crate) fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        if let Some(body) = web_sys::window().and_then(|window| window.document()?.body()) {
            // The open project may be the cause, so a reload must not return straight to it.
            keeping::forget_tab();
            body.set_inner_html(CRASHED);
        }
    }));
    match web_sys::window().and_then(|window| window.document()) {
        Some(document) => {
            workers::warm_up();
            document.get_element_by_id("loading").inspect(|placeholder| placeholder.remove());
            leptos::mount::mount_to_body(shell::Shell);
        }
        None => workers::serve(),
    }
}
