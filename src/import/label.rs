//! What one cell could mean as a period. The rest of its column settles what it does mean.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    /// A year and a quarter.
    Quarter(i32, i32),
    /// A year, a month and a day, which is 1 where none is given.
    Date(i32, i32, i32),
    /// A year, then the day and month in either order.
    Unordered(i32, i32, i32),
    /// A year and a bare number: its month, its quarter, or the end of a financial year.
    YearAnd(i32, i32),
    /// A whole number: a year, a count, or a date written as one number.
    Whole(i32),
}

#[derive(Clone, Copy)]
enum Token {
    /// A number of four digits that could be a year.
    Year(i32),
    /// A number of one or two digits, and whether it has two.
    Small(i32, bool),
    MonthName(i32),
    QuarterMark,
    MonthMark,
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub(super) fn is_year(number: i32) -> bool {
    (1000..3000).contains(&number)
}

pub(super) fn parse(text: &str) -> Option<Label> {
    use Token::{MonthMark, MonthName, QuarterMark, Small, Year};

    let whole = text.strip_suffix(".0").unwrap_or(text);
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return whole.parse().ok().filter(|&number| number < 30_000_000).map(Label::Whole);
    }
    let label = match tokens(without_time(text))?[..] {
        [Year(year), QuarterMark, Small(quarter, _)]
        | [QuarterMark, Small(quarter, _), Year(year)]
        | [Small(quarter, false), QuarterMark, Year(year)] => Label::Quarter(year, quarter),
        [Small(year, true), QuarterMark, Small(quarter, false)]
        | [QuarterMark, Small(quarter, false), Small(year, true)]
        | [Small(quarter, false), QuarterMark, Small(year, true)] => Label::Quarter(with_century(year), quarter),
        [Year(year), MonthMark, Small(month, _)]
        | [Year(year), MonthName(month)]
        | [MonthName(month), Year(year)]
        | [MonthName(month), QuarterMark, Year(year)]
        | [MonthName(month), Year(year), QuarterMark]
        | [MonthName(_), MonthName(month), Year(year)] => Label::Date(year, month, 1),
        [MonthName(month), Small(year, true)] => Label::Date(with_century(year), month, 1),
        [Year(year), Small(month, _) | MonthName(month), Small(day, _)]
        | [Small(day, _), MonthName(month), Year(year)]
        | [MonthName(month), Small(day, _), Year(year)] => Label::Date(year, month, day),
        [Small(day, _), MonthName(month), Small(year, true)] => Label::Date(with_century(year), month, day),
        [Small(a, _), Small(b, _), Year(year)] => Label::Unordered(year, a, b),
        [Small(a, _), Small(b, _), Small(year, true)] => Label::Unordered(with_century(year), a, b),
        [Year(year), Small(number, _)] | [Small(number, _), Year(year)] => Label::YearAnd(year, number),
        [Year(year), Year(next)] if next == year + 1 => Label::YearAnd(year, next % 100),
        _ => return None,
    };
    match label {
        Label::Quarter(_, quarter) if !(1..=4).contains(&quarter) => None,
        Label::Date(_, month, day) if !is_date(month, day) => None,
        Label::Unordered(_, a, b) if !is_date(a, b) && !is_date(b, a) => None,
        _ => Some(label),
    }
}

/// The quarter or month in a column beside the year's. `heading` says which a bare number is.
pub(super) fn parse_within_year(year: i32, text: &str, heading: &str) -> Option<Label> {
    let mark = match tokens(text)?[..] {
        [Token::Small(..)] => match heading.to_lowercase().as_str() {
            "quarter" | "qtr" | "q" => "Q",
            "month" | "m" => "M",
            "period" => "",
            _ => return None,
        },
        _ => "",
    };
    parse(&format!("{year} {mark}{text}"))
}

pub(super) fn is_date(month: i32, day: i32) -> bool {
    (1..=12).contains(&month) && (1..=31).contains(&day)
}

fn with_century(year: i32) -> i32 {
    year + if year < 40 { 2000 } else { 1900 }
}

/// Drops a time of day: the `00:00` of `2001-01-01 00:00`.
fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else { return text };
    before.rsplit_once([' ', 'T']).filter(|(_, hour)| hour.len() <= 2).map_or(text, |(date, _)| date)
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    if text.len() > 32 || !text.is_ascii() && text.contains(|c: char| !c.is_ascii() && c.is_alphanumeric()) {
        return None;
    }
    let same_kind =
        |a: &u8, b: &u8| (a.is_ascii_digit(), a.is_ascii_alphabetic()) == (b.is_ascii_digit(), b.is_ascii_alphabetic());
    let token = |word: &[u8]| {
        if word[0].is_ascii_digit() {
            let number = str::from_utf8(word).ok()?.parse().ok()?;
            return match word.len() {
                1 | 2 => Some(Token::Small(number, word.len() == 2)),
                _ => is_year(number).then_some(Token::Year(number)),
            };
        }
        match &word.to_ascii_lowercase()[..] {
            b"q" | b"qtr" | b"quarter" => Some(Token::QuarterMark),
            b"m" => Some(Token::MonthMark),
            word => (1..)
                .zip(MONTHS)
                .find(|(_, name)| word.len() >= 3 && name.as_bytes().starts_with(word))
                .map(|(month, _)| Token::MonthName(month)),
        }
    };
    text.as_bytes().chunk_by(same_kind).filter(|word| word[0].is_ascii_alphanumeric()).map(token).collect()
}
