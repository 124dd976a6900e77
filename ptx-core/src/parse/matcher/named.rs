//! Named bits, such as ` glc` and ` offset:4`, which may come in any order.

use super::state::{Matcher, Step};
use crate::dialect::Case;
use crate::parse::error::Mismatch;
use crate::parse::piece::{Piece, step_len};
use crate::word::fold;

impl Matcher<'_, '_, '_> {
    /// Goes round the `members` until none of them takes any more.
    #[inline(never)]
    pub(super) fn named<'t>(&mut self, (members, after): (&[Piece], &'t [Piece])) -> Step<'t> {
        let mut taken = 0_u128;
        loop {
            let (taken_before, mut lacks_required) = (taken, false);
            let (mut rest, mut bit, mut next) = (members, 1, self.next_initial());
            while let [header, ..] = rest {
                let member;
                (member, rest) = rest.split_at(step_len(rest));
                let (condition, is_wanted) = match *header {
                    Piece::Group(bit, _) if !self.groups.is_decided(bit) => (Some(bit), None),
                    Piece::Group(bit, _) => (None, Some(self.groups.has(bit))),
                    _ => (None, Some(true)),
                };
                if taken & bit != 0 {
                    self.note_repetition(&member[1..]);
                } else if is_wanted != Some(false) {
                    if may_start_with(&member[1..], next) && self.take(condition, &member[1..]) {
                        (taken, next) = (taken | bit, self.next_initial());
                    } else {
                        lacks_required |= is_wanted == Some(true);
                    }
                }
                bit <<= 1;
            }
            if taken == taken_before {
                return if lacks_required { Err(Mismatch) } else { Ok(after) };
            }
        }
    }

    /// The first byte of the next word, or 0 at the end. `None` if every member must be tried, to
    /// say what it expects or to see whether a comment is one.
    fn next_initial(&self) -> Option<u8> {
        let dialect = self.parser.dialect();
        let next = self.parser.rest().iter().copied().find(|&byte| !dialect.is_blank(byte));
        let next = next.unwrap_or_default();
        (dialect.opens_token(next) && !self.parser.takes_notes()).then_some(next)
    }

    fn take(&mut self, condition: Option<u8>, member: &[Piece]) -> bool {
        let fork = self.fork();
        condition.inspect(|&condition| self.groups.decide(condition, true));
        self.run(member).inspect_err(|_| self.go_back(fork)).is_ok()
    }

    fn note_repetition(&mut self, member: &[Piece]) {
        let [Piece::Space, Piece::Word(name), rest @ ..] = member else { return };
        if !self.parser.takes_notes() {
            return;
        }
        let fork = self.fork();
        self.parser.skip_blanks();
        let start = self.parser.position();
        if start > fork.point.mark.position && self.eat_word(name, Case::Any, rest) {
            self.parser
                .invalid(start..self.parser.position(), format_args!("`{name}` is repeated"));
        }
        self.go_back(fork);
    }
}

fn may_start_with(member: &[Piece], initial: Option<u8>) -> bool {
    match (member, initial) {
        ([Piece::Space, Piece::Word(name), ..], Some(initial)) => {
            name.bytes().next().map(fold) == Some(fold(initial))
        }
        _ => true,
    }
}
