//! Reading what a user types into a field or an option.

use jiff::civil::Date;

use super::label::{self, Label};
use super::number::{self, DecimalMark, Evidence};
use super::{DateOrder, calendar};
use crate::series::{Frequency, Period};

/// One period of a series of this frequency.
pub fn parse_period(text: &str, frequency: Frequency) -> Option<Period> {
    calendar::period_of(label::parse(text.trim())?, frequency)
}

/// A date whose order is not in doubt. A month or a quarter stands for its middle.
pub fn parse_date(text: &str) -> Option<Date> {
    let has_day = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).count() > 2;
    let middle = |year: i32, month: i32| calendar::date_of(Label::Date(year, month, 16), DateOrder::DayFirst);
    match label::parse(text.trim())? {
        Label::Quarter(year, quarter) => middle(year, 3 * quarter - 1),
        Label::YearAnd(year, month) | Label::Short(year, month, true) => middle(year, month),
        Label::Date(year, month, _) if !has_day => middle(year, month),
        label => match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| calendar::date_of(label, order)) {
            [Some(one), Some(other)] if one != other => None,
            [one, other] => one.or(other),
        },
    }
}

/// One number, which may end in k, m or bn. A comma before three digits separates thousands, and any other is a
/// decimal mark.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let multiple = [("", 1.0), ("k", 1e3), ("m", 1e6), ("bn", 1e9)]
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(&text[digits.len()..]))?
        .1;
    number::parse(digits.trim(), DecimalMark::Point)
        .or_else(|| number::parse(digits.trim(), DecimalMark::Comma))
        .map(|number| number * multiple)
}

/// A typed or pasted list of numbers, or which is not one.
pub fn parse_numbers(text: &str) -> Result<Vec<f64>, String> {
    let words = text.split(|c: char| c.is_whitespace() || c == ';').map(|word| word.trim_end_matches(','));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let mark = Evidence::gather(words.iter().copied().enumerate()).mark().unwrap_or(DecimalMark::Point);
    let parse = |word: &str| {
        number::parse(word, mark).ok_or_else(|| format!("“{word}” is not a number. Put a space between values."))
    };
    words.into_iter().map(parse).collect()
}

/// The amounts of a spending curve. Commas part them if nothing else does, and a dash is an accountant's zero.
pub fn parse_amounts(text: &str) -> Result<Vec<f64>, String> {
    let spaced = if text.trim().contains(char::is_whitespace) { text.to_owned() } else { text.replace(',', " ") };
    let words = spaced.split_whitespace().filter(|word| !["$", "£", "€"].contains(word));
    parse_numbers(&words.map(|word| if word == "-" { "0" } else { word }).collect::<Vec<_>>().join(" "))
}
