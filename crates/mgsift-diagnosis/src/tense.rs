//! Checks word their titles in the present. One whose fault has passed must not read as current.

use crate::quote::START;

/// Verbs of titles that are never nouns there, and their past.
#[rustfmt::skip]
const VERBS: &[(&str, &str)] = &[
    ("is", "was"), ("are", "were"), ("has", "had"), ("have", "had"), ("does", "did"), ("do", "did"),
    ("cannot", "could not"), ("can", "could"), ("will", "would"), ("keeps", "kept"), ("keep", "kept"),
    ("allows", "allowed"), ("answers", "answered"), ("asks", "asked"), ("belongs", "belonged"),
    ("blocks", "blocked"), ("crashes", "crashed"), ("differs", "differed"), ("drops", "dropped"),
    ("exists", "existed"), ("exits", "exited"), ("fail", "failed"), ("fails", "failed"),
    ("finds", "found"), ("fits", "fitted"), ("gets", "got"), ("get", "got"), ("goes", "went"),
    ("holds", "held"), ("lacks", "lacked"), ("lack", "lacked"), ("loses", "lost"), ("makes", "made"),
    ("needs", "needed"), ("panics", "panicked"), ("presents", "presented"), ("refuses", "refused"),
    ("rejects", "rejected"), ("reports", "reported"), ("says", "said"), ("selects", "selected"),
    ("sends", "sent"), ("serves", "served"), ("stands", "stood"), ("stops", "stopped"),
    ("takes", "took"), ("tries", "tried"), ("uses", "used"), ("waits", "waited"),
];

/// A title with its claim in the past tense. What it quotes stays. A claim with no verb that is
/// known here gets a word in front instead.
pub fn in_the_past(title: &str) -> String {
    let quoted = [title.find(": "), title.find([START, '"', '`'])];
    let (claim, rest) = title.split_at(quoted.into_iter().flatten().min().unwrap_or(title.len()));
    let mut is_past = false;
    let past = |word: &str| {
        let (bare, comma) = word.split_at(word.trim_end_matches(',').len());
        let verb = VERBS
            .iter()
            .find(|(now, then)| bare == *now || bare == *then);
        is_past |= verb.is_some() || bare == "could";
        verb.map_or(bare, |(_, then)| then).to_owned() + comma
    };
    let claim = Vec::from_iter(claim.split(' ').map(past)).join(" ");
    let lead = if is_past { "" } else { "Earlier: " };
    format!("{lead}{claim}{rest}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_claim_changes() {
        for (now, then) in [
            (
                "A does not exist, so B gets no pods",
                "A did not exist, so B got no pods",
            ),
            (
                "dns is degraded: it has no pod",
                "dns was degraded: it has no pod",
            ),
            ("Pod a keeps crashing", "Pod a kept crashing"),
            ("Clients could not reach it", "Clients could not reach it"),
            ("Pod a says \"it is full\"", "Pod a said \"it is full\""),
            ("Pod a floods its log", "Earlier: Pod a floods its log"),
        ] {
            assert_eq!(in_the_past(now), then);
        }
    }
}
