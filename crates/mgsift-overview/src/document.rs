//! The JSON of an answer.

use schemars::JsonSchema;
use serde::Serialize;

/// An answer's fields, after the version of their format.
#[derive(Serialize, JsonSchema)]
pub struct Document<Answer> {
    schema_version: u32,
    #[serde(flatten)]
    answer: Answer,
}

impl<Answer> Document<Answer> {
    pub fn new(answer: Answer) -> Self {
        Self {
            schema_version: 1,
            answer,
        }
    }
}
