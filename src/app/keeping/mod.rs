//! Keeping work: in this browser, in a file and in a link.

mod keeper;
mod store;

pub(super) use keeper::{Keeper, Saving, forget_tab};
pub(super) use store::Listing;
