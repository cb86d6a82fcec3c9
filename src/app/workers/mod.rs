//! Running jobs off the main thread. Views use [`Task`]; the pool and the workers are behind it.

mod pool;
mod task;
mod thread;

pub(super) use pool::{Status, warm_up};
pub(super) use task::Task;
pub(super) use thread::serve;
