//! JSON writes `None` and `Some(None)` alike, so the inner option is saved in a list of one.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) fn serialize<T: Serialize, S: Serializer>(value: &Option<Option<T>>, to: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(|inner| [inner]).serialize(to)
}

pub(super) fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<Option<T>>, D::Error> {
    Ok(Option::<[Option<T>; 1]>::deserialize(from)?.map(|[inner]| inner))
}
