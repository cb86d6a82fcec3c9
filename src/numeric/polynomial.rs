//! Lag polynomials `1 - c₁B - c₂B² - …`, each stored as `[c₁, c₂, …]`.

use super::lanes::{Lanes, broadcast, first};

/// Writes the product of a polynomial in `B` and one in `B^season`.
pub(crate) fn multiply_seasonal(plain: &[Lanes], seasonal: &[Lanes], season: usize, product: &mut Vec<Lanes>) {
    product.clear();
    product.extend_from_slice(plain);
    product.resize(plain.len() + seasonal.len() * season, Lanes::ZERO);
    for (year, &outer) in seasonal.iter().enumerate() {
        let lag = (year + 1) * season;
        product[lag - 1] += outer;
        for (target, &inner) in product[lag..].iter_mut().zip(plain) {
            *target -= outer * inner;
        }
    }
}

/// Turns partial autocorrelations into coefficients, in place (Durbin-Levinson).
///
/// Partials within ±1 give exactly the polynomials whose roots lie outside the unit circle.
pub(crate) fn from_partials(values: &mut [Lanes]) {
    for order in 1..values.len() {
        let partial = values[order];
        reflect(&mut values[..order], -partial, Lanes::ONE);
    }
}

/// The inverse of [`from_partials`].
pub(crate) fn to_partials(values: &mut [Lanes]) {
    for order in (1..values.len()).rev() {
        let partial = values[order];
        reflect(&mut values[..order], partial, 1.0 / (1.0 - partial * partial));
    }
}

/// Replaces `values` with `(values + weight × reversed values) × scale`.
pub(crate) fn reflect(values: &mut [Lanes], weight: Lanes, scale: Lanes) {
    for low in 0..values.len().div_ceil(2) {
        let high = values.len() - 1 - low;
        let (a, b) = (values[low], values[high]);
        values[low] = (a + weight * b) * scale;
        values[high] = (b + weight * a) * scale;
    }
}

/// Whether every root lies further than `radius` from the origin.
pub(crate) fn roots_beyond(coefficients: &[f64], radius: f64) -> bool {
    let mut stretched = broadcast(coefficients);
    for (value, power) in stretched.iter_mut().zip(1..) {
        *value *= Lanes::splat(radius.powi(power));
    }
    to_partials(&mut stretched);
    stretched.into_iter().all(|partial| first(partial).abs() < 1.0)
}

/// `c₁ × latest + c₂ × the one before + …`, where `history` ends with the latest value.
pub(crate) fn recur(coefficients: &[Lanes], history: &[Lanes]) -> Lanes {
    coefficients.iter().zip(history.iter().rev()).fold(Lanes::ZERO, |sum, (&c, &past)| sum + c * past)
}

/// An ordinary polynomial's value, from its coefficients in rising powers.
pub(crate) fn evaluate(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partials_round_trip() {
        let mut values = broadcast(&[0.5, -0.3, 0.8, 0.1]);
        from_partials(&mut values);
        to_partials(&mut values);
        for (value, expected) in values.into_iter().zip([0.5, -0.3, 0.8, 0.1]) {
            assert!((first(value) - expected).abs() < 1e-12);
        }
    }

    #[test]
    fn finds_the_nearest_root() {
        // (1 - B/1.25)(1 + B/2)
        assert!(roots_beyond(&[0.3, 0.4], 1.24));
        assert!(!roots_beyond(&[0.3, 0.4], 1.26));
    }
}
