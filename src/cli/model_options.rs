//! The options that describe a model.

use clap::{Args, ValueEnum};
use costcast::models::arima::ArimaSpec;

use costcast::models::smoothing::{Damping, EtsSpec, HoltWintersSpec, Seasonality, Start, Trend};
use costcast::models::{Baseline, Method, ModelSpec};
use costcast::series::{Series, Transform};

use super::arguments::{Orders, parse_orders, period};
use super::input_options::InputOptions;
use super::network_options::NetworkOptions;
use super::{Failure, Outcome};
use costcast::models::inputs::Input;
use costcast::models::network::NetworkSpec;
use costcast::models::transfer::TransferSpec;

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub(super) struct ModelOptions {
    /// The method; `backtest` takes several [default: auto]
    #[arg(long)]
    model: Vec<Model>,
    /// Model the series in logs
    #[arg(long)]
    log: bool,
    /// Do not take logs, as transfer and mlp otherwise do
    #[arg(long, conflicts_with = "log")]
    no_log: bool,
    /// auto: take the unusual value at this period as real
    #[arg(long, value_name = "PERIOD")]
    keep: Vec<String>,
    /// auto: take the unusual value at this period as a slip or a break
    #[arg(long, value_name = "PERIOD")]
    adjust: Vec<String>,
    /// arima: the orders, with "auto" for any to search
    #[arg(long, value_name = "p,d,q", value_parser = parse_orders)]
    order: Option<Orders>,
    /// arima: the seasonal orders [default: 0,0,0 with --order, otherwise searched]
    #[arg(long, value_name = "P,D,Q", value_parser = parse_orders)]
    seasonal: Option<Orders>,
    /// arima: whether there is a constant [default: whichever fits better]
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    constant: Option<bool>,
    /// ets: the error, trend and season, such as M,Ad,M or auto,N,A
    #[arg(long, value_name = "E,T,S", value_parser = parse_form)]
    form: Option<EtsSpec>,
    /// Holt-Winters: fix the level weight, from 0 to 1
    #[arg(long, value_name = "WEIGHT")]
    level_weight: Option<f64>,
    /// Holt-Winters: fix the trend weight
    #[arg(long, value_name = "WEIGHT")]
    trend_weight: Option<f64>,
    /// Holt-Winters: fix the season weight
    #[arg(long, value_name = "WEIGHT")]
    season_weight: Option<f64>,
    /// Holt-Winters: damp the trend by this share, or by the best one with "auto"
    #[arg(long, value_name = "SHARE", value_parser = parse_damping)]
    damping: Option<Damping>,
    /// Holt-Winters: take start values from the first three years, instead of all the data
    #[arg(long)]
    early_start: bool,
    #[command(flatten)]
    pub(super) inputs: InputOptions,
    #[command(flatten)]
    network: NetworkOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Model {
    /// A combination of reverting growth, ETS, Theta and ARIMA
    Auto,
    /// Seasonal ARIMA
    Arima,
    /// A transfer function of the inputs, with ARIMA noise
    Transfer,
    /// A neural network on the inputs
    Mlp,
    /// Linear regression on the same rows as mlp
    Regression,
    /// Exponential smoothing by maximum likelihood
    Ets,
    /// The Theta method
    Theta,
    /// Growth that fades back to its long-run mean
    Reverting,
    /// Additive Holt-Winters
    HwAdditive,
    /// Multiplicative Holt-Winters
    HwMultiplicative,
    /// The last value
    Naive,
    /// The last value of the same season
    #[value(alias = "snaive")]
    SeasonalNaive,
    /// The last value, plus the average change
    Drift,
}

impl ModelOptions {
    fn models(&self) -> &[Model] {
        if self.model.is_empty() { &[Model::Auto] } else { &self.model }
    }

    fn weights(&self) -> [Option<f64>; 3] {
        [self.level_weight, self.trend_weight, self.season_weight]
    }

    /// Refuses more than `most` models, and any option that none of them would use.
    pub(super) fn check(&self, most: usize) -> Outcome {
        let lacks = |wanted: &[Model]| !self.models().iter().any(|model| wanted.contains(model));
        let sets_arima = self.order.is_some() || self.seasonal.is_some() || self.constant.is_some();
        let sets_holt_winters = self.weights() != [None; 3] || self.damping.is_some() || self.early_start;
        let faults = [
            (self.models().len() > most, "Give --model once. To compare several models, use backtest."),
            (
                sets_arima && lacks(&[Model::Arima, Model::Transfer]),
                "--order, --seasonal and --constant need --model arima or transfer.",
            ),
            (
                !self.inputs.is_empty() && lacks(&[Model::Auto, Model::Transfer, Model::Mlp, Model::Regression]),
                "--input and --event need --model auto, transfer, mlp or regression.",
            ),
            (
                self.network != NetworkOptions::default() && lacks(&[Model::Mlp, Model::Regression]),
                "The network options need --model mlp.",
            ),
            (self.inputs.is_empty() && !lacks(&[Model::Transfer]), "--model transfer needs an --input or an --event."),
            (self.form.is_some() && lacks(&[Model::Ets]), "--form needs --model ets."),
            (
                self.keep.len() + self.adjust.len() > 0 && lacks(&[Model::Auto, Model::Mlp, Model::Regression]),
                "--keep and --adjust need --model auto, mlp or regression.",
            ),
            (
                self.log && self.models() == [Model::Auto],
                "auto takes logs where they help. Drop --log, or choose a --model.",
            ),
            (
                sets_holt_winters && lacks(&[Model::HwAdditive, Model::HwMultiplicative]),
                "Weights, --damping and --early-start need --model hw-additive or hw-multiplicative.",
            ),
        ];
        faults
            .into_iter()
            .find(|&(applies, _)| applies)
            .map_or(Ok(()), |(_, message)| Err(Failure::Refused(message.into())))
    }

    /// The models for one series. There is at least one.
    pub(super) fn specs(&self, series: &Series, inputs: &[Input]) -> costcast::Result<Vec<ModelSpec>> {
        let inputs = [inputs, &self.inputs.events(series)?].concat();
        let kept = self.keep.iter().map(|text| Ok((period("--keep", text, series)?, false)));
        let adjusted = self.adjust.iter().map(|text| Ok((period("--adjust", text, series)?, true)));
        let rulings: Vec<_> = kept.chain(adjusted).collect::<costcast::Result<_>>()?;
        let spec = |&model: &Model| {
            let method = self.method(model);
            let transform = ((self.log || self.no_log) && model != Model::Auto).then_some(Transform::log_if(self.log));
            ModelSpec {
                inputs: if method.takes_inputs() { inputs.clone() } else { Vec::new() },
                rulings: if method.adjusts_for_anomalies() { rulings.clone() } else { Vec::new() },
                method,
                transform,
            }
        };
        Ok(self.models().iter().map(spec).collect())
    }

    fn method(&self, model: Model) -> Method {
        let holt_winters = |seasonality| {
            let start = if self.early_start { Start::FirstYears } else { Start::AllData };
            Method::HoltWinters(HoltWintersSpec {
                seasonality,
                weights: self.weights(),
                damping: self.damping.unwrap_or_default(),
                start,
            })
        };
        let arima = ArimaSpec {
            plain: self.order.unwrap_or_default(),
            seasonal: self.seasonal.unwrap_or([self.order.map(|_| 0); 3]),
            constant: self.constant,
        };
        match model {
            Model::Auto => Method::Combination,
            Model::Arima => Method::Arima(arima),
            Model::Transfer => Method::Transfer(TransferSpec { noise: arima, ..TransferSpec::default() }),
            Model::Ets => Method::Ets(self.form.unwrap_or_default()),
            Model::Mlp => Method::Network(self.network.spec()),
            Model::Regression => Method::Network(NetworkSpec::regression(self.network.spec().form)),
            Model::Theta => Method::Theta,
            Model::Reverting => Method::Reverting,
            Model::HwAdditive => holt_winters(Seasonality::Additive),
            Model::HwMultiplicative => holt_winters(Seasonality::Multiplicative),
            Model::Naive => Method::Baseline(Baseline::Naive),
            Model::SeasonalNaive => Method::Baseline(Baseline::SeasonalNaive),
            Model::Drift => Method::Baseline(Baseline::Drift),
        }
    }
}

fn parse_form(text: &str) -> Result<EtsSpec, &'static str> {
    const HINT: &str = "give the error (A or M), the trend (N, A or Ad) and the season (N, A or M), or auto for any";
    fn pick<T: Copy>(word: &str, options: &[(&str, T)]) -> Result<Option<T>, &'static str> {
        let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, option)| option);
        if found.is_some() || word == "auto" { Ok(found) } else { Err(HINT) }
    }
    let [errors, trend, season] = text.split(',').map(str::trim).collect::<Vec<_>>()[..] else { return Err(HINT) };
    let (additive, multiplicative) = (Seasonality::Additive, Seasonality::Multiplicative);
    Ok(EtsSpec {
        errors: pick(errors, &[("A", additive), ("M", multiplicative)])?,
        trend: pick(trend, &[("N", Trend::None), ("A", Trend::Linear), ("Ad", Trend::Damped)])?,
        season: pick(season, &[("N", None), ("A", Some(additive)), ("M", Some(multiplicative))])?,
    })
}

fn parse_damping(text: &str) -> Result<Damping, &'static str> {
    if text == "auto" {
        Ok(Damping::Estimated)
    } else {
        text.parse().map(Damping::Fixed).map_err(|_| "give a share such as 0.95, or auto")
    }
}
