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
    /// A year of two digits and a month, and whether a month's name comes first. The digits could be a day instead.
    Short(i32, i32, bool),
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
    /// A Roman numeral, or a word from "first" to "fourth".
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
    let text = without_time(text);
    let remark = text.split_once(['[', '(']).and_then(|(before, rest)| Some((before, rest.split_once([']', ')'])?)));
    let Some((before, (remark, after))) = remark.filter(|(before, _)| !before.is_empty()) else {
        // A heading may say what is measured before it says when: "Index 2021M01".
        let last_word =
            || text.rsplit_once(' ').filter(|(_, last)| last.len() > 5 && last[..].contains(['M', 'Q', 'K']));
        return parse_plain(text).or_else(|| parse_plain(last_word()?.1));
    };
    // A mark such as [p] or (2) changes nothing, but "2024 (Jan-Mar)" is not the whole of 2024.
    let narrows = remark
        .split(|c: char| !c.is_alphabetic())
        .any(|word| words::month(&word.to_lowercase()).is_some() || words::is(word, "q h ytd part months date"));
    match parse_plain(format!("{before}{after}").trim()) {
        None | Some(Label::Whole(_) | Label::Year(_) | Label::Financial(_) | Label::YearAnd(..)) if narrows => {
            parse_plain(text)
        }
        label => label,
    }
}

fn parse_plain(text: &str) -> Option<Label> {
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
        [Year(year)]
            if text.starts_with(|c: char| c.is_ascii_digit()) && !text.trim_end_matches('.').contains(['%', '.']) =>
        {
            Label::Whole(year)
        }
        [Year(year), YearMark] | [YearMark, Year(year)] => Label::Year(year),
        [Year(year), MonthMark, Small(13, _)]
        | [Year(year), YearMark, Small(0, true)]
        | [Year(year), QuarterMark, Small(5, true)] => Label::Year(year),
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
        | [Year(year), Small(quarter, false) | Roman(quarter), QuarterMark]
        | [Year(year), Roman(quarter)]
        | [Roman(quarter), Year(year)] => Label::Quarter(year, quarter),
        [Small(year, true), QuarterMark, Small(quarter, false)]
        | [QuarterMark, Small(quarter, false), Small(year, true)]
        | [Small(quarter, false), QuarterMark, Small(year, true)] => Label::Quarter(with_century(year), quarter),
        [QuarterMark, Small(quarter, _), FinancialMark, Year(year) | Small(year, true)]
        | [FinancialMark, Year(year) | Small(year, true), QuarterMark, Small(quarter, _)] => {
            Label::Quarter(with_century(year), quarter)
        }
        [Year(year), Small(end, true), QuarterMark, Small(quarter, _)]
        | [QuarterMark, Small(quarter, _), Year(year), Small(end, true)]
            if (year + 1) % 100 == end =>
        {
            Label::Quarter(year + 1, quarter)
        }
        [Year(year), MonthName(first), MonthName(month)] => Label::Date(year + i32::from(month < first), month, 1),
        [Year(year), MonthMark, Small(month, _)]
        | [Year(year), MonthName(month)]
        | [MonthName(month), Year(year)]
        | [QuarterMark, MonthName(month), Year(year)]
        | [MonthName(month), QuarterMark, Year(year)]
        | [MonthName(month), Year(year), QuarterMark]
        | [Year(year), MonthName(month), QuarterMark]
        | [MonthName(_), MonthName(month), Year(year)]
        | [YearMark, MonthName(month), Year(year)]
        | [MonthName(_), Year(_), MonthName(month), Year(year)] => Label::Date(year, month, 1),
        [MonthName(month), Small(year, true)] | [MonthName(month), QuarterMark, Small(year, true)] => {
            Label::Short(with_century(year), month, true)
        }
        [Small(year, true), MonthName(month)] | [Small(month @ 1..=12, true), Small(year, true)] => {
            Label::Short(with_century(year), month, false)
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
            [Small(quarter, _)] if words::mentions(heading, words::QUARTER) => Self::Quarter(quarter),
            [Small(month, _)] if words::mentions(heading, words::MONTH) => Self::Month(month),
            _ => return None,
        };
        match part {
            Self::Month(13) | Self::Quarter(5) => Some(Self::Whole),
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
        is_year(year).then(|| self.of_year(year + i32::from(step < -3) - i32::from(step >= 9)))
    }
}

/// The text without its time of day.
fn without_time(text: &str) -> &str {
    let split = text.split_once(':').and_then(|(before, _)| before.rsplit_once([' ', 'T']));
    split.filter(|(_, hour)| hour.len() <= 2 && hour.parse::<u8>().is_ok()).map_or(text, |(date, _)| date)
}

/// The text from its time of day on, if it has one.
pub(super) fn time_of_day(text: &str) -> Option<&str> {
    let (before, after) = text.split_once(':')?;
    let hour = before.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    ((1..=2).contains(&(before.len() - hour)) && after.starts_with(|c: char| c.is_ascii_digit())).then(|| &text[hour..])
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    if text.len() > 40 {
        return None;
    }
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
            let is_flag = !tokens.is_empty() && words::is(&word, "a p r e f est provisional revised");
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
    let roman = || {
        (1..).zip(["i first", "ii second", "iii third", "iv fourth"]).find(|&(_, numerals)| words::is(word, numerals))
    };
    let mark = marks.into_iter().find(|(list, _)| words::is(word, list)).map(|(_, mark)| mark);
    mark.or_else(|| words::month(word).map(Token::MonthName))
        .or_else(|| roman().map(|(number, _)| Token::Roman(number)))
}
