//! Calendars, and the addresses of published pages.
