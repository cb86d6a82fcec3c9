//! The one function that a script can call. The benchmark times it.

use std::sync::Arc;

use costcast::import::read;
use costcast::jobs::{Job, Predict};
use costcast::models::{Level, Method};
use costcast::report::forecast::all_periods;
use wasm_bindgen::prelude::*;

/// Forecasts every series of a CSV on this thread, by "arima", "ets" or else the default, and returns CSV.
#[wasm_bindgen(js_name = forecastAll)]
pub fn forecast_all(csv: &str, model: &str, horizon: usize) -> Result<String, JsError> {
    let method = match model {
        "arima" => Method::Arima(Default::default()),
        "ets" => Method::Ets(Default::default()),
        _ => Method::default(),
    };
    let all: Vec<_> = read(csv.as_bytes(), &Default::default())?.series.into_iter().map(Arc::new).collect();
    let predict = |series| Predict { series: Arc::clone(series), spec: method.clone().into(), horizon }.run(&|_| ());
    let forecasts = all.iter().filter_map(|series| Some((series, predict(series).ok()?.forecast))).collect::<Vec<_>>();
    let table = all_periods(forecasts.iter().map(|(series, forecast)| (&***series, Ok(forecast))), &Level::USUAL);
    Ok(String::from_utf8(table.to_csv())?)
}
