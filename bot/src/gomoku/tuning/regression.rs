//! Multinomial logistic regression by Newton's method, which needs no learning rate and copes with counts that move
//! together.

/// Which weights apply and how many times, in order of index.
pub(super) type Features = Box<[(u16, i16)]>;
/// The alternatives, each with the probability that it should get.
pub(super) type Sample = Vec<(Features, f32)>;

const STEPS: usize = 3;

/// `regularization` is the strength of an L2 penalty on leaving `start`, which keeps the weights of rare features
/// steady.
pub(super) fn fit(samples: &[Sample], start: Vec<f64>, regularization: f64) -> Option<Vec<f64>> {
    if samples.is_empty() {
        return None;
    }
    let loss = |weights: &[f64]| {
        let drift: f64 = weights.iter().zip(&start).map(|(now, then)| (now - then).powi(2)).sum();
        samples.iter().map(|sample| cross_entropy(sample, weights)).sum::<f64>() + regularization / 2.0 * drift
    };
    let (mut weights, mut lowest) = (start.clone(), loss(&start));
    println!("{} samples, loss {:.4}", samples.len(), lowest / samples.len() as f64);
    for _ in 0..STEPS {
        let step = newton_step(samples, &weights, &start, regularization);
        let trials = (0..8).map(|halvings| {
            let trial = Vec::from_iter(weights.iter().zip(&step).map(|(now, by)| now - by / f64::from(1 << halvings)));
            (loss(&trial), trial)
        });
        let Some(better) = { trials }.find(|trial| trial.0 < lowest) else { break };
        (lowest, weights) = better;
        println!("loss {:.4}", lowest / samples.len() as f64);
    }
    Some(weights)
}

fn probabilities(sample: &Sample, weights: &[f64]) -> Vec<f64> {
    let logit =
        |features: &Features| features.iter().map(|&(at, count)| weights[usize::from(at)] * f64::from(count)).sum();
    let odds: Vec<f64> = sample.iter().map(|option| f64::exp(logit(&option.0))).collect();
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

fn cross_entropy(sample: &Sample, weights: &[f64]) -> f64 {
    let options = sample.iter().zip(probabilities(sample, weights)).filter(|(option, _)| option.1 > 0.0);
    options.map(|(option, predicted)| -f64::from(option.1) * predicted.ln()).sum()
}

fn newton_step(samples: &[Sample], weights: &[f64], start: &[f64], regularization: f64) -> Vec<f64> {
    let size = weights.len();
    let mut gradient: Vec<f64> = weights.iter().zip(start).map(|(now, then)| regularization * (now - then)).collect();
    let mut hessian = vec![vec![0.0; size]; size];
    (0..size).for_each(|index| hessian[index][index] = regularization);
    for sample in samples {
        let mut mean = vec![0.0; size];
        for ((features, target), predicted) in sample.iter().zip(probabilities(sample, weights)) {
            for &(at, count) in features {
                gradient[usize::from(at)] += (predicted - f64::from(*target)) * f64::from(count);
                mean[usize::from(at)] += predicted * f64::from(count);
            }
            add_square(&mut hessian, features, predicted);
        }
        let mean: Vec<(u16, f64)> = (0..).zip(mean).filter(|&(_, value)| value != 0.0).collect();
        add_square(&mut hessian, &mean, -1.0);
    }
    solve(hessian, gradient)
}

/// Adds `scale` times the outer product of a sparse vector with itself, to the upper triangle alone.
fn add_square<T: Copy + Into<f64>>(matrix: &mut [Vec<f64>], vector: &[(u16, T)], scale: f64) {
    for (index, &(row, first)) in vector.iter().enumerate() {
        let (row, factor) = (&mut matrix[usize::from(row)], scale * first.into());
        vector[index..].iter().for_each(|&(col, second)| row[usize::from(col)] += factor * second.into());
    }
}

/// Gaussian elimination on the upper triangle of a symmetric, positive definite matrix.
fn solve(mut matrix: Vec<Vec<f64>>, mut vector: Vec<f64>) -> Vec<f64> {
    let size = vector.len();
    for pivot in 0..size {
        let above = matrix[pivot].clone();
        for row in pivot + 1..size {
            let factor = above[row] / above[pivot];
            (row..size).for_each(|col| matrix[row][col] -= factor * above[col]);
            vector[row] -= factor * vector[pivot];
        }
    }
    for row in (0..size).rev() {
        let known: f64 = (row + 1..size).map(|col| matrix[row][col] * vector[col]).sum();
        vector[row] = (vector[row] - known) / matrix[row][row];
    }
    vector
}
