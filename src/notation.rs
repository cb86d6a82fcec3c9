//! Numbers and symbols as they are written for people.

/// The months' names.
pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// A number with thousands separators and a true minus sign. It never shows a minus on zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let negative = value < 0.0 && digits.bytes().any(|digit| matches!(digit, b'1'..=b'9'));
    let whole = digits.find('.').unwrap_or(digits.len());
    let mut text = String::from(if negative { "−" } else { "" });
    for (place, digit) in digits.char_indices() {
        if place > 0 && place < whole && (whole - place) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// The decimals that show this many significant figures of a value.
pub(crate) fn decimals_for(value: f64, figures: usize) -> usize {
    if value == 0.0 { 0 } else { (figures as f64 - 1.0 - value.abs().log10().floor()).clamp(0.0, 20.0) as usize }
}

/// A number to at least this many significant figures. The very large and very small get an exponent.
pub fn significant(value: f64, figures: usize) -> String {
    if value != 0.0 && !(1e-6..1e15).contains(&value.abs()) {
        return format!("{value:.*e}", figures - 1).replace('-', "−");
    }
    fixed(value, decimals_for(value, figures))
}

/// A percentage with its sign: "+3.4%".
pub(crate) fn signed_percent(percent: f64) -> String {
    format!("{}{}%", if percent >= 0.05 { "+" } else { "" }, fixed(percent, 1))
}

/// A term that continues a sum: " + 0.31" or " − 0.31".
pub(crate) fn addend(value: f64, magnitude: String) -> String {
    format!(" {} {magnitude}", if value < 0.0 { '−' } else { '+' })
}

/// "a", "a and b", "a, b and c".
pub fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Text that HTML and SVG will show as it is.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

/// The text on one line, with single spaces and no control characters.
pub fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn subscript(number: usize) -> String {
    respell(number, ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'])
}

/// An exponent, which is left unwritten when it is 1.
pub(crate) fn power(number: usize) -> String {
    if number == 1 {
        String::new()
    } else {
        respell(number, ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'])
    }
}

fn respell(number: usize, digits: [char; 10]) -> String {
    number.to_string().bytes().map(|digit| digits[usize::from(digit - b'0')]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands_and_drops_the_sign_of_zero() {
        assert_eq!(fixed(-1234567.891, 2), "−1,234,567.89");
        assert_eq!(fixed(999.96, 1), "1,000.0");
        assert_eq!(fixed(-0.001, 2), "0.00");
    }

    #[test]
    fn keeps_significant_figures_at_any_size() {
        assert_eq!(significant(0.00123456, 3), "0.00123");
        assert_eq!(significant(123456.0, 3), "123,456");
        assert_eq!(significant(-1.5e-9, 3), "−1.50e−9");
    }
}
