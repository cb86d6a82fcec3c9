//! Running jobs off the main thread. Views use [`Task`] and [`Batch`]; the pool and the workers are behind it.

mod batch;
mod pool;
mod task;
mod thread;

pub(super) use batch::Batch;
pub(super) use pool::{Status, track_archive, warm_up, with_archive};
pub(super) use task::Task;
pub(super) use thread::serve;
