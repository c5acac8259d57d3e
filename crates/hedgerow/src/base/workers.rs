//! Work on several threads whose result does not depend on how many there are.

use super::error::{Error, Result};

const MOST_THREADS: u32 = 1024;

/// Without the `threads` feature, or where the system gives none, the calling thread does it all.
pub(crate) struct Workers(#[cfg(feature = "threads")] Option<rayon::ThreadPool>);

impl Workers {
    /// `None` is a thread for each core.
    pub fn new(threads: Option<u32>) -> Result<Self> {
        if let Some(count) = threads.filter(|count| !(1..=MOST_THREADS).contains(count)) {
            return Err(Error::usage(format!("{count} threads cannot be used; give 1 to {MOST_THREADS}")));
        }
        #[cfg(feature = "threads")]
        let build = || rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0) as usize).build().ok();
        Ok(Self(
            #[cfg(feature = "threads")]
            (threads != Some(1)).then(build).flatten(),
        ))
    }

    pub fn count(&self) -> u64 {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.0 {
            return pool.current_num_threads() as u64;
        }
        1
    }

    /// The result of `work` for each item, in order, or the error of the first that fails.
    pub fn map<T: Sync, U: Send>(&self, items: &[T], work: impl Fn(&T) -> Result<U> + Sync) -> Result<Vec<U>> {
        let mut results = Vec::new();
        self.stream(items, work, |result| super::memory::push(&mut results, result))?;
        Ok(results)
    }

    /// Gives the result of `work` for each item to `take`, in order and on the calling thread, while the work goes on.
    pub fn stream<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<U> + Sync,
        mut take: impl FnMut(U) -> Result<()>,
    ) -> Result<()> {
        #[cfg(feature = "threads")]
        if let Some(pool) = self.0.as_ref().filter(|_| items.len() > 1) {
            use std::sync::Mutex;
            let results = Vec::from_iter(items.iter().map(|_| Mutex::new(None)));
            let result = |i: usize| results[i].lock().expect("nothing panics while it holds a result");
            let work = |i: usize| {
                let made = work(&items[i]);
                *result(i) = Some(made);
            };
            return in_turn(pool, items.len(), &work, &mut |i| {
                let made = result(i).take();
                take(made.expect("its work is done")?)
            });
        }
        items.iter().try_for_each(|item| take(work(item)?))
    }
}

/// Calls `take` with each number once `work` is done for it. It is not generic, so that channels are compiled only once.
#[cfg(feature = "threads")]
fn in_turn(
    pool: &rayon::ThreadPool,
    count: usize,
    work: &(dyn Fn(usize) + Sync),
    take: &mut dyn FnMut(usize) -> Result<()>,
) -> Result<()> {
    pool.in_place_scope_fifo(|scope| {
        let start = |i| {
            let (sender, receiver) = std::sync::mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| {
                work(i);
                _ = sender.send(i);
            });
            receiver
        };
        let done: Vec<_> = (0..count).map(start).collect();
        // Work that panics sends nothing, and the scope passes its panic on.
        done.iter().map_while(|done| done.recv().ok()).try_for_each(take)
    })
}
