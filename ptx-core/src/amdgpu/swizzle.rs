//! The lane pattern of `ds_swizzle_b32`.

use alloc::format;
use alloc::string::String;
use core::str::FromStr;

use crate::parse::{self, Mismatch, Parse, ParseError, Parser};
use crate::print::{Print, Printer, TokenKind};
use crate::ptx_instr;

/// Which lane each lane reads, as the 16 bits of the word.
///
/// | text | lane `i` reads |
/// |---|---|
/// | `swizzle(QUAD_PERM,a,b,c,d)` | lane `a`, `b`, `c` or `d` of its four |
/// | `swizzle(SWAP,n)` | lane `i ^ n`, for `n` of 1, 2, 4, 8 or 16 |
/// | `swizzle(REVERSE,n)` | its mirror image in its group of `n`: 2, 4, 8, 16 or 32 |
/// | `swizzle(BROADCAST,n,k)` | lane `k` of its group of `n` |
/// | `swizzle(BITMASK_PERM,"01pip")` | `i` with each bit made 0 or 1, preserved or inverted |
/// | a number | what those bits say |
///
/// Some patterns have several encodings, which all print alike. Parsing gives one of them.
#[ptx_instr(operand, own_text)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Swizzle(pub u16);

/// The high byte of a `QUAD_PERM`.
const QUADS: u16 = 0x80;
const LANE_MASK: u16 = 31;

/// A pattern as it is written.
#[ptx_instr(operand, no_encode, ensure = Self::ensure)]
enum Pattern {
    #[ptx_instr("swizzle(QUAD_PERM,<0>,<1>,<2>,<3>)")]
    QuadPerm(u16, u16, u16, u16),
    #[ptx_instr("swizzle(SWAP,<0>)")]
    Swap(u16),
    #[ptx_instr("swizzle(REVERSE,<0>)")]
    Reverse(u16),
    #[ptx_instr("swizzle(BROADCAST,<0>,<1>)")]
    Broadcast(u16, u16),
    #[ptx_instr("swizzle(BITMASK_PERM,<0>)")]
    Bitmask(Masks),
    Number(u16),
}

impl Pattern {
    fn ensure(&self, (): ()) -> Result<(), String> {
        let is_group = |size: u16| size.is_power_of_two() && (2..=32).contains(&size);
        Err(match *self {
            Self::QuadPerm(a, b, c, d) if a | b | c | d > 3 => "a lane of a quad is 0 to 3".into(),
            Self::Swap(size) if !is_group(size.saturating_mul(2)) => {
                "`SWAP` takes 1, 2, 4, 8 or 16".into()
            }
            Self::Reverse(size) | Self::Broadcast(size, _) if !is_group(size) => {
                "a group has 2, 4, 8, 16 or 32 lanes".into()
            }
            Self::Broadcast(size, lane) if lane >= size => {
                format!("a group of {size} has the lanes 0 to {}", size - 1)
            }
            _ => return Ok(()),
        })
    }

    /// The first of the patterns that fits.
    fn of(bits: u16) -> Self {
        let [and, or, xor] = [0, 5, 10].map(|shift| bits >> shift & LANE_MASK);
        let (only_inverts, group) = (and == LANE_MASK && or == 0 && xor > 0, 32 - and);
        match bits >> 8 {
            QUADS => Self::QuadPerm(bits & 3, bits >> 2 & 3, bits >> 4 & 3, bits >> 6 & 3),
            high if high > QUADS || bits == 0 => Self::Number(bits),
            _ if only_inverts && xor.is_power_of_two() => Self::Swap(xor),
            _ if only_inverts && (xor + 1).is_power_of_two() => Self::Reverse(xor + 1),
            _ if group > 1 && group.is_power_of_two() && or < group && xor == 0 => {
                Self::Broadcast(group, or)
            }
            _ => Self::Bitmask(Masks { and, or, xor }),
        }
    }

    fn bits(self) -> u16 {
        let Masks { and, or, xor } = match self {
            Self::QuadPerm(a, b, c, d) => return QUADS << 8 | d << 6 | c << 4 | b << 2 | a,
            Self::Number(bits) => return bits,
            Self::Swap(size) => Masks { and: LANE_MASK, or: 0, xor: size },
            Self::Reverse(size) => Masks { and: LANE_MASK, or: 0, xor: size - 1 },
            Self::Broadcast(size, lane) => Masks { and: 32 - size, or: lane, xor: 0 },
            Self::Bitmask(masks) => masks,
        };
        xor << 10 | or << 5 | and
    }
}

/// Lane `i` reads lane `((i & and) | or) ^ xor`. In text, a quoted letter for each bit.
struct Masks {
    and: u16,
    or: u16,
    xor: u16,
}

impl Print for Masks {
    fn print(&self, printer: &mut Printer<'_>) {
        let [from_0, from_1] = [0, LANE_MASK].map(|lane| (lane & self.and | self.or) ^ self.xor);
        printer.joined(TokenKind::Keyword, |printer| {
            printer.text("\"");
            for bit in (0..5).rev() {
                let images = (from_0 >> bit & 1) << 1 | from_1 >> bit & 1;
                printer.text(["0", "p", "i", "1"][usize::from(images)]);
            }
            printer.text("\"");
        });
    }
}

impl Parse for Masks {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        parser.expect("\"")?;
        let letters = parser.take_while(|byte| byte.is_ascii_alphanumeric());
        parser.expect("\"")?;
        if letters.len() != 5 || !letters.iter().all(|letter| b"01pi".contains(letter)) {
            let message = format_args!("a mask is five of `0`, `1`, `p` and `i`");
            return Err(parser.invalid(start..parser.position(), message));
        }
        let mask = |set: &[u8]| {
            letters.iter().fold(0, |mask, letter| mask << 1 | u16::from(set.contains(letter)))
        };
        Ok(Self { and: mask(b"pi"), or: mask(b"1"), xor: mask(b"i") })
    }
}

impl Print for Swizzle {
    fn print(&self, printer: &mut Printer<'_>) {
        Pattern::of(self.0).print(printer);
    }
}

impl Parse for Swizzle {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        Pattern::parse(parser).map(|pattern| Self(pattern.bits()))
    }
}

impl FromStr for Swizzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::value(text)
    }
}
