/// How long work is followed from outside. Work that is stopped gives what it has so far.
pub struct Watch<'a, T: ?Sized> {
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Gets the share of the work that is done, and the answer so far.
    pub report: &'a dyn Fn(f64, &T),
}

impl<T: ?Sized> Default for Watch<'_, T> {
    fn default() -> Self {
        Self { is_stopped: &|| false, report: &|_, _| {} }
    }
}
