//! One line for each term of art.

const RANGE: &str = "An 80% range is meant to hold the outcome 4 times in 5, and a 95% range 19 times in 20.";

const DELAY: &str = "The periods before the input has any effect.";
const FADING: &str =
    "The order of the denominator: 0 if the effect stops at once, 1 if it fades, 2 if it fades in waves.";
const SPREAD: &str = "The order of the numerator: how many further periods get an effect of their own.";

const TERMS: &[(&str, &str)] = &[
    ("ACF", "Autocorrelation: how closely each value follows the one a given number of periods before."),
    (
        "ADF",
        "Augmented Dickey-Fuller test. A statistic below the critical value suggests that the values are stationary.",
    ),
    (
        "AICc",
        "Fit, less a charge for complexity. Lower is better, but only within one family, transform and differencing.",
    ),
    ("Constant", "The average of the differenced series. After one difference, it is the steady growth per period."),
    ("Damping", "The share of the trend that carries into each next period, so that growth fades."),
    ("df", "Degrees of freedom: the lags tested, less the terms that the model fitted."),
    ("Differences", "Replace each value with its change from the period before, which removes a trend."),
    ("Hold-out MAPE", "The average percentage miss on the periods that were hidden from the model."),
    ("KPSS", "A statistic above the critical value suggests that the values wander and need differencing."),
    ("Lags", "How many periods back the test looks."),
    ("Level", "How far the level moves towards each new value, from 0 (not at all) to 1 (all the way)."),
    ("Ljung-Box", "Tests for a pattern left in the errors. A p-value under 0.05 means that there is one."),
    ("Log-likelihood", "How probable the data are under the model. Higher is better."),
    ("Logs", "Model percentage changes instead of amounts. It suits costs whose swings grow with their level."),
    ("MAE", "Mean absolute error: the average miss, in the series' own units."),
    ("MAPE", "Mean absolute percentage error: the average miss, as a share of the actual value."),
    ("Normalized BIC", "SPSS's measure of fit, less a charge for complexity. Lower is better."),
    ("p", "The chance of a result this strong if there were nothing there. Under 0.05 is usually taken as real."),
    ("PACF", "Partial autocorrelation: the link with an earlier value, once the periods between are allowed for."),
    (
        "Q-Q plot",
        "Sorted errors against those of a bell curve. Points near the line mean that the errors are bell-shaped.",
    ),
    ("R²", "The share of the series' variation that one-step predictions explain. Any trend makes it look high."),
    ("Other range (%)", RANGE),
    ("What is a range?", RANGE),
    ("Residuals", "The model's past errors, each from predicting one period ahead."),
    ("RMSE", "Root mean squared error: the typical miss in the series' own units, with large misses counting more."),
    ("Season", "How quickly the seasonal pattern adapts, from 0 (fixed) to 1 (last year's)."),
    (
        "Season length",
        "The number of periods after which the pattern repeats: 4 for quarters, 12 for months, 1 for none.",
    ),
    (
        "Seasonal differences",
        "Replace each value with its change from a year before, which removes a seasonal pattern.",
    ),
    ("Shapiro-Wilk", "Tests whether the errors are bell-shaped. A p-value under 0.05 means that they are not."),
    (
        "Stationary R²",
        "The share of the differenced series explained. Above 0, the model beats the differencing alone.",
    ),
    ("Std. error", "Standard error: how far the estimate could be out, by chance alone."),
    ("t", "The estimate over its standard error. Beyond about ±2, it is unlikely to be chance."),
    ("Train up to", "Fit the models on data up to this period, and test them on the rest."),
    ("Trend", "How quickly the trend adapts, from 0 (fixed) to 1 (the latest change)."),
    ("5% critical value", "The statistic at which the test changes its answer."),
    ("b", DELAY),
    ("Centre", "Take away the input's average, so that the constant keeps its meaning."),
    ("Delay (b)", DELAY),
    ("Fading (r)", FADING),
    ("Portmanteau", "Tests for anything of the input left in the errors. A p-value under 0.05 means that there is."),
    (
        "Prewhitened CCF",
        "How closely the target follows the input a given number of periods later, once the input's own pattern is filtered out.",
    ),
    ("r", FADING),
    ("Reduction in RMSE", "How much smaller the typical miss was than without the inputs."),
    ("Remove seasons", "Take out the input's seasonal pattern, if it has one."),
    (
        "Residual CCF",
        "How closely the errors follow the input. Bars outside the band are effects that the model missed.",
    ),
    ("s", SPREAD),
    ("Spread (s)", SPREAD),
    ("Hidden units", "The network's inner parts. More can learn a more winding link, but need more data."),
    ("Importance", "How much the predictions move with this input, as a share of the total."),
    ("Learns from", "Changes cope with trend and season. Levels are the paper's form, which flattens beyond the data."),
    ("Mean bias", "The average of prediction less actual."),
    ("Networks averaged", "Each starts from different random weights. Averaging them steadies the result."),
    ("Paired t", "Tests whether predictions are too high or too low on average. It says nothing of their accuracy."),
    ("r of changes", "The correlation of period-to-period changes, from −1 to 1. A shared trend cannot inflate it."),
    ("r of levels", "Pearson's correlation, from −1 to 1. It is high for any two series that trend."),
    ("Seed", "Fixes the random numbers, so that the result can be repeated."),
    ("SSE", "The sum of squared errors, on standardised values."),
    ("Weight decay", "A charge on large weights, which stops the network from learning noise."),
    ("Ahead", "The number of periods after the origin."),
    ("DM p", "Diebold-Mariano test. Under 0.05, the gap to the leader is more than luck would explain."),
    ("Drift", "The average change per period, carried on."),
    ("Errors", "Additive errors keep their size. Multiplicative ones grow with the level."),
    ("In 80% range", "How often the outcome fell inside the 80% range. Well under 80% means that it was too narrow."),
    ("In 95% range", "How often the outcome fell inside the 95% range. Well under 95% means that it was too narrow."),
    ("Kind of trend", "A linear trend carries on in full, and a damped one fades."),
    ("MASE", "The average miss, over that of repeating last year's value one year on. It has no units."),
    ("Naive", "A benchmark that repeats the last value."),
    ("Origins", "How many past dates to forecast from, each using only what was known then."),
    ("Outlook", "The recent values in grey, and the forecast in blue."),
    ("Seasonal naive", "A benchmark that repeats the last value of each season."),
    ("Start values", "The level, trend and season before the first value, from a straight line through these data."),
    ("AR (p)", "How many earlier values the model looks back on."),
    ("Differences (d)", "How many times values are replaced with their changes, to remove a trend."),
    ("MA (q)", "How many earlier surprises the model corrects for."),
    ("Seasonal AR (P)", "How many earlier years' values, in the same season, the model looks back on."),
    ("Seasonal diff. (D)", "How many times values are replaced with their change on a year before."),
    ("Seasonal MA (Q)", "How many earlier years' surprises, in the same season, the model corrects for."),
    ("Seasonal swings", "Additive swings keep their size. Multiplicative ones grow with the level."),
    ("Test around a trend line", "Count values as stationary if they keep returning to a straight line."),
    ("AR", "Autoregressive term: how much of an earlier value carries into this one."),
    ("MA", "Moving-average term: how much of an earlier surprise is taken back."),
    ("Seasonal AR", "How much of the value in the same season of an earlier year carries into this one."),
    ("Seasonal MA", "How much of the surprise in the same season of an earlier year is taken back."),
];

/// The explanation of a term. "AR 2" shares that of "AR", and "Level weight" that of "Level".
pub fn explain(term: &str) -> Option<&'static str> {
    let term = term.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().trim_end_matches(" weight");
    TERMS.iter().find(|(known, _)| *known == term).map(|&(_, explanation)| explanation)
}
