//! Costcast forecasts building costs and household energy.
//!
//! Data flows one way: bytes are [imported](import) as [series], a [`ModelSpec`](models::ModelSpec) is
//! [fitted](models::fit) to one, and the fitted model gives a [`Forecast`](models::Forecast).
//!
//! ```
//! use costcast::models::{ModelSpec, fit};
//!
//! let file = b"year,cost\n2019,100\n2020,103\n2021,106\n2022,109\n2023,112\n2024,115";
//! let reading = costcast::import::read(file, &Default::default())?;
//! let forecast = fit(&reading.series[0], &ModelSpec::default(), &|_| ())?.forecast(2)?;
//! assert_eq!(forecast.period(0).to_string(), "2025");
//! assert_eq!(forecast.median(0).round(), 118.0);
//! # Ok::<(), costcast::Error>(())
//! ```

pub mod budget;
pub mod charts;
pub mod document;
mod error;
pub mod evaluate;
pub mod import;
pub mod jobs;
pub mod models;
pub mod notation;
pub mod numeric;
mod progress;
pub mod project;
pub mod report;
pub mod series;
pub mod stats;
pub mod study;
pub mod wire;

pub use error::{Error, Question, Result};
pub use progress::{Monitor, Progress};
