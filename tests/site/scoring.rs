//! Scoring a match from a phone, on a bad connection.
