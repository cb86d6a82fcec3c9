//! Tests of the library and the command line. They are one program, so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod backtest;
mod charts;
mod combination;
mod command_line;
mod import;
mod models;
mod project;
mod properties;
mod reference;
mod support;
mod transfer;
