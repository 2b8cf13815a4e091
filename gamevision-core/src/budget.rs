//! How much work a search may do: a number of steps and a cancel check.
//!
//! There is no clock here, because `Instant` panics on WebAssembly and steps repeat exactly.

use std::fmt;
use std::sync::Arc;

/// Steps between two calls of the cancel check, which may be as slow as reading a clock.
const STEPS_PER_CHECK: u64 = 1024;

/// A limit on a search. Each solver says what one of its steps is.
///
/// ```
/// use std::time::{Duration, Instant};
/// use gamevision_core::Budget;
///
/// let deadline = Instant::now() + Duration::from_secs(2);
/// let budget = Budget::steps(1_000).with_cancel(move || Instant::now() > deadline);
/// let mut meter = budget.meter();
/// assert!(meter.spend(1_000).is_ok());
/// assert!(meter.spend(1).is_err());
/// ```
#[derive(Clone)]
pub struct Budget {
    steps: u64,
    cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Budget {
    /// At most this many steps.
    pub fn steps(steps: u64) -> Self {
        Self { steps, cancel: None }
    }

    /// No limit on steps.
    pub fn unlimited() -> Self {
        Self::steps(u64::MAX)
    }

    /// Also ends the search once `cancel` returns true. It is asked at the first step, and then
    /// about every thousand.
    #[must_use]
    pub fn with_cancel(self, cancel: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { cancel: Some(Arc::new(cancel)), ..self }
    }

    /// Starts counting one search against this budget.
    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, spent: 0, next_check: 0 }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("steps", &self.steps)
            .field("cancellable", &self.cancel.is_some())
            .finish()
    }
}

/// The running count of one search against a [`Budget`].
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    spent: u64,
    next_check: u64,
}

impl Meter<'_> {
    /// Counts `steps` more.
    ///
    /// # Errors
    /// When the steps are used up or the search is cancelled.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > self.budget.steps {
            return Err(Exhausted::Steps);
        }
        if self.spent >= self.next_check {
            if self.budget.cancel.as_ref().is_some_and(|cancelled| cancelled()) {
                return Err(Exhausted::Cancelled);
            }
            self.next_check = self.spent.saturating_add(STEPS_PER_CHECK);
        }
        Ok(())
    }

    /// The steps counted so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }
}

/// Why a [`Meter`] ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Exhausted {
    /// The budget's steps are used up.
    #[error("the search used up its steps")]
    Steps,
    /// The cancel check returned true.
    #[error("the search was cancelled")]
    Cancelled,
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn a_cancelled_search_ends_soon_and_stays_ended() {
        let flag = Arc::new(AtomicBool::new(false));
        let seen = Arc::clone(&flag);
        let budget = Budget::unlimited().with_cancel(move || seen.load(Ordering::Relaxed));
        let mut meter = budget.meter();
        assert_eq!(meter.spend(1), Ok(()));
        flag.store(true, Ordering::Relaxed);
        assert_eq!(meter.spend(STEPS_PER_CHECK), Err(Exhausted::Cancelled));
        assert_eq!(meter.spend(0), Err(Exhausted::Cancelled));
    }

    #[test]
    fn an_unlimited_count_saturates() {
        let budget = Budget::unlimited();
        let mut meter = budget.meter();
        assert_eq!((meter.spend(u64::MAX), meter.spend(1)), (Ok(()), Ok(())));
        assert_eq!(meter.spent(), u64::MAX);
    }
}
