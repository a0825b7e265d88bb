//! Waiting for sqlx, which is asynchronous, so that the rest of the program need not be.

use std::pin::{Pin, pin};

use crate::error::{Error, Result};

/// Each connection has its own. One connection on one thread starts as fast as the sqlite3 shell,
/// which a pool does not.
pub(super) struct Runtime(tokio::runtime::Runtime);

impl Runtime {
    pub fn new() -> Result<Self> {
        let built = tokio::runtime::Builder::new_current_thread().build();
        built.map(Self).map_err(|cause| Error::internal(format!("cannot start: {cause}")))
    }

    pub fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        let mut result = None;
        self.drive(pin!(async { result = Some(work.await) }));
        result.expect("the work has been driven to its end")
    }

    /// Takes any future as one type, since tokio's `block_on` is slow to compile.
    fn drive(&self, work: Pin<&mut dyn Future<Output = ()>>) {
        self.0.block_on(work);
    }
}
