//! Values put into words, and the one model of a page that every format is made from.

pub mod bracket;
pub mod calendar;
pub mod csv;
pub mod events;
mod explain;
pub mod fans;
pub mod findings;
pub mod gaps;
pub mod html;
pub mod markdown;
pub mod matches;
pub mod message;
pub mod notices;
pub mod odds;
pub mod organising;
pub mod page;
pub mod ranking;
pub mod remedies;
mod rules;
pub mod stages;
pub mod tables;
pub mod text;
pub mod timeline;
pub mod titles;
pub mod what_if;
