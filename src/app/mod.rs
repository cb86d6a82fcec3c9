//! The page. The same module also runs in each worker, where it serves jobs instead.

mod browser;
mod loader;
mod shell;
mod steps;
mod study_runner;
mod widgets;
mod workers;
mod workspace;

pub(crate) fn start() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    match web_sys::window().and_then(|window| window.document()) {
        Some(document) => {
            workers::warm_up();
            document.get_element_by_id("loading").inspect(|placeholder| placeholder.remove());
            leptos::mount::mount_to_body(shell::Shell);
        }
        None => workers::serve(),
    }
}
