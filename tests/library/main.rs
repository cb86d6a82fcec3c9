//! Tests of the library and the command line. They are one program, so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod backtest;
mod budget;
mod charts;
mod combination;
mod command_line;
mod correlation;
mod import;
mod models;
mod network;
mod project;
mod properties;
mod reference;
mod saving;
mod studies;
mod sturdiness;
mod support;
mod transfer;
