//! Levenberg-Marquardt with bounds: the one optimiser behind every model.
//!
//! It asks for residuals at four points at a time, so a trial step and its first three derivatives share one pass.

use nalgebra::{DMatrix, DVector};

use super::lanes::{Lanes, WIDTH};

const MOST_TRIALS: usize = 400;
const DIFFERENCE_STEP: f64 = 1e-7;

/// The values that one parameter may take.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    Free,
    /// From the first value to the second, both included.
    Closed(f64, f64),
    /// Strictly between -1 and 1. A moving average's likelihood is flat at the ends, so a step that landed on one
    /// would never come back. Each step therefore covers only part of the remaining distance.
    WithinUnit,
}

impl Bound {
    /// The lowest and highest values that one step from `value` may reach.
    fn reach(self, value: f64) -> (f64, f64) {
        const EDGE: f64 = 1.0 - 1e-6;
        const SHARE: f64 = 0.7;
        match self {
            Self::Free => (f64::NEG_INFINITY, f64::INFINITY),
            Self::Closed(low, high) => (low, high),
            Self::WithinUnit => (value - SHARE * (EDGE + value), value + SHARE * (EDGE - value)),
        }
    }
}

/// A sum of squares to minimise.
pub(crate) trait Residuals {
    /// How many residuals there are.
    fn count(&self) -> usize;
    /// One bound for each parameter.
    fn bounds(&self) -> Vec<Bound>;
    /// Writes the residuals for four sets of parameters. Any that is not finite marks its set as impossible.
    fn evaluate(&mut self, parameters: &[Lanes], residuals: &mut [Lanes]);
    /// The exact derivatives at the point last evaluated, a column for each residual, if the problem has them.
    fn derivatives(&self) -> Option<DMatrix<f64>> {
        None
    }
}

/// The lowest point that a search found.
#[derive(Clone, Debug)]
pub(crate) struct Minimum {
    pub(crate) parameters: Vec<f64>,
    /// Infinite when the search could not start.
    pub(crate) sum_of_squares: f64,
}

/// How close to the optimum a search must come.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Precision {
    /// Enough to rank candidates.
    Ranking,
    /// Enough to print.
    Full,
}

/// Descends from `start` to a local minimum.
pub(crate) fn minimise(problem: &mut impl Residuals, start: &[f64], precision: Precision) -> Minimum {
    let least_gain_in_log_likelihood = match precision {
        Precision::Ranking => 1e-3,
        Precision::Full => 1e-9,
    };
    let tolerance = 2.0 * least_gain_in_log_likelihood / problem.count() as f64;
    let mut probe = Probe::new(problem);
    let mut best = Minimum { parameters: start.to_vec(), sum_of_squares: probe.sum_of_squares(start) };
    if start.is_empty() || best.sum_of_squares.is_infinite() {
        return best;
    }

    let mut slope = probe.linearise(start);
    let mut scales = slope.curvature.diagonal();
    let (mut damping, mut growth) = (1e-2, 2.0);
    for _ in 0..MOST_TRIALS {
        let Some(trial) = slope.step(&best.parameters, &probe.bounds, &scales, damping) else { break };
        let promised = slope.promised_gain(&best.parameters, &trial);
        if promised.abs() <= tolerance * best.sum_of_squares {
            break;
        }
        let sum_of_squares = probe.sum_of_squares(&trial);
        let gain = best.sum_of_squares - sum_of_squares;
        if gain > 0.0 && promised > 0.0 {
            // Nielsen's rule: trust the linear model as far as it has just proved right.
            damping *= (1.0 - (2.0 * gain / promised - 1.0).powi(3)).max(0.2);
            growth = 2.0;
            slope = probe.linearise(&trial);
            scales = scales.sup(&slope.curvature.diagonal());
            best = Minimum { parameters: trial, sum_of_squares };
        } else {
            damping = (damping * growth).max(1e-2);
            growth *= 2.0;
        }
    }
    best
}

/// The lowest of the minima reached from several starts, polished to full precision.
pub(crate) fn minimise_from_each(problem: &mut impl Residuals, starts: &[Vec<f64>]) -> Option<Minimum> {
    let minima = starts.iter().map(|start| minimise(problem, start, Precision::Ranking));
    // A later start must win clearly, so that rounding never decides between two equal minima.
    let best = minima.reduce(|a, b| if b.sum_of_squares < a.sum_of_squares * (1.0 - 1e-7) { b } else { a })?;
    Some(minimise(problem, &best.parameters, Precision::Full)).filter(|best| best.sum_of_squares.is_finite())
}

/// `JᵀJ` at a point, where `J` holds the residuals' derivatives.
pub(crate) fn curvature(problem: &mut impl Residuals, parameters: &[f64]) -> DMatrix<f64> {
    let mut probe = Probe::new(problem);
    probe.sum_of_squares(parameters);
    probe.linearise(parameters).curvature
}

/// Evaluates a problem at a point (column 0) and with each parameter nudged (columns 1 on), four columns a batch.
struct Probe<'a, R> {
    problem: &'a mut R,
    bounds: Vec<Bound>,
    points: Vec<Lanes>,
    batches: Vec<Vec<Lanes>>,
}

impl<'a, R: Residuals> Probe<'a, R> {
    fn new(problem: &'a mut R) -> Self {
        let bounds = problem.bounds();
        let batches = vec![vec![Lanes::ZERO; problem.count()]; (bounds.len() + 1).div_ceil(WIDTH)];
        Self { points: vec![Lanes::ZERO; bounds.len()], problem, bounds, batches }
    }

    fn nudge(&self, index: usize, value: f64) -> f64 {
        let size = DIFFERENCE_STEP * value.abs().max(1.0);
        if value + size > self.bounds[index].reach(value).1 { -size } else { size }
    }

    fn run_batch(&mut self, batch: usize, parameters: &[f64]) {
        for (index, &value) in parameters.iter().enumerate() {
            let mut lanes = [value; WIDTH];
            if (index + 1) / WIDTH == batch {
                lanes[(index + 1) % WIDTH] += self.nudge(index, value);
            }
            self.points[index] = Lanes::from_array(lanes);
        }
        self.problem.evaluate(&self.points, &mut self.batches[batch]);
    }

    fn sum_of_squares(&mut self, parameters: &[f64]) -> f64 {
        self.run_batch(0, parameters);
        let sums = self.batches[0].iter().fold(Lanes::ZERO, |sum, &residual| sum + residual * residual).to_array();
        if sums[0].is_finite() { sums[0] } else { f64::INFINITY }
    }

    /// Completes the derivatives at the point last given to [`Self::sum_of_squares`].
    fn linearise(&mut self, parameters: &[f64]) -> Slope {
        if let Some(derivatives) = self.problem.derivatives() {
            let residuals =
                DVector::from_iterator(derivatives.ncols(), self.batches[0].iter().map(|lanes| lanes.to_array()[0]));
            return Slope { gradient: &derivatives * residuals, curvature: &derivatives * derivatives.transpose() };
        }
        for batch in 1..self.batches.len() {
            self.run_batch(batch, parameters);
        }
        // Turn the nudged columns into differences from column 0, which itself stays.
        let (head, rest) = self.batches.split_at_mut(1);
        for batch in rest {
            for (nudged, base) in batch.iter_mut().zip(&head[0]) {
                *nudged -= Lanes::splat(base.to_array()[0]);
            }
        }
        for row in &mut head[0] {
            let base = row.to_array()[0];
            *row -= Lanes::from_array([0.0, base, base, base]);
        }

        let products = self.cross_products();
        let per_nudge: Vec<f64> = parameters.iter().enumerate().map(|(i, &value)| 1.0 / self.nudge(i, value)).collect();
        let size = parameters.len();
        Slope {
            gradient: DVector::from_fn(size, |i, _| products[(i + 1, 0)] * per_nudge[i]),
            curvature: DMatrix::from_fn(size, size, |i, j| {
                products[(i.max(j) + 1, i.min(j) + 1)] * per_nudge[i] * per_nudge[j]
            }),
        }
    }

    /// The dot product of every pair of columns, in the lower triangle.
    fn cross_products(&self) -> DMatrix<f64> {
        let size = self.batches.len() * WIDTH;
        let mut products = DMatrix::zeros(size, size);
        for (a, left) in self.batches.iter().enumerate() {
            for (b, right) in self.batches.iter().enumerate().skip(a) {
                let mut sums = [Lanes::ZERO; WIDTH];
                for (left, &right) in left.iter().zip(right) {
                    for (sum, value) in sums.iter_mut().zip(left.to_array()) {
                        *sum += right * value;
                    }
                }
                for (lane, sum) in sums.into_iter().enumerate() {
                    products.fixed_view_mut::<WIDTH, 1>(b * WIDTH, a * WIDTH + lane).copy_from_slice(&sum.to_array());
                }
            }
        }
        products
    }
}

/// The linear model of the residuals around a point: `Jᵀr` and `JᵀJ`.
struct Slope {
    gradient: DVector<f64>,
    curvature: DMatrix<f64>,
}

impl Slope {
    /// Where a damped step ends. Parameters that would cross a bound stop on it, and the rest are solved again.
    fn step(&self, from: &[f64], bounds: &[Bound], scales: &DVector<f64>, damping: f64) -> Option<Vec<f64>> {
        let reach = |i: usize| bounds[i].reach(from[i]);
        let pressed = |i: usize| from[i] == if self.gradient[i] > 0.0 { reach(i).0 } else { reach(i).1 };
        let mut free: Vec<usize> = (0..from.len()).filter(|&i| !pressed(i)).collect();
        let mut to = from.to_vec();
        let mut gradient = self.gradient.clone();
        // Keeps the system solvable when a parameter has no effect at all.
        let least_scale = 1e-12 * scales.max();
        loop {
            let system = DMatrix::from_fn(free.len(), free.len(), |a, b| {
                let ridge = if a == b { damping.max(1e-10) * scales[free[a]].max(least_scale) } else { 0.0 };
                self.curvature[(free[a], free[b])] + ridge
            });
            let mut step = DVector::from_fn(free.len(), |a, _| -gradient[free[a]]);
            system.cholesky()?.solve_mut(&mut step);
            let (unknowns, mut step) = (free.len(), step.iter());
            free.retain(|&i| {
                let wanted = from[i] + step.next().unwrap_or(&0.0);
                to[i] = wanted.max(reach(i).0).min(reach(i).1);
                if to[i] != wanted {
                    gradient.axpy(to[i] - from[i], &self.curvature.column(i), 1.0);
                }
                to[i] == wanted
            });
            if free.len() == unknowns {
                return Some(to);
            }
        }
    }

    fn promised_gain(&self, from: &[f64], to: &[f64]) -> f64 {
        let step = DVector::from_fn(from.len(), |i, _| to[i] - from[i]);
        let bend: f64 = self.curvature.column_iter().zip(&step).map(|(column, size)| column.dot(&step) * size).sum();
        -2.0 * self.gradient.dot(&step) - bend
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Rosenbrock(Bound);

    impl Residuals for Rosenbrock {
        fn count(&self) -> usize {
            2
        }
        fn bounds(&self) -> Vec<Bound> {
            vec![self.0, Bound::Free]
        }
        fn evaluate(&mut self, x: &[Lanes], residuals: &mut [Lanes]) {
            residuals.copy_from_slice(&[(x[1] - x[0] * x[0]) * 10.0, 1.0 - x[0]]);
        }
    }

    #[test]
    fn follows_a_curved_valley() {
        let found = minimise(&mut Rosenbrock(Bound::Free), &[-1.2, 1.0], Precision::Full).parameters;
        assert!(found.iter().all(|x| (x - 1.0).abs() < 1e-6), "{found:?}");
    }

    #[test]
    fn stops_exactly_on_a_bound_and_optimises_the_rest() {
        let found = minimise(&mut Rosenbrock(Bound::Closed(-2.0, 0.5)), &[-1.2, 1.0], Precision::Full).parameters;
        assert_eq!(found[0], 0.5);
        assert!((found[1] - 0.25).abs() < 1e-5, "{found:?}");
    }
}
