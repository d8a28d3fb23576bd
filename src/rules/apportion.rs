//! Turning weights into a short list that holds each item in proportion.

/// `count` indices into `weights`, each about as often as its weight deserves. Any start of the list is in proportion
/// too. This is the Sainte-Laguë method, by which some parliaments share out seats.
pub fn apportion(weights: &[u64], count: usize) -> Vec<usize> {
    let mut times_taken = vec![0; weights.len()];
    let mut taken = Vec::new();
    for _ in 0..count {
        let claim = |&index: &usize| 1000 * weights[index] / (2 * times_taken[index] + 1);
        // Among equal claims, the first wins.
        let Some(index) = (0..weights.len()).rev().max_by_key(claim) else { break };
        times_taken[index] += 1;
        taken.push(index);
    }
    taken
}

#[cfg(test)]
mod tests {
    use super::apportion;

    #[test]
    fn each_weight_gets_its_share_from_the_start() {
        assert_eq!(apportion(&[6, 3, 1, 0], 10), [0, 1, 0, 0, 1, 2, 0, 0, 1, 0]);
        assert!(apportion(&[], 3).is_empty());
    }
}
