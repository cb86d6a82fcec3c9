//! The options that describe a model.

use clap::{Args, ValueEnum};
use costcast::models::arima::ArimaSpec;
use costcast::models::smoothing::{Damping, HoltWintersSpec, Seasonality};
use costcast::models::{Method, ModelSpec};
use costcast::series::Transform;

use super::{Failure, Outcome};

type Orders = [Option<usize>; 3];

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub(super) struct ModelOptions {
    /// The method
    #[arg(long, default_value = "auto")]
    model: Model,
    /// Model the series in logs
    #[arg(long)]
    log: bool,
    /// ARIMA orders; write "auto" for any that should be searched
    #[arg(long, value_name = "p,d,q", value_parser = parse_orders)]
    order: Option<Orders>,
    /// Seasonal ARIMA orders [default: 0,0,0 with --order, otherwise searched]
    #[arg(long, value_name = "P,D,Q", value_parser = parse_orders)]
    seasonal: Option<Orders>,
    /// Whether ARIMA has a constant [default: whichever fits better]
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    constant: Option<bool>,
    /// Fix the Holt-Winters level weight, from 0 to 1
    #[arg(long, value_name = "WEIGHT")]
    level_weight: Option<f64>,
    /// Fix the Holt-Winters trend weight
    #[arg(long, value_name = "WEIGHT")]
    trend_weight: Option<f64>,
    /// Fix the Holt-Winters season weight
    #[arg(long, value_name = "WEIGHT")]
    season_weight: Option<f64>,
    /// Damp the Holt-Winters trend by this share, or by the best one with "auto"
    #[arg(long, value_name = "SHARE", value_parser = parse_damping)]
    damping: Option<Damping>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Model {
    /// The default: automatic ARIMA
    Auto,
    /// Seasonal ARIMA
    Arima,
    /// Additive Holt-Winters
    HwAdditive,
    /// Multiplicative Holt-Winters
    HwMultiplicative,
}

impl ModelOptions {
    pub(super) fn spec(&self) -> Outcome<ModelSpec> {
        let weights = [self.level_weight, self.trend_weight, self.season_weight];
        let sets_arima = self.order.is_some() || self.seasonal.is_some() || self.constant.is_some();
        let sets_holt_winters = weights != [None; 3] || self.damping.is_some();
        let arima = ArimaSpec {
            plain: self.order.unwrap_or_default(),
            seasonal: self.seasonal.unwrap_or([self.order.map(|_| 0); 3]),
            constant: self.constant,
        };
        let holt_winters = |seasonality| {
            Method::HoltWinters(HoltWintersSpec {
                seasonality,
                weights,
                damping: self.damping.unwrap_or_default(),
                start: None,
            })
        };
        let method = match self.model {
            Model::Auto | Model::Arima => Method::Arima(arima),
            Model::HwAdditive => holt_winters(Seasonality::Additive),
            Model::HwMultiplicative => holt_winters(Seasonality::Multiplicative),
        };
        if sets_arima && !matches!(method, Method::Arima(_)) {
            return Err(Failure::Refused("--order, --seasonal and --constant need --model arima.".into()));
        }
        if sets_holt_winters && !matches!(method, Method::HoltWinters(_)) {
            return Err(Failure::Refused(
                "Weights and --damping need --model hw-additive or hw-multiplicative.".into(),
            ));
        }
        Ok(ModelSpec { method, transform: Transform::log_if(self.log) })
    }
}

fn parse_orders(text: &str) -> Result<Orders, &'static str> {
    let order = |word: &str| if word == "auto" { Some(None) } else { word.parse().ok().map(Some) };
    let orders: Option<Vec<_>> = text.split(',').map(str::trim).map(order).collect();
    orders.and_then(|orders| orders.try_into().ok()).ok_or("give three orders, such as 0,1,1 or auto,1,auto")
}

fn parse_damping(text: &str) -> Result<Damping, &'static str> {
    if text == "auto" {
        Ok(Damping::Estimated)
    } else {
        text.parse().map(Damping::Fixed).map_err(|_| "give a share such as 0.95, or auto")
    }
}
