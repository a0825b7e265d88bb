use std::sync::{Arc, Mutex};

use super::reply::Said;
use crate::app::{Access, App, Database};
use crate::error::{Error, Result};
use crate::notice::Notices;

/// What every route has at hand. It keeps no connection, so each request sees the latest writes.
#[derive(Clone)]
pub struct Site {
    database: Database,
    /// What the last write had to say, until the page that it leads to shows it.
    said: Arc<Mutex<Said>>,
}

impl Site {
    pub fn new(database: Database) -> Self {
        Self { database: database.for_site(), said: Arc::default() }
    }

    /// Works off the server's thread, since it may wait for the write lock or the network.
    pub async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let database = self.database.clone();
        let work = tokio::task::spawn_blocking(move || work(&database));
        work.await.map_err(|_| Error::internal("the request was cut short"))?
    }

    /// Runs one operation.
    pub async fn run<T: Send + 'static>(
        &self,
        access: Access,
        operation: impl AsyncFnOnce(&mut App) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (result, mut notices) = self
            .aside(move |database| {
                let mut notices = Notices::default();
                Ok((database.run(access, &mut notices, operation)?, notices))
            })
            .await?;
        if access != Access::Browse
            && let Ok(mut said) = self.said.lock()
        {
            *said = Said::of(&mut notices);
        }
        Ok(result)
    }

    pub fn take_said(&self) -> Said {
        self.said.lock().map(|mut said| std::mem::take(&mut *said)).unwrap_or_default()
    }
}
