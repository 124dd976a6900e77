//! Finding the word that was probably meant.

use alloc::format;
use alloc::vec::Vec;

use textdistance::str::levenshtein;

use super::index::Index;
use crate::word::{in_word, sketch};

/// How many of a set's mnemonics are compared letter by letter.
const SHORTLIST: usize = 6;
/// The most bits by which the sketches of two words differ if they are a few typos apart.
const MOST_DIFFERENT: u32 = 20;
/// A word whose sketch differs by this much more than the nearest one's is not worth comparing.
const MARGIN: u32 = 8;
/// Nothing longer is a typo of a declared word.
const LONGEST: usize = 100;

/// What negates a word.
const NEGATIONS: &[&str] = &["no", "no_", "not", "not_", "non", "un", "dis"];
#[rustfmt::skip]
const OPPOSITES: &[(&str, &str)] = &[
    ("min", "max"), ("lo", "hi"), ("lt", "gt"), ("le", "ge"), ("eq", "ne"), ("inc", "dec"),
    ("add", "sub"), ("ld", "st"), ("load", "store"), ("read", "write"), ("get", "put"),
    ("up", "down"), ("left", "right"), ("shl", "shr"), ("first", "last"), ("on", "off"),
    ("enable", "disable"), ("acquire", "release"), ("before", "after"), ("push", "pop"),
];

/// The few first words of `sets` that look most like `found`.
pub(super) fn shortlist(found: &str, sets: &[&'static Index]) -> Vec<&'static str> {
    const CHUNK: usize = 64;
    let own = sketch(found.as_bytes());
    let (mut best, mut bar) = (Vec::<(u32, &str)>::new(), MOST_DIFFERENT);
    let chunks =
        sets.iter().flat_map(|set| set.sketches.chunks(CHUNK).zip(set.starts.chunks(CHUNK)));
    for (sketches, starts) in chunks {
        let difference = |sketch: &u64| (sketch ^ own).count_ones();
        // With no branch in it, this runs on several words at once. It goes below zero for a near one.
        let below = |sketch| u64::from(difference(sketch)).wrapping_sub(bar.into());
        if sketches.iter().fold(0, |any, sketch| any | below(sketch)).cast_signed() >= 0 {
            continue;
        }
        for (sketch, start) in sketches.iter().zip(starts) {
            let entry @ (difference, _) = (difference(sketch), start.word);
            if difference < bar && !best.contains(&entry) {
                best.insert(best.partition_point(|other| other.0 <= difference), entry);
                best.truncate(SHORTLIST);
                bar = best.get(SHORTLIST - 1).map_or(bar, |last| last.0).min(best[0].0 + MARGIN);
            }
        }
    }
    best.into_iter().filter(|entry| entry.0 <= bar).map(|(_, word)| word).collect()
}

/// The one of `spellings` that `found` is most likely a typo of.
pub(super) fn nearest(
    found: &str,
    spellings: &mut dyn Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let lower = found.to_lowercase();
    let letters = found.bytes().filter(|&byte| in_word(byte)).count();
    if !(2..=LONGEST).contains(&letters) {
        return None;
    }
    let most = letters.div_ceil(3);
    // Of equally near words, one with the same letters is most likely meant.
    let strangers = |text: &str| text.chars().filter(|&c| !found.contains(c)).count();
    let (distance, text) = spellings
        .filter(|&text| text != found && text.bytes().any(in_word))
        .filter(|text| text.len().abs_diff(found.len()) <= most)
        .map(|text| (distance(&lower, &text.to_lowercase()), text))
        .filter(|&(distance, text)| {
            let is_swap = distance == 2 && text.len() == found.len() && strangers(text) == 0;
            distance <= most || is_swap
        })
        .min_by_key(|&(distance, text)| (distance + strangers(text), distance))?;
    (!is_opposite(&lower, &text.to_lowercase(), distance)).then_some(text)
}

/// How many edits lead from `a` to `b`. What they share at either end takes none.
fn distance(a: &str, b: &str) -> usize {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let start = shared(&mut a.chars().zip(b.chars()));
    let (a, b) = (&a[start..], &b[start..]);
    let end = shared(&mut a.chars().rev().zip(b.chars().rev()));
    levenshtein(&a[..a.len() - end], &b[..b.len() - end])
}

/// Whether the two words, which are `apart` edits apart, get nearer when one is negated.
fn is_opposite(a: &str, b: &str, apart: usize) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let turns = |(from, to): (&str, &str), word: &str, other: &str| {
        // `ld` is one letter from `lt`, so only a word that keeps none of the difference counts.
        let most = if to.is_empty() { apart.saturating_sub(from.len()) } else { 0 };
        let is_nearer = |(before, rest): (&str, &str)| {
            let is_next = rest.as_bytes().first() == from.as_bytes().first();
            let after = if is_next { rest.strip_prefix(from) } else { None };
            after.is_some_and(|after| distance(&format!("{before}{to}{after}"), other) <= most)
        };
        // It lies where the two words part.
        let starts = shared.saturating_sub(from.len())..=shared;
        apart > 0 && starts.filter_map(|at| word.split_at_checked(at)).any(is_nearer)
    };
    let negations = NEGATIONS.iter().map(|&negation| (negation, ""));
    negations.chain(OPPOSITES.iter().copied()).any(|pair| turns(pair, a, b) || turns(pair, b, a))
}
