//! A stable sort that is compiled once.
//!
//! The standard library's is compiled anew for each closure. At a hundred places that was an eighth of the library's code, and
//! of its first build. This one takes about twice as long to run, so a hot loop keeps to the other.

use std::cmp::Ordering;

pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let mut places = places(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        for i in 0..self.len() {
            while places[i] != i {
                let place = places[i];
                self.swap(i, place);
                places.swap(i, place);
            }
        }
    }
}

/// Where each of `count` items goes.
#[inline(never)]
fn places(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let (mut sorted, mut places) = (Vec::from_iter(0..count), vec![0; count]);
    sorted.sort_by(|&one, &other| compare(one, other));
    for (place, item) in sorted.into_iter().enumerate() {
        places[item] = place;
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_stable_sort() {
        for count in 0..200 {
            let mut items = Vec::from_iter((0..count).map(|i| (i * i * 31 % 17, i)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
