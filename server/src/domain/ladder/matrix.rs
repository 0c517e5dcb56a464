//! The little linear algebra that a fit needs.

/// The lower triangle `L` of a symmetric, positive definite matrix `A = L Lᵀ`, row by row.
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Row `i` of `matrix` has its first `i + 1` columns.
    pub(super) fn of(mut matrix: Vec<Vec<f64>>) -> Cholesky {
        for i in 0..matrix.len() {
            let (above, rest) = matrix.split_at_mut(i);
            let row = &mut rest[0];
            for (j, earlier) in above.iter().enumerate() {
                row[j] = (row[j] - dot(&row[..j], earlier)) / earlier[j];
            }
            row[i] = (row[i] - dot(&row[..i], row)).sqrt();
        }
        Cholesky(matrix)
    }

    /// The `x` for which `A x = b`.
    pub(super) fn solve(&self, mut b: Vec<f64>) -> Vec<f64> {
        for (i, row) in self.0.iter().enumerate() {
            b[i] = (b[i] - dot(&b[..i], row)) / row[i];
        }
        for (i, row) in self.0.iter().enumerate().rev() {
            let solved = b[i] / row[i];
            b[i] = solved;
            b[..i].iter_mut().zip(row).for_each(|(value, factor)| *value -= solved * factor);
        }
        b
    }

    pub(super) fn inverse(&self) -> Vec<Vec<f64>> {
        let size = self.0.len();
        Vec::from_iter((0..size).map(|i| self.solve(Vec::from_iter((0..size).map(|j| f64::from(i == j))))))
    }
}

/// Over the length of the shorter.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
