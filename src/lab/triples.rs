//! The twenty ways to choose three elements.

use crate::rules::Element;

/// Three different elements, in their usual order.
pub type Triple = [Element; 3];

pub fn all_triples() -> Vec<Triple> {
    let mut triples = Vec::new();
    for first in Element::all() {
        for second in Element::all().filter(|&second| second > first) {
            triples.extend(Element::all().filter(|&third| third > second).map(|third| [first, second, third]));
        }
    }
    triples
}
