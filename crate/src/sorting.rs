//! One stable sort for every type. The standard library's is compiled anew for each, at some 2 kB of download apiece.

use std::cmp::Ordering;

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Each cycle of the permutation is walked once, and marked as in place on the way.
    for start in 0..items.len() {
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            items.swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|a, b| compare(*a, *b).then(a.cmp(b)));
    order
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn it_sorts_as_the_standard_library_does(items: Vec<(bool, bool, u8)>) {
        let (mut ours, mut standard) = (items.clone(), items);
        sort_by(&mut ours, |a, b| (a.0, a.1).cmp(&(b.0, b.1)));
        standard.sort_by_key(|item| (item.0, item.1));
        assert_eq!(ours, standard);
    }
}
