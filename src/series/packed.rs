//! Values cross to and from a worker as one run of bytes, as taking millions one by one would stall the page.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) fn serialize<S: Serializer>(values: &[f64], to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() { values.serialize(to) } else { to.serialize_bytes(&pack(values)) }
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<f64>, D::Error> {
    if from.is_human_readable() { Vec::deserialize(from) } else { <&[u8]>::deserialize(from).map(unpack) }
}

fn pack(values: &[f64]) -> Vec<u8> {
    values.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

fn unpack(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect()
}
