//! The words that tables use for months and for kinds of column, whoever publishes them.

/// In English, German, French and Dutch. Any start of three letters or more will do.
const MONTHS: [&str; 12] = [
    "january januari jänner janvier",
    "february februari février fevrier",
    "march märz maerz marz mrz mars maart mrt",
    "april avril",
    "may mai mei",
    "june juni juin",
    "july juli juillet",
    "augustus août aout",
    "september septembre",
    "october oktober octobre",
    "november novembre",
    "december dezember décembre decembre",
];

pub(super) const QUARTER: &str = "q qtr qr quarter quartal quartale quart vj vierteljahr t trimestre k kw kwartaal";
pub(super) const MONTH: &str = "m mm mth month monat monate mois";
pub(super) const YEAR: &str = "year years yr jahr année annee annual cy ye jj total average avg";
/// Words that may stand in a period without changing it.
pub(super) const FILLER: &str = "st nd rd th e of ended ending end to mon tue wed thu fri sat sun monday tuesday \
                                 wednesday thursday friday saturday sunday";

/// Headings of a column of periods.
pub(super) const PERIOD: &str = "period periods year years quarter quarters qtr month months date dates time t obs \
                                 observation week day step ds yyyymm time_period ref_date observation_date jahr monat \
                                 datum zeit zeitraum";
/// Those of them that are never over anything else.
pub(super) const CALENDAR: &str = "period year quarter month date jahr monat datum perioden";
/// Headings of what a series is called.
pub(super) const NAME: &str = "series series_id name id unique_id variable item indicator";
/// Words in a heading over descriptions.
pub(super) const TITLE: &str = "title description name label libellé descriptor";
/// Headings of a long table's values.
pub(super) const VALUE: &str = "value values obs_value data_value y wert valeur";
/// Words in a heading over remarks on single values.
pub(super) const REMARK: &str =
    "flag flags status note notes footnote footnotes comment comments symbol remark remarks";

/// How final a value is.
pub(super) const STANDING: &str = "actual provisional preliminary final revised estimate estimated";

/// Whether the text is one of a list's words.
pub(super) fn is(text: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|word| word.eq_ignore_ascii_case(text.as_bytes()))
}

/// Whether any word of the text is in a list.
pub(super) fn mentions(text: &str, list: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| is(word, list))
}

/// Whether a heading is one of a list's, before any colon or bracket that explains it.
pub(super) fn heads(text: &str, list: &str) -> bool {
    is(&text.split([':', '(']).next().unwrap_or("").trim().replace(' ', "_"), list)
}

/// The month, from 1, that a lower-case word names.
pub(super) fn month(word: &str) -> Option<i32> {
    let names_it = |names: &&str| word.chars().count() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    MONTHS.iter().position(names_it).map(|index| index as i32 + 1)
}
