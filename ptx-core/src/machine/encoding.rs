//! The encodings of a set, as constants that the compiler builds from its formats and opcodes.
//!
//! A variant has one *form*, or as many as the `format` enum or the set that it holds. The table
//! has an encoding for each form on each processor, at `form * cpus + cpu`.

use core::num::NonZeroU8;

use super::bits::{Range, first_bytes, on_cpu, reorder, scatter, width_of};
use super::format::{Format, Layout};
use crate::reflect::OpcodeInfo;
use crate::text::fail;

/// An opcode on each processor: one number, or one for each piece of `op_bits`.
type Ops = &'static [(usize, &'static [u128])];

/// What a variant holds.
#[derive(Clone, Copy)]
pub enum Forms {
    /// For each form its layout on each processor; and the opcode, unless the variant gives one.
    Layouts(&'static [&'static [Layout]], Ops),
    /// The table of a nested set.
    Set(&'static [Encoding]),
}

impl Forms {
    /// The layouts of a struct, for the `format` enum that wraps it.
    #[track_caller]
    pub const fn only(self) -> &'static [Layout] {
        match self {
            Self::Layouts([], _) => &[],
            Self::Layouts([layouts], []) => layouts,
            _ => panic!("a variant of a `format` enum wraps a struct that has no `op`"),
        }
    }

    const fn count(self, cpus: usize) -> usize {
        match self {
            Self::Layouts(forms, _) => forms.len(),
            Self::Set(encodings) => encodings.len() / cpus,
        }
    }
}

/// A variant as it is declared.
pub struct Row {
    /// What it holds.
    pub forms: Forms,
    /// Its `op`.
    pub ops: Ops,
    /// The positions of the variants that it is `inside`.
    pub inside: &'static [u16],
    /// Those of the variants that it is `short_for`.
    pub short_for: &'static [u16],
    /// Whether some form of what it holds is short for another.
    pub holds_twins: bool,
}

/// One form on one processor. Its bits are in memory order, the first byte lowest.
#[derive(Clone, Copy)]
pub struct Encoding {
    /// The fixed and opcode bits.
    pub(super) mask: u128,
    /// Their values, and those that ignored bits are written with.
    pub(super) bits: u128,
    /// The bits of the word that belong to nothing.
    pub(super) stray: u128,
    pub(super) info: &'static OpcodeInfo,
    pub(super) layout: &'static Layout,
    /// The position of the variant.
    pub variant: u16,
    /// Which of that variant's forms it is.
    pub form: u16,
    pub(super) cpu: u16,
    /// 0 if the processor lacks the form.
    pub(super) len: u8,
    pub(super) is_big_endian: bool,
    states_order: bool,
    pub(super) is_nested: bool,
    /// Whether it is `inside` another, and whether another is `inside` it.
    pub(super) is_inner: bool,
    pub(super) is_outer: bool,
    /// No twin on this processor has fewer bytes than this. `None` if it has no twins.
    pub(crate) twin_len: Option<NonZeroU8>,
    pub(super) mistake: Option<&'static &'static str>,
}

impl Encoding {
    pub(super) const ABSENT: Self = Self {
        mask: 0,
        bits: 0,
        stray: 0,
        info: &OpcodeInfo::__NONE,
        layout: &Layout::EMPTY,
        variant: 0,
        form: 0,
        cpu: 0,
        len: 0,
        is_big_endian: false,
        states_order: false,
        is_nested: false,
        is_inner: false,
        is_outer: false,
        twin_len: None,
        mistake: None,
    };

    /// Converts between a word and its bytes in memory order, either way. No bit may lie past it.
    #[inline]
    pub(super) const fn reorder(&self, word: u128) -> u128 {
        reorder(word, self.len, self.is_big_endian)
    }

    /// Its word in the bytes that `memory` starts with. Bits past the word may be set.
    #[inline]
    pub(super) const fn word_in(&self, memory: u128) -> u128 {
        if self.is_big_endian { self.reorder(memory & first_bytes(self.len)) } else { memory }
    }

    /// Its bytes with those of its own trailing fields. An operand may bring more.
    #[cfg(feature = "assembler")]
    pub(crate) fn least_len(&self) -> u8 {
        use super::placement::{FieldBits, Trailing};
        let lens = |kind| {
            let fields = self.layout.format.fields.iter();
            fields.filter(move |field| field.trailing == kind).map(FieldBits::len)
        };
        let shared = lens(Trailing::Shared).max();
        lens(Trailing::Own).chain(shared).fold(self.len, u8::saturating_add)
    }

    /// Whether some bytes have the fixed bits of both.
    pub(super) const fn overlaps(&self, other: &Self) -> bool {
        self.len != 0 && other.len != 0 && (self.bits ^ other.bits) & self.mask & other.mask == 0
    }

    /// Fills in the bits, unless the processor lacks the variant.
    const fn place(&mut self, layout: &Layout, ops: Ops) {
        let op = on_cpu(ops, self.cpu as usize);
        if layout.is_mistaken || op.is_empty() && !ops.is_empty() {
            return;
        }
        let Some(width) = layout.width else {
            return self.mistake = Some(&"has no width: add `width = ..` to it or to its set");
        };
        match opcode(op, layout.op_bits, layout.op_offset) {
            Ok(op) => self.fill(layout, width, scatter(layout.op_bits, op)),
            Err(mistake) => self.mistake = Some(mistake),
        }
    }

    const fn fill(&mut self, layout: &Layout, width: u32, op: u128) {
        self.len = (width / 8) as u8;
        self.is_big_endian = matches!(layout.is_big_endian, Some(true));
        self.states_order = layout.is_big_endian.is_some();
        let mask = layout.fixed_mask | layout.op_mask;
        let unused = !(mask | layout.field_mask | layout.ignored_mask);
        self.mask = self.reorder(mask);
        self.bits = self.reorder(layout.fixed_bits | layout.ignored_bits | op);
        self.stray = self.reorder(unused & u128::MAX >> (128 - width));
    }

    /// Adds what `set` says to an encoding of a set that it nests, whose opcode is in place.
    #[track_caller]
    const fn nest_in(&mut self, set: &'static Format) {
        if self.len == 0 || set.says_nothing() {
            return;
        }
        let (width, mask, bits) =
            (8 * self.len as u32, self.reorder(self.mask), self.reorder(self.bits));
        let unused = self.reorder(self.stray) | mask | self.layout.field_mask;
        let own = Layout {
            width: Some(width),
            is_big_endian: if self.states_order { Some(self.is_big_endian) } else { None },
            fixed_mask: mask,
            fixed_bits: bits & mask,
            ignored_mask: !unused & u128::MAX >> (128 - width),
            ignored_bits: bits & !mask,
            // Any piece keeps the set's `op_bits` out.
            op_bits: &[Range(0, 0)],
            op_mask: 0,
            ..*self.layout
        };
        self.fill(&own.within(set, self.cpu as usize), width, 0);
    }
}

/// What some encoding of a set needs. It is a constant, so other sets do not even test for it.
#[derive(Clone, Copy)]
pub struct Needs {
    pub(super) has_big_endian: bool,
    pub(super) has_outer: bool,
}

impl Needs {
    /// Those of the set that has these encodings.
    pub const fn of(mut all: &[Encoding]) -> Self {
        let mut needs = Self { has_big_endian: false, has_outer: false };
        while let [encoding, rest @ ..] = all {
            needs.has_big_endian |= encoding.is_big_endian;
            needs.has_outer |= encoding.is_outer;
            all = rest;
        }
        needs
    }
}

/// The number for `op_bits`.
const fn opcode(
    op: &[u128],
    pieces: &[Range],
    offset: Option<u128>,
) -> Result<u128, &'static &'static str> {
    const TOO_WIDE: &&str = &"has an `op` that is too wide for the `op_bits` of its format";
    let (mut number, mut at) = (0_u128, 0);
    match (op, pieces) {
        ([], []) => return Ok(0),
        ([], _) => return Err(&"needs an `op = ..`, since its format has `op_bits`"),
        (_, []) => return Err(&"has an `op`, but its format has no `op_bits(..)`"),
        ([whole], _) => (number, at) = (*whole, 1),
        _ if op.len() == pieces.len() => {}
        _ => return Err(&"needs one number in its `op`, or one for each piece of `op_bits`"),
    }
    while at < op.len() {
        if op[at].unbounded_shr(pieces[at].width()) != 0 {
            return Err(TOO_WIDE);
        }
        (number, at) = (number << pieces[at].width() | op[at], at + 1);
    }
    if let Some(offset) = offset {
        number = number.saturating_add(offset);
    }
    if number.unbounded_shr(width_of(pieces)) == 0 { Ok(number) } else { Err(TOO_WIDE) }
}

/// The index of each variant's first form, and last the count of all. `N` is one more than the rows.
#[track_caller]
pub const fn first_forms<const N: usize>(rows: &[Row], cpus: usize) -> [u16; N] {
    let (mut firsts, mut variant) = ([0; N], 0);
    while variant < rows.len() {
        let next = firsts[variant] as usize + rows[variant].forms.count(cpus);
        assert!(next * cpus < 0xFFFF, "a set's forms times its processors must be under 65,535");
        (firsts[variant + 1], variant) = (next as u16, variant + 1);
    }
    firsts
}

/// The `N` encodings of a set that has the format `set`. `firsts` are its [`first_forms`].
#[track_caller]
pub const fn encodings<const N: usize>(
    set: &'static Format,
    rows: &[Row],
    firsts: &[u16],
    infos: &'static [OpcodeInfo],
    cpus: usize,
) -> [Encoding; N] {
    let mut all = [Encoding::ABSENT; N];
    let (mut variant, mut index, mut takes_op_bits) = (0, 0, set.op_bits.is_empty());
    while variant < rows.len() {
        let (row, mut at) = (&rows[variant], 0);
        let count = row.forms.count(cpus) * cpus;
        while at < count {
            let (encoding, form, cpu) = (&mut all[index], at / cpus, at % cpus);
            match row.forms {
                Forms::Layouts(forms, ops) if cpu < forms[form].len() => {
                    (encoding.info, encoding.layout) = (&infos[variant], &forms[form][cpu]);
                    (encoding.cpu, encoding.twin_len) =
                        (cpu as u16, NonZeroU8::new(row.holds_twins as u8));
                    let layout = encoding.layout.within(set, cpu);
                    takes_op_bits = takes_op_bits
                        || layout.op_mask == scatter(on_cpu(set.op_bits, cpu), u128::MAX);
                    encoding.place(&layout, if row.ops.is_empty() { ops } else { row.ops });
                }
                Forms::Layouts(..) => {}
                Forms::Set(nested) => {
                    // That set reports its own mistakes.
                    *encoding = Encoding { is_nested: true, mistake: None, ..nested[at] };
                    encoding.nest_in(set);
                }
            }
            (encoding.variant, encoding.form) = (variant as u16, form as u16);
            (at, index) = (at + 1, index + 1);
        }
        variant += 1;
    }
    refuse_unused(set, &all, takes_op_bits);
    mark_inner(&mut all, rows);
    mark_longs(&mut all, rows, firsts, cpus);
    all
}

/// Stops the compiler if every member replaces something that its set says.
#[track_caller]
const fn refuse_unused(set: &Format, mut all: &[Encoding], takes_op_bits: bool) {
    let (mut takes_width, mut takes_order) = (set.width.is_none(), set.is_big_endian.is_none());
    let mut has_members = false;
    while let [encoding, rest @ ..] = all
        && !(takes_width && takes_order && has_members)
    {
        if encoding.len != 0 {
            takes_width |= matches!(set.width, Some(width) if width == 8 * encoding.len as u32);
            takes_order |= matches!(set.is_big_endian, Some(is) if is == encoding.is_big_endian);
            has_members = true;
        }
        all = rest;
    }
    let option = match () {
        () if !has_members => return,
        () if !takes_width => "`width`",
        () if !takes_order => "byte order",
        () if !takes_op_bits => "`op_bits`",
        () => return,
    };
    fail(&["no member of `", set.name, "` takes its ", option, ", as each has its own: remove it"]);
}

/// Marks both sides of each `inside`.
const fn mark_inner(all: &mut [Encoding], rows: &[Row]) {
    let mut inner = 0;
    while inner < all.len() {
        let mut outers = rows[all[inner].variant as usize].inside;
        while let [variant, rest @ ..] = outers {
            let (mut outer, mut is_inside) = (0, all[inner].len == 0);
            while outer < all.len() {
                if all[outer].variant == *variant
                    && all[outer].cpu == all[inner].cpu
                    && all[outer].overlaps(&all[inner])
                    && all[outer].mask & !all[inner].mask == 0
                    && all[outer].mask != all[inner].mask
                {
                    (all[inner].is_inner, all[outer].is_outer, is_inside) = (true, true, true);
                }
                outer += 1;
            }
            if !is_inside {
                let mistake =
                    &"is not `inside` that variant: it needs all its fixed bits, and more";
                all[inner].mistake = Some(mistake);
            }
            outers = rest;
        }
        inner += 1;
    }
}

/// Marks what each twin is short for, on the processors that have the twin.
const fn mark_longs(all: &mut [Encoding], rows: &[Row], firsts: &[u16], cpus: usize) {
    let mut short = 0;
    while short < all.len() {
        let mut longs = rows[all[short].variant as usize].short_for;
        while let [long, rest @ ..] = longs {
            let mut form = firsts[*long as usize] as usize;
            while form < firsts[*long as usize + 1] as usize {
                let (long, len) = (form * cpus + short % cpus, all[short].len);
                if len != 0 && !matches!(all[long].twin_len, Some(least) if least.get() < len) {
                    all[long].twin_len = NonZeroU8::new(len);
                }
                form += 1;
            }
            longs = rest;
        }
        short += 1;
    }
}
