//! The strings of `.pragma`. One that ptxas does not know only draws a warning, inside a function.

use super::Validator;
use crate::nvptx::Imm;
use crate::nvptx::module::Pragma;
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::{Needs, ptx};

/// Where a `.pragma` stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stands {
    InModule,
    AfterHead,
    InBody,
}

const SPILLING: &str = "enable_smem_spilling";

/// The hints that are for statements: the first word, what it needs, and the least number after it
/// if it takes one.
const HINTS: [(&str, Needs, Option<i64>); 4] = [
    ("used_bytes_mask", ptx(8, 3).sm(50), Some(i64::MIN)),
    (SPILLING, ptx(8, 7).sm(75), None),
    ("frequency", ptx(9, 0), Some(1)),
    ("mma_throughput", ptx(9, 3), None),
];

impl Validator<'_> {
    pub(super) fn pragma(&mut self, pragma: &Pragma, stands: Stands) {
        self.require("`.pragma`", ptx(2, 0));
        self.ensure(!pragma.hints.is_empty(), "`.pragma` needs a string");
        for hint in &pragma.hints {
            self.string(hint);
            self.hint(hint.as_str(), stands);
        }
    }

    fn hint(&mut self, hint: &str, stands: Stands) {
        let (word, rest) = hint.split_once([' ', '\t']).unwrap_or((hint, ""));
        let Some(&(word, needs, least)) = HINTS.iter().find(|known| known.0 == word) else {
            let message = format_args!(
                "outside a function the only pragma is `nounroll`, not {}",
                Quoted(&hint.escape_debug())
            );
            return self.ensure(stands != Stands::InModule || hint == "nounroll", message);
        };
        self.require(format_args!("the pragma `{word}`"), needs);
        self.ensure(
            stands == Stands::InBody,
            format_args!("the pragma `{word}` must stand in a function's body"),
        );
        if let Some(least) = least {
            let text = rest.trim_ascii_start();
            let is_literal =
                text.trim_start_matches(['-', '+']).bytes().all(|it| it.is_ascii_alphanumeric());
            let fits = is_literal && text.parse::<Imm>().is_ok_and(|number| number.0 >= least);
            let number = if least > 0 { "a number of 1 or more" } else { "a number" };
            self.ensure(fits, format_args!("the pragma `{word}` needs {number} after it"));
        }
        if word == SPILLING && stands == Stands::InBody {
            self.ensure(
                self.scope.in_kernel(),
                format_args!("the pragma `{word}` is only for a kernel"),
            );
            self.summary.spilling.push(self.site);
        }
    }
}
