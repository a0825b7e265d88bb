//! Rows that SQLite has packed into one text, with a JSON array for each.

use serde::de::{self, Deserialize, DeserializeOwned};

use crate::error::{Error, Result};

/// The statement that packs a query's rows, with the columns that are named like the fields of `T`.
pub(super) fn packing<T: DeserializeOwned>(query: &str) -> Result<String> {
    let columns = field_names::<T>()?.join("`, `");
    Ok(format!("SELECT group_concat(json_array(`{columns}`), '') FROM ({query})"))
}

pub(super) fn unpack<T: DeserializeOwned>(text: &str) -> serde_json::Result<Vec<T>> {
    let mut rows = Vec::new();
    for row in serde_json::Deserializer::from_str(text).into_iter::<ByPosition<T>>() {
        rows.push(row?.0);
    }
    Ok(rows)
}

/// A struct that is only ever read from an array, so that no code to read it by key is compiled.
struct ByPosition<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByPosition<T> {
    fn deserialize<D: de::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::deserialize(ByPosition(from)).map(Self)
    }
}

impl<'de, D: de::Deserializer<'de>> de::Deserializer<'de> for ByPosition<D> {
    type Error = D::Error;

    fn deserialize_any<V: de::Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_seq(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// The names of a struct's fields, in order, which serde tells only to a deserializer.
fn field_names<T: DeserializeOwned>() -> Result<&'static [&'static str]> {
    struct Probe<'a>(&'a mut Option<&'static [&'static str]>);

    impl<'de> de::Deserializer<'de> for Probe<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: de::Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("there is nothing to read"))
        }

        fn deserialize_struct<V: de::Visitor<'de>>(
            self,
            _: &'static str,
            fields: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = Some(fields);
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut names = None;
    T::deserialize(Probe(&mut names)).ok();
    names.ok_or_else(|| Error::internal("a row was not read into a struct"))
}
