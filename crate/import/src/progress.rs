//! How far a long import is. Shares of the work are those of a large file; a small one is done before they matter.

use std::cell::RefCell;

type Listener = Box<dyn Fn(f64)>;

thread_local! {
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// `listener` hears from now on what share of each import is done.
pub fn listen(listener: impl Fn(f64) + 'static) {
    LISTENER.set(Some(Box::new(listener)));
}

pub(crate) fn report(done: f64) {
    LISTENER.with_borrow(|listener| listener.iter().for_each(|hear| hear(done)));
}
