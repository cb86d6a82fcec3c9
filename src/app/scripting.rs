//! What a script can call. The benchmark times it.

use std::sync::Arc;

use costcast::import::read;
use costcast::jobs::{Job, Predict};
use costcast::models::{Level, Method};
use costcast::report::Table;
use costcast::report::forecast::all_periods;
use costcast::series::Series;
use wasm_bindgen::prelude::*;

/// The series of a CSV.
#[wasm_bindgen]
pub struct Panel(Vec<Arc<Series>>);

/// A table of forecasts and their ranges.
#[wasm_bindgen]
pub struct Forecasts(Table);

#[wasm_bindgen]
impl Panel {
    /// Reads them.
    #[wasm_bindgen(constructor)]
    pub fn new(csv: &str) -> Result<Self, JsError> {
        Ok(Self(read(csv.as_bytes(), &Default::default())?.series.into_iter().map(Arc::new).collect()))
    }

    /// Forecasts each on this thread, by "arima", "ets" or "auto". One that fails is left out.
    pub fn forecast(&self, model: &str, horizon: usize) -> Result<Forecasts, JsError> {
        let method = match model {
            "arima" => Method::Arima(Default::default()),
            "ets" => Method::Ets(Default::default()),
            "auto" => Method::default(),
            _ => return Err(JsError::new("The model must be arima, ets or auto.")),
        };
        let predict =
            |series| Predict { series: Arc::clone(series), spec: method.clone().into(), horizon }.run(&|_| ());
        let found: Vec<_> = self.0.iter().filter_map(|series| Some((&**series, predict(series).ok()?))).collect();
        Ok(Forecasts(all_periods(found.iter().map(|(series, found)| (*series, Ok(&found.forecast))), &Level::USUAL)))
    }
}

#[wasm_bindgen]
impl Forecasts {
    /// The table as CSV.
    pub fn csv(&self) -> Result<String, JsError> {
        Ok(String::from_utf8(self.0.to_csv())?)
    }
}
