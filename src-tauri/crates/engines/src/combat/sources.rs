//! What a unit has done in one fight, by skill, effect or trigger.

use std::cell::{Cell, RefCell};

/// What one row has done for a unit, or its basic attack has.
#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    row_index: Cell<usize>,
    pub damage: Cell<f64>,
    pub healing: Cell<f64>,
    pub uses: Cell<f64>,
}

/// A direct-mapped table, since each hit adds to it twice.
#[derive(Debug)]
pub(super) struct Sources {
    recent: [Source; 64],
    /// A bit for each of those that a row has had.
    used: Cell<u64>,
    /// Those that another row has pushed out.
    others: RefCell<Vec<(usize, [f64; 3])>>,
}

impl Source {
    #[inline(always)]
    fn take(&self) -> [f64; 3] {
        [&self.damage, &self.healing, &self.uses].map(Cell::take)
    }
}

impl Default for Sources {
    fn default() -> Self {
        Self {
            recent: std::array::from_fn(|_| Source::default()),
            used: 1.into(),
            others: RefCell::default(),
        }
    }
}

impl Sources {
    #[inline(always)]
    pub fn of(&self, row_index: usize) -> &Source {
        let source = &self.recent[row_index % 64];
        if source.row_index.get() != row_index {
            self.make_room(row_index);
        }
        source
    }

    #[cold]
    #[inline(never)]
    fn make_room(&self, row_index: usize) {
        let (source, mut others) = (&self.recent[row_index % 64], self.others.borrow_mut());
        let (old, amounts) = (source.row_index.replace(row_index), source.take());
        match others.iter_mut().find(|it| it.0 == old) {
            Some((_, own)) => *own = std::array::from_fn(|at| own[at] + amounts[at]),
            None => others.extend((amounts != [0.0; 3]).then_some((old, amounts))),
        }
        self.used.update(|used| used | 1 << (row_index % 64));
    }

    #[inline(always)]
    fn for_each_recent(&self, mut visit: impl FnMut(&Source)) {
        let mut used = self.used.get();
        while used != 0 {
            visit(&self.recent[used.trailing_zeros() as usize % 64]);
            used &= used - 1;
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.for_each_recent(|it| _ = it.take());
        self.others.get_mut().clear();
    }

    /// Gives a row index with its damage, its healing and its uses. A row may come twice.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, [f64; 3])) {
        self.for_each_recent(|it| {
            let amounts = [&it.damage, &it.healing, &it.uses].map(Cell::get);
            if amounts.iter().fold(0, |bits, it| bits | it.to_bits()) != 0 {
                visit(it.row_index.get(), amounts);
            }
        });
        self.others.borrow().iter().for_each(|(row_index, amounts)| visit(*row_index, *amounts));
    }
}
