// What a word is, and how words are filed in tables. The macro builds the tables and the runtime
// searches them, so both compile this one file: the runtime through `word_definitions!`.

/// Whether `byte` can be part of a word: a letter, a digit, `_`, or a part of any character
/// outside ASCII.
#[inline]
pub(crate) const fn in_word(byte: u8) -> bool {
    const IN_WORD: &[bool; 256] = &{
        let mut table = [true; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IN_WORD[byte as usize]
}

/// How many bytes the word has that `text` starts with.
#[inline]
pub(crate) fn word_len(text: &[u8]) -> usize {
    text.iter().position(|&byte| !in_word(byte)).unwrap_or(text.len())
}

/// Whether a dotted word goes on with `text`, as `.shared` does with `::cta`.
#[inline]
pub(crate) const fn continues_dotted(text: &[u8]) -> bool {
    match *text {
        [b':', next, ..] => next == b':' || in_word(next),
        [next, ..] => next == b':' || in_word(next),
        [] => false,
    }
}

/// The kinds of token in a template's fixed text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    /// A word. A `%` or a `$` sticks to it, so that `%r` is one token.
    Word,
    /// A dot and the word after it.
    Dotted,
    Space,
    /// Any other character.
    Punct,
}

/// The token that fixed text starts with, and its length.
pub(crate) fn first_token(text: &str) -> Option<(Token, usize)> {
    let text = text.as_bytes();
    let sticks = |at: usize| matches!(text[at], b'%' | b'$');
    let in_token = |at: usize| in_word(text[at]) || sticks(at);
    let end = |goes_on: &dyn Fn(usize) -> bool| {
        (1..text.len()).find(|&at| !goes_on(at)).unwrap_or(text.len())
    };
    Some(match text.first()? {
        b'.' => (Token::Dotted, end(&|at| continues_dotted(&text[at..]) || sticks(at))),
        b' ' | b'\t'..=b'\r' => (Token::Space, end(&|at| text[at].is_ascii_whitespace())),
        _ if in_token(0) => (Token::Word, end(&in_token)),
        _ => (Token::Punct, 1),
    })
}

/// The same for a capital as for its small letter.
#[inline]
pub(crate) const fn fold(byte: u8) -> u8 {
    byte | 0x20
}

/// The hash of a word that has the hash `hash` without its last byte, `byte`.
#[inline]
pub(crate) const fn hash_with(hash: u32, byte: u8) -> u32 {
    hash.wrapping_mul(37).wrapping_add(fold(byte) as u32)
}

/// Undoes [`hash_with`].
#[inline]
pub(crate) const fn hash_without(hash: u32, byte: u8) -> u32 {
    // 37 times this factor is 1, modulo 2^32.
    hash.wrapping_sub(fold(byte) as u32).wrapping_mul(0x914C_1BAD)
}

/// A bit for each letter of a word and for each pair of neighbours. Words that are a typo apart
/// differ in few bits.
pub(crate) fn sketch(word: &[u8]) -> u64 {
    let letters = word.iter().map(|&byte| u32::from(fold(byte)));
    let pair = |(a, b): (u32, u32)| (a << 8 | b).wrapping_mul(0x9E37_79B1) >> 27;
    let pairs = [0].into_iter().chain(letters.clone()).zip(letters.clone().chain([0]));
    let bits = letters.map(|letter| letter % 32).chain(pairs.map(|both| 32 + pair(both)));
    bits.fold(0, |sketch, bit| sketch | 1 << bit)
}

/// How many chains the spellings of an enum are filed in.
pub(crate) const BUCKETS: usize = 64;

/// The chain of a spelling, from two of its bytes.
#[inline]
pub(crate) const fn bucket(first: u8, second: u8) -> usize {
    (fold(first) as usize * 9 + fold(second) as usize) % BUCKETS
}

/// How a text may start and end, as bits.
pub(crate) mod edge {
    pub(crate) const STARTS_WITH_DIGIT: u8 = 1;
    /// One of `a` to `f`.
    pub(crate) const STARTS_WITH_HEX_LETTER: u8 = 2;
    pub(crate) const STARTS_WITH_WORD: u8 = 4;
    /// It ends in a number that reads every digit that follows.
    pub(crate) const ENDS_IN_NUMBER: u8 = 8;
    /// The same, in hexadecimal.
    pub(crate) const ENDS_IN_HEX: u8 = 16;
    /// It ends in a name that reads every letter, digit and dot that follows.
    pub(crate) const ENDS_IN_NAME: u8 = 32;
    pub(crate) const STARTS_WITH_DOT: u8 = 64;
    pub(crate) const MAY_BE_EMPTY: u8 = 128;

    pub(crate) const STARTS: u8 =
        STARTS_WITH_DIGIT | STARTS_WITH_HEX_LETTER | STARTS_WITH_WORD | STARTS_WITH_DOT;
    pub(crate) const ENDS: u8 = ENDS_IN_NUMBER | ENDS_IN_HEX | ENDS_IN_NAME;

    pub(crate) const NUMBER: u8 = STARTS_WITH_DIGIT | STARTS_WITH_WORD | ENDS_IN_NUMBER;
    pub(crate) const NAME: u8 = STARTS_WITH_HEX_LETTER | STARTS_WITH_WORD | ENDS_IN_NAME;
}
