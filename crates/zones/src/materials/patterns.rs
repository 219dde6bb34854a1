//! Finds the patterns that match a name, without trying them all.
//!
//! A name that matches a pattern holds each run of letters between its wildcards. So a pattern is
//! filed under one such run, its *key*, and is tried only on the names that hold that.

use std::cmp::Reverse;
use std::collections::HashMap;

use wildmatch::WildMatch;

const WILDCARDS: [char; 2] = ['*', '?'];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patterns {
    /// In order of key.
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    key: Box<[u8]>,
    index: usize,
    /// There is none for a pattern with no wildcard, whose key is all that a name needs.
    whole: Option<WildMatch>,
}

impl Patterns {
    pub fn new<'a>(patterns: impl Iterator<Item = &'a str>) -> Self {
        let patterns = Vec::from_iter(patterns.map(folded));
        let mut uses = HashMap::<&str, usize>::new();
        for run in patterns.iter().flat_map(|pattern| runs(pattern)) {
            *uses.entry(run).or_default() += 1;
        }
        let entry = |(index, pattern): (usize, &String)| {
            // The longest run is often a folder that every pattern names.
            let key = runs(pattern).min_by_key(|run| (uses[run], Reverse(run.len())));
            let whole = pattern.contains(WILDCARDS).then(|| WildMatch::new(pattern));
            Entry { key: key.unwrap_or_default().as_bytes().into(), index, whole }
        };
        let mut entries = Vec::from_iter(patterns.iter().enumerate().map(entry));
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        Self { entries }
    }

    /// Their indices, in order.
    pub fn matching(&self, name: &str) -> Vec<usize> {
        let name = folded(name);
        let (keyless, keyed) = self.entries.split_at(ending_at(&self.entries, 0));
        let mut found = Vec::from_iter(keyless);
        for start in 0..name.len() {
            // Those whose keys begin with the bytes so far, and are longer.
            let mut rest = keyed;
            for (depth, &byte) in name.as_bytes()[start..].iter().enumerate() {
                rest = &rest[rest.partition_point(|entry| entry.key[depth] < byte)..];
                rest = &rest[..rest.partition_point(|entry| entry.key[depth] == byte)];
                let complete;
                (complete, rest) = rest.split_at(ending_at(rest, depth + 1));
                found.extend(complete);
                if rest.is_empty() {
                    break;
                }
            }
        }
        found.sort_unstable_by_key(|entry| entry.index);
        found.dedup_by_key(|entry| entry.index);
        found.retain(|entry| entry.whole.as_ref().is_none_or(|whole| whole.matches(&name)));
        found.iter().map(|entry| entry.index).collect()
    }
}

/// Of keys that share their first `length` bytes, how many have no more.
fn ending_at(entries: &[Entry], length: usize) -> usize {
    entries.partition_point(|entry| entry.key.len() == length)
}

fn runs(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split(WILDCARDS).filter(|run| !run.is_empty())
}

fn folded(name: &str) -> String {
    name.to_lowercase().replace('\\', "/")
}
