//! What ptxas says of a kernel in its cubin.

use ptx_tests::ptxas::{Cubin, Section};

fn bytes<'c>(cubin: &'c Cubin, section: &str) -> &'c [u8] {
    match &cubin.sections[section] {
        Section::Bytes(bytes) => bytes,
        Section::Reserved(_) => panic!("{section} has no bytes"),
    }
}

pub fn code_size(cubin: &Cubin, kernel: &str) -> usize {
    bytes(cubin, &format!(".text.{kernel}")).len()
}

/// The offset and the size of each parameter.
pub fn params(cubin: &Cubin, kernel: &str) -> Vec<(u64, u64)> {
    // A record is a format, an attribute and two bytes, which in one format count the bytes after them.
    const SIZED: u8 = 4;
    const PARAM: u8 = 0x17;
    const LARGE_PARAM: u8 = 0x45;
    let (mut rest, mut params) = (bytes(cubin, &format!(".nv.info.{kernel}")), Vec::new());
    while let &[format, attribute, low, high, ref after @ ..] = rest {
        let record;
        (record, rest) = after.split_at(if format == SIZED {
            u16::from_le_bytes([low, high]).into()
        } else {
            0
        });
        let half = |at: usize| u64::from(u16::from_le_bytes([record[at], record[at + 1]]));
        match attribute {
            PARAM => params.push((half(4), half(6), half(10) >> 2)),
            LARGE_PARAM => params.push((half(4), half(6), half(8))),
            _ => {}
        }
    }
    params.sort_unstable();
    params.into_iter().map(|(_, offset, size)| (offset, size)).collect()
}

/// The kernel's shared memory. From sm_90 on, a whole program's starts with a kilobyte for the system.
pub fn shared_bytes(cubin: &Cubin, kernel: &str, has_reserve: bool) -> u64 {
    match cubin.sections.get(&format!(".nv.shared.{kernel}")) {
        Some(&Section::Reserved(size)) => size.saturating_sub(if has_reserve { 1024 } else { 0 }),
        _ => 0,
    }
}
