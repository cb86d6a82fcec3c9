//! The options that correct how a file is read.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use costcast::Question;
use costcast::import::{CellRange, DateOrder, DecimalMark, Direction, ReadOptions};
use costcast::series::{Aggregate, Frequency, Series};

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadArguments {
    /// Read only this sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Read only these periods and values, such as A22:U46
    #[arg(long)]
    range: Option<CellRange>,
    /// The way that the periods run
    #[arg(long, value_name = "WAY", value_parser = one_of([("down", Direction::Down), ("across", Direction::Across)]))]
    periods: Option<Direction>,
    /// The order of day, month and year, where the dates do not show it
    #[arg(long, value_name = "ORDER", value_parser = one_of([("dmy", DateOrder::DayFirst), ("mdy", DateOrder::MonthFirst), ("ymd", DateOrder::YearFirst)]))]
    dates: Option<DateOrder>,
    /// The decimal mark, where the numbers do not show it
    #[arg(long, value_name = "MARK", value_parser = one_of([("point", DecimalMark::Point), ("comma", DecimalMark::Comma)]))]
    decimal: Option<DecimalMark>,
    /// How daily or weekly readings become months, and how --to converts
    #[arg(long, value_name = "WAY", value_parser = one_of([("sum", Aggregate::Sum), ("mean", Aggregate::Mean), ("last", Aggregate::Last), ("rise", Aggregate::Rise)]))]
    by: Option<Aggregate>,
    /// Convert every finer series to this frequency
    #[arg(long, value_name = "FREQUENCY", requires = "by", value_parser = one_of([("quarterly", Frequency::Quarterly), ("annual", Frequency::Annual)]))]
    to: Option<Frequency>,
    /// Take words among the values, such as TBC, as gaps
    #[arg(long)]
    words_as_gaps: bool,
    /// The season length of undated series [default: no season]
    #[arg(long, value_name = "N")]
    season: Option<usize>,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let value = move |word: String| {
        choices.into_iter().find(|&(name, _)| name == word).map_or(choices[0].1, |(_, value)| value)
    };
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(value)
}

impl ReadArguments {
    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions {
            sheet: self.sheet.clone(),
            range: self.range,
            direction: self.periods,
            date_order: self.dates,
            decimal_mark: self.decimal,
            aggregate: self.by,
            words_are_gaps: self.words_as_gaps,
            season: self.season,
        }
    }

    pub(super) fn convert(&self, series: Series) -> costcast::Result<Series> {
        match self.to.zip(self.by) {
            // The months may already be rises, made from daily readings.
            Some((_, Aggregate::Rise)) => Err(costcast::Error::Unfit(
                "--to cannot follow --by rise. Save the months, then convert them --by sum.".into(),
            )),
            Some((to, by)) if series.frequency().season() > to.season() => series.converted(to, by),
            _ => Ok(series),
        }
    }
}

/// The option that answers a question.
pub(super) fn remedy(question: Question) -> &'static str {
    match question {
        Question::DecimalMark => "Add --decimal point or --decimal comma.",
        Question::DateOrder => "Add --dates dmy or --dates mdy.",
        Question::Gap => "Or add --words-as-gaps.",
        Question::Aggregate => "Add --by sum, --by mean, --by last, or --by rise for a running meter.",
    }
}
