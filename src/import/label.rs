//! What one cell could mean as a period. The rest of its column settles what it does mean.

use super::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Label {
    /// A whole number: a year, a count, or a date written as one number.
    Whole(i32),
    /// Certainly a year.
    Year(i32),
    /// A financial year, by the year that it ends in.
    Financial(i32),
    /// A year and a quarter.
    Quarter(i32, i32),
    /// A year, a month and a day, which is 1 where none is given.
    Date(i32, i32, i32),
    /// The three numbers of a date whose order is open. The last has four digits or two.
    Unordered(i32, i32, i32),
    /// A year and a bare number: its month, its quarter, or the end of a financial year.
    YearAnd(i32, i32),
}

/// A period without its year.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Quarter(i32),
    Month(i32),
    /// The year's total or average.
    Whole,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// A number of four digits that could be a year.
    Year(i32),
    /// A number of one or two digits, and whether it has two.
    Small(i32, bool),
    MonthName(i32),
    Roman(i32),
    QuarterMark,
    MonthMark,
    YearMark,
    FinancialMark,
}

pub(super) fn is_year(number: i32) -> bool {
    (1000..3000).contains(&number)
}

/// A year written with two digits, or already in full.
pub(super) fn with_century(year: i32) -> i32 {
    match year {
        ..40 => year + 2000,
        40..100 => year + 1900,
        _ => year,
    }
}

pub(super) fn parse(text: &str) -> Option<Label> {
    use Token::{FinancialMark, MonthMark, MonthName, QuarterMark, Roman, Small, Year, YearMark};

    let whole = text.strip_suffix(".0").unwrap_or(text);
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return whole.parse().ok().filter(|&number| number < 30_000_000).map(Label::Whole);
    }
    // A spreadsheet may give years a thousands separator.
    if let [b'1' | b'2', b',' | b'.' | b' ', b'0' | b'9', ..] = *text.as_bytes()
        && text.len() == 5
        && let Ok(rest) = text[2..].parse::<i32>()
    {
        return Some(Label::Whole(1000 * i32::from(text.as_bytes()[0] - b'0') + rest));
    }
    let label = match tokens(text)?[..] {
        // What is left of "2001p" is a year, but not what is left of "$2001".
        [Year(year)] if text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(['%', '.']) => {
            Label::Whole(year)
        }
        [Year(year), YearMark] | [YearMark, Year(year)] | [YearMark, MonthName(_), Year(year)] => Label::Year(year),
        [Year(year), MonthMark, Small(13, _)] => Label::Year(year),
        [FinancialMark, Year(year) | Small(year, true)] | [Year(year), FinancialMark] => {
            Label::Financial(with_century(year))
        }
        [FinancialMark, Year(year) | Small(year, true), Small(end, true)] if (year + 1) % 100 == end => {
            Label::Financial(with_century(year) + 1)
        }
        [Year(year), Year(next)] if next == year + 1 => Label::Financial(next),
        [Year(year), QuarterMark, Small(quarter, _)]
        | [QuarterMark, Small(quarter, _), Year(year)]
        | [Small(quarter, false) | Roman(quarter), QuarterMark, Year(year)]
        | [Year(year), Small(quarter, false), QuarterMark]
        | [Year(year), Roman(quarter)]
        | [Roman(quarter), Year(year)] => Label::Quarter(year, quarter),
        [Small(year, true), QuarterMark, Small(quarter, false)]
        | [QuarterMark, Small(quarter, false), Small(year, true)]
        | [Small(quarter, false), QuarterMark, Small(year, true)] => Label::Quarter(with_century(year), quarter),
        [Year(year), MonthMark, Small(month, _)]
        | [Year(year), MonthName(month)]
        | [MonthName(month), Year(year)]
        | [QuarterMark, MonthName(month), Year(year)]
        | [MonthName(month), QuarterMark, Year(year)]
        | [MonthName(month), Year(year), QuarterMark]
        | [Year(year), MonthName(month), QuarterMark]
        | [MonthName(_), MonthName(month), Year(year)]
        | [Year(year), MonthName(_), MonthName(month)] => Label::Date(year, month, 1),
        [MonthName(month), Small(year, true)] | [MonthName(month), QuarterMark, Small(year, true)] => {
            Label::Date(with_century(year), month, 1)
        }
        [Year(year), Small(month, _) | MonthName(month), Small(day, _)]
        | [Small(day, _), MonthName(month), Year(year)]
        | [MonthName(month), Small(day, _), Year(year)] => Label::Date(year, month, day),
        [Small(day, _), MonthName(month), Small(year, true)] => Label::Date(with_century(year), month, day),
        [Small(a, _), Small(b, _), Year(c) | Small(c, true)] => Label::Unordered(a, b, c),
        [Year(year), Small(number, _)] => Label::YearAnd(year, number),
        [Small(number, _), Year(year)] if number <= 12 => Label::YearAnd(year, number),
        _ => return None,
    };
    let is_date = |month: i32, day: i32| (1..=12).contains(&month) && (1..=31).contains(&day);
    match label {
        Label::Quarter(_, quarter) if !(1..=4).contains(&quarter) => None,
        Label::Date(_, month, day) if !is_date(month, day) => None,
        Label::Unordered(a, b, c) if !is_date(a, b) && !is_date(b, a) && !is_date(b, c) => None,
        _ => Some(label),
    }
}

impl Part {
    /// A quarter or a month on its own. `heading` says which a bare number is.
    pub(super) fn parse(text: &str, heading: &str) -> Option<Self> {
        use Token::{MonthMark, MonthName, QuarterMark, Roman, Small, YearMark};

        let part = match tokens(text.strip_suffix(".0").unwrap_or(text))?[..] {
            [QuarterMark, Small(quarter, _)] | [Small(quarter, _) | Roman(quarter), QuarterMark] | [Roman(quarter)] => {
                Self::Quarter(quarter)
            }
            [MonthMark, Small(month, _)]
            | [MonthName(month)]
            | [MonthName(month), QuarterMark]
            | [MonthName(_), MonthName(month)] => Self::Month(month),
            [YearMark] | [YearMark, YearMark] => Self::Whole,
            [Small(quarter, _)] if words::heads(heading, words::QUARTER) => Self::Quarter(quarter),
            [Small(month, _)] if words::heads(heading, words::MONTH) => Self::Month(month),
            _ => return None,
        };
        match part {
            Self::Month(13) => Some(Self::Whole),
            Self::Month(1..=12) | Self::Quarter(1..=4) | Self::Whole => Some(part),
            _ => None,
        }
    }

    pub(super) fn of_year(self, year: i32) -> Label {
        match self {
            Self::Quarter(quarter) => Label::Quarter(year, quarter),
            Self::Month(month) => Label::Date(year, month, 1),
            Self::Whole => Label::Year(year),
        }
    }

    /// The part in the year of the label before it, or in the next or last year if it has just turned.
    pub(super) fn following(self, before: Label) -> Option<Label> {
        let (year, step) = match (before, self) {
            (Label::Quarter(year, last), Self::Quarter(quarter)) => (year, 3 * (quarter - last)),
            (Label::Date(year, last, _), Self::Month(month)) => (year, month - last),
            (Label::Whole(year) | Label::Year(year) | Label::Quarter(year, _) | Label::Date(year, ..), _) => (year, 0),
            _ => return None,
        };
        is_year(year).then(|| self.of_year(year - step / 9))
    }
}

/// The text without a time of day, or marks such as `[p]` and `(2)`.
fn undecorated(text: &str) -> &str {
    let timeless = text.split_once(':').and_then(|(before, _)| before.rsplit_once([' ', 'T']));
    let text =
        timeless.filter(|(_, hour)| hour.len() <= 2 && hour.parse::<u8>().is_ok()).map_or(text, |(date, _)| date);
    match text.split_once(['[', '(']) {
        Some((before, remark)) if !before.is_empty() && !remark.starts_with(['Q', 'q']) => before,
        _ => text,
    }
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let text = Some(undecorated(text)).filter(|text| text.len() <= 40)?;
    let kind = |c: char| (c.is_ascii_digit(), c.is_alphabetic());
    let (mut tokens, mut rest) = (Vec::with_capacity(3), text);
    while let Some(first) = rest.chars().next() {
        let (word, after) = rest.split_at(rest.find(|c| kind(c) != kind(first)).unwrap_or(rest.len()));
        rest = after;
        if first.is_ascii_digit() {
            let number = word.parse().ok()?;
            tokens.push(match word.len() {
                1 | 2 => Token::Small(number, word.len() == 2),
                _ => Some(Token::Year(number)).filter(|_| is_year(number))?,
            });
        } else if first.is_alphabetic() {
            let word = word.to_lowercase();
            let is_flag = !tokens.is_empty() && words::is(&word, "p r e f provisional revised");
            match token(&word) {
                Some(token) => tokens.push(token),
                None if is_flag || words::is(&word, words::FILLER) => {}
                None => return None,
            }
        }
    }
    Some(tokens)
}

fn token(word: &str) -> Option<Token> {
    let marks = [
        (words::QUARTER, Token::QuarterMark),
        (words::MONTH, Token::MonthMark),
        (words::YEAR, Token::YearMark),
        ("fy", Token::FinancialMark),
    ];
    let roman = || (1..).zip(["i", "ii", "iii", "iv"]).find(|&(_, numeral)| numeral == word);
    let mark = marks.into_iter().find(|(list, _)| words::is(word, list)).map(|(_, mark)| mark);
    mark.or_else(|| words::month(word).map(Token::MonthName))
        .or_else(|| roman().map(|(number, _)| Token::Roman(number)))
}
