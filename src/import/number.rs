//! Numbers as people write them.

use serde::{Deserialize, Serialize};

use super::words;

/// Beyond this, squares and sums of squares could overflow.
const LARGEST: f64 = 1e100;
/// Marks for a value that is missing or withheld, in lower case and without their points.
const MISSING: &str = "na n/a nan null none nd np nm nr x c s f w";
const MISSING_IN_WORDS: [&str; 6] = ["not ", "no data", "missing", "suppressed", "confidential", "withheld"];
/// The letters that statistics offices put beside a value. Those that could be a multiple, such as k and m, are not.
const FLAGS: &str = "bcdefinprsuz";

/// The character before a number's fraction. The other one separates thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

pub(super) fn is_missing(text: &str) -> bool {
    if let Some(error) = text.strip_prefix('#') {
        // A spreadsheet's error, such as #N/A, but not the #### of a column that is too narrow.
        return error.starts_with(|c: char| c.is_ascii_uppercase()) && !text.contains(' ');
    }
    if text.len() > 24 || has_digit(text) {
        return false;
    }
    let is_bracketed = text.starts_with(['[', '(']) && text.ends_with([']', ')']);
    let word = text.to_lowercase().replace('.', "");
    text.chars().all(|c| ".:-–—−…/*_?$ ".contains(c))
        || is_bracketed
        || text.starts_with(':')
        || words::is(&word, MISSING)
        || MISSING_IN_WORDS.iter().any(|start| word.starts_with(start))
}

/// Whether the text is a number under either decimal mark.
pub(super) fn looks_numeric(text: &str) -> bool {
    parse(text, DecimalMark::Point).or_else(|| parse(text, DecimalMark::Comma)).is_some()
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the text has letters, and is not a number with a flag.
pub(super) fn is_wordy(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !looks_numeric(text)
}

/// Whether the text is neither a number nor a mark for a missing one.
pub(super) fn is_text(text: &str) -> bool {
    !is_missing(text) && !looks_numeric(text)
}

pub(super) fn parse(text: &str, mark: DecimalMark) -> Option<f64> {
    let plain = (mark == DecimalMark::Point).then(|| text.parse().ok()).flatten();
    plain.or_else(|| parse_decorated(text, mark)).filter(|value| value.abs() <= LARGEST)
}

fn parse_decorated(text: &str, mark: DecimalMark) -> Option<f64> {
    // Periods are the commonest cells that have digits and are not numbers, so they are turned away early.
    let lead = text.bytes().take_while(u8::is_ascii_digit).count();
    let is_period = lead > 0 && matches!(text.as_bytes()[lead..], [b'-' | b'/' | b'M' | b'Q', b'0'..=b'9', ..]);
    if is_period || !has_digit(text) {
        return None;
    }
    let text = without_units(without_flags(text));
    let bracketed = || text.strip_prefix('(')?.strip_suffix(')');
    let negated = text.strip_prefix(['-', '−', '–']).or_else(bracketed).or_else(|| text.strip_suffix('-'));
    let digits = without_units(negated.unwrap_or(text.trim_start_matches('+')));

    let (point, thousands) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == point) {
        return None;
    }
    let (whole, fraction) = digits.split_once(point).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split([thousands, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
    let is_grouped = match groups[..] {
        // Inner groups of two are the Indian style.
        [head, ref inner @ .., tail] => {
            (1..=3).contains(&head.len())
                && !head.starts_with('0')
                && inner.iter().all(|group| (2..=3).contains(&group.len()))
                && tail.len() == 3
        }
        _ => true,
    };
    let spelled = if fraction.is_empty() { groups.concat() } else { format!("{}.{fraction}", groups.concat()) };
    let value: f64 = spelled.parse().ok().filter(|_| is_grouped)?;
    Some(if negated.is_some() { -value } else { value })
}

/// Drops what says that a value is provisional, estimated or footnoted: `38.8E`, `38.8 [p]`, `R 38.8`, `38.8*`.
fn without_flags(text: &str) -> &str {
    // "1.1B" is billions, "98c" is cents and "101 cr" is a credit.
    let is_money = text.contains(['$', '€', '£']);
    let is_flag = |word: &str, is_apart: bool| match word.len() {
        1 if !is_apart || is_money || word == "B" => words::is(word, "e f p r s u"),
        1 => FLAGS.contains(&word.to_ascii_lowercase()),
        2 | 3 => is_apart && !words::is(word, "bn cr dr") && word.chars().all(|letter| FLAGS.contains(letter)),
        _ => false,
    };
    let mut text = text.trim_matches(['*', '†', '‡', '¹', '²', '³']);
    while let Some((before, remark)) = text.strip_suffix([']', ')']).and_then(|text| text.rsplit_once(['[', '('])) {
        if !has_digit(before) || remark.len() > 12 {
            break;
        }
        text = before.trim_end();
    }
    let bare = text.trim_end_matches(char::is_alphabetic);
    let text = if is_flag(&text[bare.len()..], bare.ends_with(' ')) { bare } else { text };
    text.split_once(' ').filter(|(first, _)| first.len() == 1 && is_flag(first, true)).map_or(text, |(_, rest)| rest)
}

/// Drops currency and percent signs, and a few units. Only one size of each is known, so kWh and MWh cannot be mixed.
fn without_units(text: &str) -> &str {
    let is_code = |word: &str| word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let text = text.split_once('$').filter(|(country, _)| is_code(country)).map_or(text, |(_, amount)| amount);
    let is_unit = |word: &str| words::is(word, "aud cad chf eur gbp nzd usd kwh m2 m² m3 m³");
    let text = text.split_once(' ').filter(|(code, _)| is_unit(code)).map_or(text, |(_, amount)| amount);
    let text = text.rsplit_once(' ').filter(|(_, code)| is_unit(code)).map_or(text, |(amount, _)| amount);
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '$' | '€' | '£' | '¥' | '₹' | '%' | '\''))
}

/// What some cells say about their decimal mark.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// Cells that are numbers only with a point, less those that are only with a comma.
    lead_of_point: isize,
    /// The row of the first cell that is a different number each way.
    pub(super) ambiguous: Option<usize>,
}

impl Evidence {
    pub(super) fn gather<'a>(cells: impl Iterator<Item = (usize, &'a str)>) -> Self {
        const ENOUGH: usize = 100;
        let mut evidence = Self::default();
        for (row, text) in cells.filter(|(_, text)| text.contains(['.', ','])) {
            match (parse(text, DecimalMark::Point), parse(text, DecimalMark::Comma)) {
                (Some(_), None) => evidence.lead_of_point += 1,
                (None, Some(_)) => evidence.lead_of_point -= 1,
                (point, comma) if point != comma => evidence.ambiguous = evidence.ambiguous.or(Some(row)),
                _ => {}
            }
            if evidence.lead_of_point.unsigned_abs() >= ENOUGH {
                break;
            }
        }
        evidence
    }

    pub(super) fn mark(self) -> Option<DecimalMark> {
        (self.lead_of_point != 0).then_some(if self.lead_of_point > 0 {
            DecimalMark::Point
        } else {
            DecimalMark::Comma
        })
    }
}
