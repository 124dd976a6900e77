//! What the fields of one instruction share while it is written or read: the bytes after its word,
//! and its address.

use super::bits::{first_bytes, reorder};
use super::distance::Site;
use super::encoding::Encoding;
use super::placement::{FieldBits, Trailing};
use super::{AssembleError, Place, Target, Word};

/// Gives the target that stands for an address, or `None` to keep the field's number.
pub type TargetNamer<'a> = (u64, &'a mut dyn FnMut(u64) -> Option<Target>);

/// The bytes of an instruction so far.
#[derive(Clone, Copy)]
struct Bytes {
    memory: u128,
    len: u8,
    /// The offset and the length of the `shared` bytes. The length is 0 until a field has them.
    shared: (u8, u8),
}

impl Bytes {
    /// The offset of a trailing field, and whether another field has been there.
    #[inline]
    fn claim(&mut self, field: &FieldBits) -> (u8, bool) {
        let at = self.len;
        match (field.trailing, self.shared) {
            (Trailing::Shared, (at, len)) if len >= field.len() => return (at, true),
            (Trailing::Shared, _) => self.shared = (at, field.len()),
            _ => {}
        }
        self.len = at.saturating_add(field.len());
        (at, false)
    }

    #[inline]
    fn get(&self, at: u8, len: u8) -> u128 {
        self.memory.unbounded_shr(8 * u32::from(at)) & first_bytes(len)
    }
}

/// One instruction on its way to bytes.
pub struct Writer<'a> {
    encoding: &'a Encoding,
    bytes: Bytes,
    place: Option<&'a Place<'a>>,
}

impl<'a> Writer<'a> {
    #[inline]
    pub(super) fn new(encoding: &'a Encoding, place: Option<&'a Place<'a>>) -> Self {
        Self { encoding, bytes: Bytes { memory: 0, len: encoding.len, shared: (0, 0) }, place }
    }

    /// The TSFlags of its opcode.
    #[inline]
    pub fn flags(&self) -> u64 {
        self.encoding.info.flag_bits()
    }

    pub(super) fn append(&mut self, field: &FieldBits, bits: u128) -> Result<(), AssembleError> {
        let memory = reorder(bits, field.len(), self.encoding.is_big_endian);
        let reason = match self.bytes.claim(field) {
            _ if self.bytes.len > 16 => "the instruction would be longer than 16 bytes",
            (at, true) if self.bytes.get(at, field.len()) != memory => {
                "it shares its bytes with another operand, so both must have the same value"
            }
            (at, _) => {
                self.bytes.memory |= memory << (8 * at);
                return Ok(());
            }
        };
        Err(field.refusal(reason.into()))
    }

    /// The number that `field` holds for `target`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn distance(
        &self,
        target: Target,
        field: &FieldBits,
    ) -> Result<i128, AssembleError> {
        let (cpu, len) = (self.encoding.cpu.into(), self.bytes.len + field.len());
        let refuse = |why: &str| field.refusal(why.into());
        let (address, place) = match (target, self.place) {
            (Target::Number(number), place) => {
                place.inspect(|place| place.has_number.set(true));
                return Ok(number.into());
            }
            (Target::Address(address), _) if !field.is_relative() => {
                return field.number_for(address, Site { start: 0, len, cpu });
            }
            (_, None) => return Err(refuse("an address needs a place: use an assembler")),
            (_, Some(place)) if place.is_unknown => {
                place.user.set(Some(field.name));
                return Ok(field.any_number(cpu));
            }
            (Target::Address(address), Some(place)) => (Some(address), place),
            (Target::Label(label), Some(place)) => ((place.labels)(label), place),
        };
        place.user.set(Some(field.name));
        let address = address.ok_or_else(|| refuse("its label has no address"))?;
        field.number_for(address, Site { start: place.address, len, cpu })
    }

    /// The whole instruction, given the bits of the fields in its word, in memory order.
    #[inline]
    pub(super) fn finish(&self, fields: u128) -> Word {
        let memory = self.encoding.bits | fields | self.bytes.memory;
        Word { bytes: memory.to_le_bytes(), len: self.bytes.len }
    }
}

/// One instruction on its way from bytes.
pub struct Reader<'a, 'n> {
    encoding: &'a Encoding,
    bytes: Bytes,
    namer: Option<&'a mut TargetNamer<'n>>,
}

impl<'a, 'n> Reader<'a, 'n> {
    #[inline]
    pub(super) fn new(
        encoding: &'a Encoding,
        memory: u128,
        namer: Option<&'a mut TargetNamer<'n>>,
    ) -> Self {
        Self { encoding, bytes: Bytes { memory, len: encoding.len, shared: (0, 0) }, namer }
    }

    /// The TSFlags of its opcode.
    #[inline]
    pub fn flags(&self) -> u64 {
        self.encoding.info.flag_bits()
    }

    /// How many bytes the instruction has taken, which may be more than there are.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.bytes.len.into()
    }

    /// The bits of a trailing field.
    #[inline]
    pub(super) fn take(&mut self, field: &FieldBits) -> u128 {
        let (at, _) = self.bytes.claim(field);
        reorder(self.bytes.get(at, field.len()), field.len(), self.encoding.is_big_endian)
    }

    /// The target that `number` stands for in `field`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn target(&mut self, number: i128, field: &FieldBits) -> Option<Target> {
        let (cpu, len) = (self.encoding.cpu.into(), self.bytes.len);
        let named = (self.namer.as_mut()).and_then(|(start, name)| {
            name(field.address_for(number, Site { start: *start, len, cpu })?)
        });
        named.or_else(|| number.try_into().ok().map(Target::Number))
    }
}
