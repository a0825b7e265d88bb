//! What the server keeps between requests.

use std::sync::Arc;

use tokio::sync::{Semaphore, oneshot};

use super::data::Inbox;
use crate::app::sharing::links::Token;
use crate::app::sharing::{Share, Visitor};
use crate::app::{Database, Interest};
use crate::error::{Error, Result};

/// Work waits its turn in one of these, which bounds the memory in use, and keeps a slow question
/// from holding up a goal.
#[derive(Clone, Copy)]
pub enum Lane {
    Pages,
    /// Reports and what-ifs, which may read everything that is stored.
    Questions,
    Changes,
    /// Looking up a secret, and the pages of those who have one.
    Links,
}

/// By [`Lane`].
const AT_ONCE: [usize; 4] = [3, 2, 2, 2];

/// It keeps no connection, so each request sees the latest writes.
#[derive(Clone)]
pub struct Site {
    database: Database,
    /// With the address at which others reach it.
    pub shared: Option<(Share, String)>,
    lanes: [Arc<Semaphore>; 4],
    pub inbox: Inbox,
    /// Tells this run of the program from every other, whose pages may differ.
    pub run: Token,
}

/// Goes with the request, which the server drops once its client has gone.
struct Waiting(Interest);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.withdraw();
    }
}

impl Site {
    pub fn new(database: Database, shared: Option<(Share, String)>) -> Result<Self> {
        Ok(Self {
            database,
            shared,
            lanes: AT_ONCE.map(|places| Arc::new(Semaphore::new(places))),
            inbox: Inbox::default(),
            run: Token::random()?,
        })
    }

    pub fn database_for(&self, visitor: &Visitor) -> Database {
        self.database.clone().for_site(visitor.clone())
    }

    /// Works off the server's thread, since it may take long or wait for the write lock.
    pub async fn aside<T: Send + 'static>(
        &self,
        visitor: &Visitor,
        lane: Lane,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, mut answered) = oneshot::channel();
        self.in_turn(visitor, lane, Box::new(move |database| drop(answer.send(work(database)))))
            .await?;
        answered.try_recv().map_err(Error::internal)?
    }

    /// Not generic, so that it is compiled once.
    async fn in_turn(
        &self,
        visitor: &Visitor,
        lane: Lane,
        work: Box<dyn FnOnce(&Database) + Send>,
    ) -> Result<()> {
        // Scorers do not queue behind the crowd.
        let lane = if matches!(lane, Lane::Pages) && visitor.link().is_some() {
            Lane::Links
        } else {
            lane
        };
        let turn =
            self.lanes[lane as usize].clone().acquire_owned().await.map_err(Error::internal)?;
        let waiting = Waiting(Interest::default());
        let database = self.database_for(visitor).while_there_is(waiting.0.clone());
        let work = tokio::task::spawn_blocking(move || {
            work(&database);
            drop(turn);
        });
        work.await.map_err(|_| Error::internal("the request was cut short"))
    }
}
