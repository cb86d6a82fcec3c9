//! The options that give a model its inputs.

use std::sync::Arc;

use clap::Args;
use costcast::models::inputs::{Event, Input};
use costcast::series::{Series, Transform};

use super::arguments::{Orders, parse_orders, period};
use super::files::find;
use super::{Failure, Outcome};

#[derive(Args)]
#[command(next_help_heading = "Inputs")]
pub(super) struct InputOptions {
    /// A series that helps to forecast the others; repeat for several
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(super) input: Vec<String>,
    /// Fix an input's delay, denominator and numerator, with "auto" for any to search
    #[arg(long, value_name = "NAME=b,r,s", value_parser = parse_lags)]
    lags: Vec<(String, Orders)>,
    /// Something that happened, such as step:2010Q4; also pulse and ramp
    #[arg(long, value_name = "SHAPE:PERIOD", value_parser = parse_event)]
    event: Vec<(Event, String)>,
    /// Do not take logs of the inputs, centre them or remove their seasons
    #[arg(long)]
    raw_inputs: bool,
}

impl InputOptions {
    pub(super) fn is_empty(&self) -> bool {
        self.input.is_empty() && self.event.is_empty()
    }

    /// The inputs that are series.
    pub(super) fn series(&self, all: &[Series]) -> Outcome<Vec<Input>> {
        if let Some((name, _)) = self.lags.iter().find(|(name, _)| !self.input.contains(name)) {
            return Err(Failure::Refused(format!("--lags names “{name}”, which is not an --input.")));
        }
        let input = |name: &String| {
            let lags = self.lags.iter().rfind(|(own, _)| own == name).map_or([None; 3], |&(_, lags)| lags);
            let (transform, is_prepared) = (self.raw_inputs.then_some(Transform::Plain), !self.raw_inputs);
            Ok(Input {
                lags,
                transform,
                is_centred: is_prepared,
                is_adjusted: is_prepared,
                ..Input::series(Arc::new(find(all, name)?.clone()))
            })
        };
        self.input.iter().map(input).collect()
    }

    /// The inputs that are events, in this series' periods.
    pub(super) fn events(&self, series: &Series) -> costcast::Result<Vec<Input>> {
        self.event.iter().map(|(event, text)| Ok(Input::event(*event, period("--event", text, series)?))).collect()
    }
}

fn parse_lags(text: &str) -> Result<(String, Orders), &'static str> {
    let (name, lags) = text.rsplit_once('=').ok_or("give a name and three orders, such as prices=3,1,0")?;
    Ok((name.to_owned(), parse_orders(lags)?))
}

fn parse_event(text: &str) -> Result<(Event, String), &'static str> {
    let parse = |(shape, period): (&str, &str)| {
        Some((Event::ALL.into_iter().find(|event| event.to_string().eq_ignore_ascii_case(shape))?, period.to_owned()))
    };
    text.split_once(':').and_then(parse).ok_or("give pulse, step or ramp and a period, such as step:2010Q4")
}
