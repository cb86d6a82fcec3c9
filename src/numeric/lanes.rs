//! Four numbers worked on at once.
//!
//! A model's recursion must wait on its previous step, which leaves the processor mostly idle. Running it for four
//! sets of parameters side by side costs little more than for one, and yields the derivatives that a fit needs.

pub(crate) use wide::f64x4 as Lanes;

/// How many numbers a [`Lanes`] holds.
pub(crate) const WIDTH: usize = 4;

/// The same values in every lane.
pub(crate) fn broadcast(values: &[f64]) -> Vec<Lanes> {
    values.iter().copied().map(Lanes::splat).collect()
}

/// The value in the first lane.
pub(crate) fn first(lanes: Lanes) -> f64 {
    lanes.to_array()[0]
}

/// A running geometric mean that takes few logarithms and cannot overflow.
pub(crate) struct GeometricMean {
    product: Lanes,
    log_sum: Lanes,
    count: usize,
}

impl GeometricMean {
    pub(crate) fn new() -> Self {
        Self { product: Lanes::ONE, log_sum: Lanes::ZERO, count: 0 }
    }

    #[inline(always)]
    pub(crate) fn include(&mut self, value: Lanes) {
        self.product *= value;
        self.count += 1;
        if self.count.is_multiple_of(24) {
            self.log_sum += self.product.ln();
            self.product = Lanes::ONE;
        }
    }

    /// The mean over `count` values, of which those never included are ones.
    pub(crate) fn over(&self, count: usize) -> Lanes {
        ((self.log_sum + self.product.ln()) / count as f64).exp()
    }
}
