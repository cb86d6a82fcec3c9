//! A budget in sentences and tables.

use super::combination::explain;
use super::{Cell, Table};
use crate::budget::{Budget, Costs, Outturn, Spend, middle, spell};
use crate::notation::{MONTHS, decimals_for, fixed};
use crate::series::{Frequency, Period};

/// The percentiles that a budget quotes.
pub(crate) const PERCENTILES: [usize; 3] = [50, 80, 90];
/// What every account of a budget must say.
pub const SCOPE: &str = "This covers the risk in the index only. It leaves out changes of design, site conditions, the \
                         state of competition and any error in the estimate itself.";

fn decimals(budget: &Budget) -> usize {
    if budget.estimate < 1000.0 { 2 } else { 0 }
}

fn cell(budget: &Budget, amount: f64) -> Cell {
    Cell::Fixed(amount, decimals(budget))
}

/// An amount with its currency. One that ends in a letter, such as NZD, is set apart.
fn spell_money(budget: &Budget, amount: f64) -> String {
    let (sign, space) = (
        if amount < 0.0 { "−" } else { "" },
        if budget.currency.ends_with(char::is_alphabetic) { "\u{a0}" } else { "" },
    );
    format!("{sign}{}{space}{}", budget.currency, fixed(amount.abs(), decimals(budget)))
}

/// An amount for a sentence, rounded as the estimate's fourth figure would be.
fn money(budget: &Budget, amount: f64) -> String {
    let unit = 10_f64.powi(budget.estimate.log10().floor() as i32 - 3);
    spell_money(budget, (amount / unit).round() * unit)
}

/// A heading with its currency.
fn in_money(budget: &Budget, heading: &str) -> String {
    if budget.currency.trim().is_empty() { heading.into() } else { format!("{heading} ({})", budget.currency.trim()) }
}

/// What it will cost, and what to allow.
pub fn finding(Outturn { budget, planned, last_actual, .. }: &Outturn) -> [String; 2] {
    let change = 100.0 * (planned.by_cash_flow / budget.estimate - 1.0);
    let (verb, allowance) = match budget.completion() <= middle(*last_actual) {
        true => ("comes to", "The index is known for the whole build, so none of this is forecast.".into()),
        false => (
            "is forecast to cost",
            format!(
                "Allow {} for an 80% chance that it is enough, as far as prices go.",
                money(budget, planned.percentile(80))
            ),
        ),
    };
    let (cost, way) = (money(budget, planned.by_cash_flow), if change < 0.0 { "less" } else { "more" });
    [format!("The work {verb} {cost} by completion, {}% {way} than the estimate.", fixed(change.abs(), 1)), allowance]
}

/// A warning if the index is too jumpy for the job, and for each of its values that is not used as it stands.
pub fn cautions(Outturn { index, zigzag, replaced, last_actual, .. }: &Outturn) -> Vec<String> {
    let unfit = (*zigzag > 0.02).then(|| {
        format!(
            "{index} makes a poor index: it is typically {}% above or below its neighbouring {}s, so this budget depends heavily on its exact dates. Use a published price index if you can.",
            fixed(100.0 * zigzag, 0),
            last_actual.frequency.noun()
        )
    });
    let adjusted =
        replaced.iter().map(|anomaly| format!("The budget depends on an adjusted value. {}", explain(anomaly)));
    unfit.into_iter().chain(adjusted).collect()
}

/// The figures that were given, as numbers for a workbook.
pub fn inputs(Outturn { budget, levels, .. }: &Outturn) -> Table {
    let dates =
        [("Price base date", budget.base), ("Tender date", budget.tender), ("Construction starts", budget.start)];
    let numbers = [
        ("Estimate", cell(budget, budget.estimate)),
        ("Months to build", Cell::count(budget.months)),
        ("Delay priced, in months", Cell::count(budget.delay)),
    ];
    let levels = ["Index at base date", "Index at tender", "Index at mid-point"]
        .into_iter()
        .zip(levels.map(|level| Cell::Significant(level, 6)));
    let rows = numbers.into_iter().chain(dates.map(|(name, date)| (name, Cell::text(date)))).chain(levels);
    Table::new("Basis", &["Item", "Value"], rows.map(|(name, value)| vec![Cell::text(name), value]))
}

/// The figures to take away, each with its name and a few words on it.
pub fn key_figures(Outturn { budget, planned, .. }: &Outturn) -> Vec<[String; 3]> {
    let estimate =
        ["Estimate".into(), spell_money(budget, budget.estimate), format!("At {} prices", spell(budget.base))];
    let percentiles = PERCENTILES.map(|percent| {
        [format!("P{percent}"), money(budget, planned.percentile(percent)), format!("Enough {percent}% of the time")]
    });
    [estimate].into_iter().chain(percentiles).collect()
}

/// What the delay would cost, if there is one.
pub fn delay(Outturn { budget, planned, delayed, .. }: &Outturn) -> Option<String> {
    let (cost, risk) = (delayed.by_cash_flow - planned.by_cash_flow, delayed.percentile(80) - planned.percentile(80));
    (budget.delay > 0).then(|| {
        format!(
            "Putting the tender and the build back by {} would {} about {}, and {} P80 by {}.",
            Frequency::Monthly.count(budget.delay),
            if cost < 0.0 { "save" } else { "add" },
            money(budget, cost.abs()),
            if risk < 0.0 { "lower" } else { "raise" },
            money(budget, risk.abs())
        )
    })
}

/// What was assumed.
pub fn basis(Outturn { budget, index, last_actual, levels, .. }: &Outturn) -> String {
    let [base, tender, middle] = levels.map(|level| fixed(level, decimals_for(levels[0], 4)));
    format!(
        "Prices are based at {}, and the tender is on {}. Construction runs {}, from {} to {}, with spending {}. The index is {index}: actual values to \
         {last_actual}, and forecasts after that. It stands at {base} on the base date, {tender} at tender and {middle} at the mid-point.",
        spell(budget.base),
        spell(budget.tender),
        Frequency::Monthly.count(budget.months),
        spell(budget.start),
        spell(budget.completion()),
        match budget.curve {
            crate::budget::Curve::S => "on an S-curve",
            crate::budget::Curve::Even => "spread evenly",
            crate::budget::Curve::Parts(_) => "on the curve given",
        }
    )
}

/// From the estimate to the outturn, by both methods.
pub fn escalation(Outturn { budget, planned, .. }: &Outturn) -> Table {
    let line = |name: &str, amount: &dyn Fn(f64) -> f64, is_change: bool| {
        let share = is_change.then(|| 100.0 * amount(planned.by_cash_flow) / budget.estimate);
        let amounts = [planned.by_mid_point, planned.by_cash_flow].map(|total| cell(budget, amount(total)));
        [Cell::text(name)].into_iter().chain(amounts).chain([share.map_or(Cell::text(""), Cell::Change)]).collect()
    };
    let rows = [
        line("Estimate at base prices", &|_| budget.estimate, false),
        line("Escalation to tender", &|_| planned.at_tender - budget.estimate, true),
        line("Cost at tender", &|_| planned.at_tender, false),
        line("Escalation during construction", &|total| total - planned.at_tender, true),
        line("Outturn cost", &|total| total, false),
    ];
    let headings =
        ["Line".into(), in_money(budget, "By mid-point"), in_money(budget, "By cash flow"), "Of the estimate".into()];
    Table { has_total: true, ..Table::new("Escalation", &headings, rows) }.with_note(
        "The mid-point method prices all the work halfway through construction. The cash-flow method prices each month's \
         spending in its own month, and gives the percentages and the totals quoted elsewhere.",
    )
}

/// The totals as planned, after the delay and under each scenario.
pub fn cases(Outturn { budget, planned, delayed, scenarios, .. }: &Outturn) -> Table {
    let row = |name: String, costs: &Costs| {
        let amounts = [costs.at_tender, costs.by_mid_point, costs.by_cash_flow]
            .into_iter()
            .chain(PERCENTILES.map(|percent| costs.percentile(percent)));
        [Cell::Text(name)].into_iter().chain(amounts.map(|amount| cell(budget, amount))).collect()
    };
    let late = Frequency::Monthly.count(budget.delay);
    let both = |name: &str, on_time: &Costs, delayed: &Costs| {
        [Some(row(name.into(), on_time)), (budget.delay > 0).then(|| row(format!("{name}, {late} late"), delayed))]
    };
    let others = scenarios.iter().flat_map(|(name, [on_time, delayed])| both(name, on_time, delayed));
    let headings = ["Case", "At tender", "By mid-point", "By cash flow", "P50", "P80", "P90"];
    Table::new(
        &in_money(budget, "Totals"),
        &headings,
        both("As forecast", planned, delayed).into_iter().chain(others).flatten(),
    )
    .with_note("P50, P80 and P90 come from pricing the cash flow on 10,000 whole paths of the index.")
}

/// The months' spending, totalled by what `key` makes of each month.
pub(crate) fn totalled<K: PartialEq>(months: &[Spend], key: impl Fn(Period) -> K) -> Vec<(K, f64, f64)> {
    let total = |run: &[Spend]| {
        (key(run[0].month), run.iter().map(|spend| spend.base).sum(), run.iter().map(|spend| spend.outturn).sum())
    };
    months.chunk_by(|a, b| key(a.month) == key(b.month)).map(total).collect()
}

fn spending(
    Outturn { budget, months, .. }: &Outturn,
    title: &str,
    heading: &str,
    key: impl Fn(Period) -> String,
) -> Table {
    let row = |(name, base, outturn): (String, f64, f64)| {
        [Cell::Text(name)]
            .into_iter()
            .chain([base, outturn - base, outturn].map(|amount| cell(budget, amount)))
            .collect()
    };
    let rows = totalled(months, key).into_iter().chain(totalled(months, |_| "Total".to_owned())).map(row);
    Table {
        has_total: true,
        ..Table::new(&in_money(budget, title), &[heading, "Base prices", "Escalation", "Outturn"], rows)
    }
}

/// The index's period that a month is in.
pub(crate) fn period_of(outturn: &Outturn, month: Period) -> Period {
    month.within(outturn.last_actual.frequency).unwrap_or(month)
}

/// The spending in each of the index's periods.
pub fn by_period(outturn: &Outturn) -> Table {
    let title = format!("Spending by {}", outturn.last_actual.frequency.noun());
    spending(outturn, &title, "Period", |month| period_of(outturn, month).to_string())
}

/// The spending in each financial year.
pub fn by_year(outturn: &Outturn) -> Table {
    let first_month = outturn.budget.first_month;
    let name = |month: Period| match (month.index + 1 - first_month as i32).div_euclid(12) {
        year if first_month == 1 => year.to_string(),
        year => format!("{year}/{:02}", (year + 1) % 100),
    };
    spending(outturn, "Spending by financial year", "Year", name)
        .with_note(format!("The year starts in {}.", MONTHS[first_month - 1]))
}
