//! Costcast's two shells around one library: the page in a browser, and the command line everywhere else.

#[cfg(target_arch = "wasm32")]
#[allow(unreachable_pub, reason = "Leptos declares each component's props as `pub`")]
mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;

#[cfg(target_arch = "wasm32")]
fn main() {
    app::start();
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::run()
}
