//! How a language writes expressions.

/// The expressions and the data of a language. Make one in a `const`, from
/// [`DEFAULT`](Self::DEFAULT). Comments, names and numbers are the
/// [dialect](crate::dialect::Dialect)'s.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    pub(super) here: &'static str,
    pub(super) precedence: &'static [&'static [Infix]],
    pub(super) operators: &'static [Operator],
    pub(super) has_indirect_parentheses: bool,
    pub(super) has_assignments: bool,
    pub(super) local_mark: Option<u8>,
    pub(super) has_unnamed_labels: bool,
    pub(super) has_absolute_targets: bool,
    pub(super) has_long_later_names: bool,
    pub(super) has_long_labels: bool,
    pub(super) is_big_endian: bool,
}

impl Syntax {
    /// As in the GNU assembler and llvm-mc: `.` is the current address; `* / % << >>` bind
    /// tightest, then `& | ^`, then `+ -`. Data is little-endian.
    pub const DEFAULT: Self = {
        use Infix::*;
        Self {
            here: ".",
            precedence: &[&[Mul, Div, Rem, Shl, Shr], &[And, Or, Xor], &[Add, Sub]],
            operators: &[],
            has_indirect_parentheses: false,
            has_assignments: false,
            local_mark: None,
            has_unnamed_labels: false,
            has_absolute_targets: false,
            has_long_later_names: false,
            has_long_labels: false,
            is_big_endian: false,
        }
    };

    /// Sets what stands for the current address, such as `*` or `$`.
    ///
    /// # Panics
    /// If it is empty.
    #[must_use]
    #[track_caller]
    pub const fn with_here(self, here: &'static str) -> Self {
        assert!(!here.is_empty(), "the current address needs a spelling");
        Self { here, ..self }
    }

    /// Sets the operators between two values, in groups that bind alike, the tightest first. One
    /// that is left out is not in the language.
    #[must_use]
    pub const fn with_precedence(self, precedence: &'static [&'static [Infix]]) -> Self {
        Self { precedence, ..self }
    }

    /// Sets the language's own operators. The first that fits is taken.
    #[must_use]
    pub const fn with_operators(self, operators: &'static [Operator]) -> Self {
        Self { operators, ..self }
    }

    /// Leaves an operand that is wholly in parentheses to the templates: `lda (zero),y` is indirect,
    /// and never the expression `(zero)` with an index. A [`Value`](super::Value), and what follows a
    /// dotted name, is always an expression.
    #[must_use]
    pub const fn with_indirect_parentheses(self) -> Self {
        Self { has_indirect_parentheses: true, ..self }
    }

    /// Makes `name = value` and `name := value` define a constant. That is not the default, since
    /// in some languages `r1 = 5` is an instruction.
    #[must_use]
    pub const fn with_assignments(self) -> Self {
        Self { has_assignments: true, ..self }
    }

    /// Makes a name that starts with `mark` belong to the last other name that was defined, so
    /// that each routine can have its `@loop`. After `copy:`, its symbol is `copy@loop`. The
    /// dialect must let a name start with `mark`.
    #[must_use]
    pub const fn with_local_names(self, mark: u8) -> Self {
        Self { local_mark: Some(mark), ..self }
    }

    /// Makes a lone `:` a label, as in ca65. `:+` is the next one, and `:--` the last but one.
    #[must_use]
    pub const fn with_unnamed_labels(self) -> Self {
        Self { has_unnamed_labels: true, ..self }
    }

    /// Makes a constant target an address, as in the 6502's `bne $8004`. Otherwise it is the
    /// field's own number, as in RISC-V's `j -8`.
    #[must_use]
    pub const fn with_absolute_targets(self) -> Self {
        Self { has_absolute_targets: true, ..self }
    }

    /// Gives an operand its long form if it has a name that is defined further down, or a label
    /// that comes before any origin. An assembler that reads its text once, such as ca65, does
    /// that. A name after one of the language's [operators](Self::with_operators) does not count.
    #[must_use]
    pub const fn with_long_later_names(self) -> Self {
        Self { has_long_later_names: true, ..self }
    }

    /// Keeps an instruction from shrinking if a plain integer in it names a label, as llvm-mc does
    /// in `li a0, end - start`, or if its target is worked out from one, as in `j . + 8`. A constant
    /// that stands for labels does not count.
    #[must_use]
    pub const fn with_long_labels(self) -> Self {
        Self { has_long_labels: true, ..self }
    }

    /// Makes data big-endian.
    #[must_use]
    pub const fn with_big_endian_data(self) -> Self {
        Self { is_big_endian: true, ..self }
    }

    #[inline]
    pub(super) fn is_local(&self, name: &str) -> bool {
        self.local_mark.is_some_and(|mark| name.as_bytes().starts_with(&[mark]))
    }

    /// The operator that `text` starts with, and its group.
    #[inline]
    pub(super) fn infix_at(&self, text: &[u8]) -> Option<(Infix, usize)> {
        let infix = Infix::at(text)?;
        Some((infix, self.precedence.iter().position(|group| group.contains(&infix))?))
    }

    /// The language's own operator that `text` starts with. `low` does not start `lower`.
    pub(super) fn operator_at(&self, text: &[u8]) -> Option<&'static Operator> {
        self.operators.iter().find(|it| !it.is_suffix && starts_with_token(text, it.name))
    }

    #[inline]
    pub(super) fn suffix_at(&self, text: &[u8]) -> Option<&'static Operator> {
        self.operators.iter().find(|it| it.is_suffix && starts_with_token(text, it.name))
    }
}

/// Whether `text` starts with `token`, and not with a longer word.
#[inline]
fn starts_with_token(text: &[u8], token: &str) -> bool {
    let is_word = |byte: Option<&u8>| byte.is_some_and(|&byte| crate::word::in_word(byte));
    let token = token.as_bytes();
    text.first() == token.first()
        && text.starts_with(token)
        && !(is_word(token.last()) && is_word(text.get(token.len())))
}

/// An operator between two values. Each works on 64 bits, and wraps round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Infix {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`, signed and towards zero.
    Div,
    /// `%`, the remainder of that.
    Rem,
    /// `<<`
    Shl,
    /// `>>`, which brings in zeros.
    Shr,
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
}

impl Infix {
    #[inline]
    pub(super) fn at(text: &[u8]) -> Option<Self> {
        Some(match text {
            [b'+', ..] => Self::Add,
            [b'-', ..] => Self::Sub,
            [b'*', ..] => Self::Mul,
            [b'/', ..] => Self::Div,
            [b'%', ..] => Self::Rem,
            [b'<', b'<', ..] => Self::Shl,
            [b'>', b'>', ..] => Self::Shr,
            [b'&', ..] => Self::And,
            [b'|', ..] => Self::Or,
            [b'^', ..] => Self::Xor,
            _ => return None,
        })
    }

    pub(super) fn len(self) -> usize {
        if matches!(self, Self::Shl | Self::Shr) { 2 } else { 1 }
    }

    pub(super) fn apply(self, left: i64, right: i64) -> Result<i64, &'static str> {
        Ok(match self {
            Self::Div | Self::Rem if right == 0 => return Err("division by zero"),
            Self::Shl | Self::Shr if !(0..64).contains(&right) => {
                return Err("a shift must be from 0 to 63");
            }
            Self::Add => left.wrapping_add(right),
            Self::Sub => left.wrapping_sub(right),
            Self::Mul => left.wrapping_mul(right),
            Self::Div => left.wrapping_div(right),
            Self::Rem => left.wrapping_rem(right),
            Self::Shl => left << right,
            Self::Shr => (left.cast_unsigned() >> right).cast_signed(),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
        })
    }
}

/// An operator that a language adds. It stands before its argument and binds tightest, as in
/// `<table` and `%hi(table + 4)`.
#[derive(Clone, Copy, Debug)]
pub struct Operator {
    pub(super) name: &'static str,
    pub(super) apply: fn(i64) -> Result<i64, &'static str>,
    pub(super) argument: Argument,
    pub(super) keeps_length: bool,
    is_suffix: bool,
}

/// What an [`Operator`]'s function is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    AsWritten,
    Relative,
    Paired,
}

impl Operator {
    /// An operator whose function gives its value, or the reason why it has none.
    ///
    /// # Panics
    /// If `name` is empty.
    #[track_caller]
    pub const fn new(name: &'static str, apply: fn(i64) -> Result<i64, &'static str>) -> Self {
        assert!(!name.is_empty(), "an operator needs a name");
        Self { name, apply, argument: Argument::AsWritten, keeps_length: false, is_suffix: false }
    }

    /// Keeps an instruction that uses it from being replaced by a shorter twin.
    #[must_use]
    pub const fn keeping_length(self) -> Self {
        Self { keeps_length: true, ..self }
    }

    /// Puts it right after a whole expression, as in PowerPC's `table+4@ha`.
    #[must_use]
    pub const fn suffix(self) -> Self {
        Self { is_suffix: true, ..self }
    }

    /// Gives the function the distance from the statement to the argument, as for `%pcrel_hi`.
    #[must_use]
    pub const fn relative(self) -> Self {
        Self { argument: Argument::Relative, ..self }
    }

    /// Makes the argument the label of a statement with a [`relative`](Self::relative) operator,
    /// and gives the function the distance that that one got, as for `%pcrel_lo`.
    #[must_use]
    pub const fn paired(self) -> Self {
        Self { argument: Argument::Paired, ..self }
    }
}
