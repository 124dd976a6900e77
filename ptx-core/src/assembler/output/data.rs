//! Data, padding and origins.

use alloc::vec::Vec;

use super::Output;
use crate::assembler::layout::Stride;
use crate::assembler::{Error, Language, Value};
use crate::machine::Word;

/// Data.
impl<I: Language> Output<'_, I> {
    /// Adds `bytes`.
    ///
    /// # Errors
    /// If the code gets too long.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if self.advance(bytes.len() as u64)? {
            self.site.code.extend_from_slice(bytes);
        }
        Ok(())
    }

    /// Adds each value as an integer of `size` bytes, which may be signed or not. In each, the
    /// current address is its own.
    ///
    /// # Errors
    /// If a value has no number or does not fit, or `size` is not from 1 to 8.
    pub fn integers(&mut self, size: usize, values: &[Value]) -> Result<(), Error> {
        if !(1..=8).contains(&size) {
            return Err(Error::new(format_args!("an integer has from 1 to 8 bytes, not {size}")));
        }
        let count = 1_i128 << (8 * size);
        let (min, max) = (-count / 2, count - 1);
        values.iter().try_for_each(|&value| {
            let number = self.value_from(value, self.here())?;
            if !(min..=max).contains(&number.into()) {
                return Err(Error::new(format_args!(
                    "{number} does not fit: it must be from {min} to {max}"
                )));
            }
            match I::SYNTAX.is_big_endian {
                true => self.bytes(&number.to_be_bytes()[8 - size..]),
                false => self.bytes(&number.to_le_bytes()[..size]),
            }
        })
    }

    /// Adds `byte`, `count` times.
    ///
    /// # Errors
    /// If the code gets too long.
    pub fn fill(&mut self, count: u64, byte: u8) -> Result<(), Error> {
        // An expression gives -1 to a `u64` as all its bits.
        if let count @ ..0 = count.cast_signed() {
            return Err(Error::new(format_args!("the size is {count}, but cannot be negative")));
        }
        if self.advance(count)? {
            self.site.code.resize(self.site.code.len() + count as usize, byte);
        }
        Ok(())
    }

    /// Pads with the language's [`nops`](Language::nops), up to a multiple of `boundary`.
    ///
    /// # Errors
    /// If `boundary` is no power of two, or the code gets too long.
    pub fn align(&mut self, boundary: u64) -> Result<(), Error> {
        let cpu = self.cpu;
        let gap = self.pad(boundary)?;
        if !gap.is_empty() {
            let mut nops: Vec<Word> =
                I::nops().iter().filter_map(|nop| nop.assemble_for(cpu).ok()).collect();
            nops.sort_by_key(|nop| core::cmp::Reverse(nop.len()));
            nops.iter().fold(gap, |gap, nop| fill_end(gap, nop));
        }
        Ok(())
    }

    /// As [`align`](Self::align), with copies of `pattern`. Zeros come first, where no whole copy
    /// fits.
    ///
    /// # Errors
    /// If `boundary` is no power of two, or the code gets too long.
    pub fn align_with(&mut self, boundary: u64, pattern: &[u8]) -> Result<(), Error> {
        self.pad(boundary).map(|gap| _ = fill_end(gap, pattern))
    }

    /// Pads with zeros, and gives those that were written.
    fn pad(&mut self, boundary: u64) -> Result<&mut [u8], Error> {
        if !boundary.is_power_of_two() {
            return Err(Error::new(format_args!(
                "cannot align to {boundary}, which is no power of two"
            )));
        }
        let (before, start) = (self.stride, self.site.code.len());
        let gap = self.address().wrapping_neg() % boundary;
        self.fill(gap, 0)?;
        self.stride = before.then(Stride::alignment(boundary));
        Ok(&mut self.site.code[start..])
    }

    /// Makes `address` that of the next byte. It adds no bytes.
    pub fn origin(&mut self, address: u64) {
        (self.is_late, self.site.symbols.has_origin) = (true, true);
        self.stride = self.stride.then(Stride::origin(address));
    }
}

/// Puts as many copies of `pattern` as fit at the end of `gap`, and gives what is left.
fn fill_end<'g>(gap: &'g mut [u8], pattern: &[u8]) -> &'g mut [u8] {
    let Some(over) = gap.len().checked_rem(pattern.len()) else { return gap };
    let (left, filled) = gap.split_at_mut(over);
    filled.chunks_exact_mut(pattern.len()).for_each(|bytes| bytes.copy_from_slice(pattern));
    left
}
