//! The opcodes of MUBUF and MTBUF. Each `number` is part of the portable byte format: never change one.

use super::formats::family::*;
use crate::amdgpu::{Family, Reg};
use crate::ptx_instr;

/// An access to a buffer whose descriptor gives the format.
///
/// A load with `lds` has no `vdata`, and so is a variant of its own with the same mnemonic.
#[ptx_instr(wrap, register = Reg, flags(family = Family::Mubuf))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum Mubuf {
    #[ptx_instr(number = 0, op = 0, flags(data_dwords = 1))] BufferLoadFormatX(BufferLoad),
    #[ptx_instr(number = 1, op = 1, flags(data_dwords = 2))] BufferLoadFormatXy(BufferLoad),
    #[ptx_instr(number = 2, op = 2, flags(data_dwords = 3))] BufferLoadFormatXyz(BufferLoad),
    #[ptx_instr(number = 3, op = 3, flags(data_dwords = 4))] BufferLoadFormatXyzw(BufferLoad),
    #[ptx_instr(number = 4, op(Gfx7 = 8, Gfx8 = 16), flags(data_dwords = 1))] BufferLoadUbyte(BufferLoad),
    #[ptx_instr(number = 5, op(Gfx7 = 9, Gfx8 = 17), flags(data_dwords = 1))] BufferLoadSbyte(BufferLoad),
    #[ptx_instr(number = 6, op(Gfx7 = 10, Gfx8 = 18), flags(data_dwords = 1))] BufferLoadUshort(BufferLoad),
    #[ptx_instr(number = 7, op(Gfx7 = 11, Gfx8 = 19), flags(data_dwords = 1))] BufferLoadSshort(BufferLoad),
    #[ptx_instr(number = 8, op(Gfx7 = 12, Gfx8 = 20), flags(data_dwords = 1))] BufferLoadDword(BufferLoad),
    #[ptx_instr(number = 9, op(Gfx7 = 13, Gfx8 = 21), flags(data_dwords = 2))] BufferLoadDwordx2(BufferLoad),
    #[ptx_instr(number = 10, op(Gfx7 = 14, Gfx8 = 23), flags(data_dwords = 4))] BufferLoadDwordx4(BufferLoad),
    #[ptx_instr(number = 11, op(Gfx7 = 15, Gfx8 = 22), flags(data_dwords = 3))] BufferLoadDwordx3(BufferLoad),
    #[ptx_instr(number = 12, op(Gfx8 = 8), flags(data_dwords = 1))] BufferLoadFormatD16X(BufferLoad),
    #[ptx_instr(number = 13, op(Gfx8 = 9), flags(data_dwords = 2))] BufferLoadFormatD16Xy(BufferLoad),
    #[ptx_instr(number = 14, op(Gfx8 = 10), flags(data_dwords = 3))] BufferLoadFormatD16Xyz(BufferLoad),
    #[ptx_instr(number = 15, op(Gfx8 = 11), flags(data_dwords = 4))] BufferLoadFormatD16Xyzw(BufferLoad),

    #[ptx_instr(number = 16, op = 0, mnemonic = "buffer_load_format_x")] BufferLoadFormatXLds(BufferLoadLds),
    #[ptx_instr(number = 17, op(Gfx7 = 8, Gfx8 = 16), mnemonic = "buffer_load_ubyte")] BufferLoadUbyteLds(BufferLoadLds),
    #[ptx_instr(number = 18, op(Gfx7 = 9, Gfx8 = 17), mnemonic = "buffer_load_sbyte")] BufferLoadSbyteLds(BufferLoadLds),
    #[ptx_instr(number = 19, op(Gfx7 = 10, Gfx8 = 18), mnemonic = "buffer_load_ushort")] BufferLoadUshortLds(BufferLoadLds),
    #[ptx_instr(number = 20, op(Gfx7 = 11, Gfx8 = 19), mnemonic = "buffer_load_sshort")] BufferLoadSshortLds(BufferLoadLds),
    #[ptx_instr(number = 21, op(Gfx7 = 12, Gfx8 = 20), mnemonic = "buffer_load_dword")] BufferLoadDwordLds(BufferLoadLds),

    #[ptx_instr(number = 22, op = 4, flags(data_dwords = 1))] BufferStoreFormatX(BufferStore),
    #[ptx_instr(number = 23, op = 5, flags(data_dwords = 2))] BufferStoreFormatXy(BufferStore),
    #[ptx_instr(number = 24, op = 6, flags(data_dwords = 3))] BufferStoreFormatXyz(BufferStore),
    #[ptx_instr(number = 25, op = 7, flags(data_dwords = 4))] BufferStoreFormatXyzw(BufferStore),
    #[ptx_instr(number = 26, op = 24, flags(data_dwords = 1))] BufferStoreByte(BufferStore),
    #[ptx_instr(number = 27, op = 26, flags(data_dwords = 1))] BufferStoreShort(BufferStore),
    #[ptx_instr(number = 28, op = 28, flags(data_dwords = 1))] BufferStoreDword(BufferStore),
    #[ptx_instr(number = 29, op = 29, flags(data_dwords = 2))] BufferStoreDwordx2(BufferStore),
    #[ptx_instr(number = 30, op(Gfx7 = 30, Gfx8 = 31), flags(data_dwords = 4))] BufferStoreDwordx4(BufferStore),
    #[ptx_instr(number = 31, op(Gfx7 = 31, Gfx8 = 30), flags(data_dwords = 3))] BufferStoreDwordx3(BufferStore),
    #[ptx_instr(number = 32, op(Gfx8 = 12), flags(data_dwords = 1))] BufferStoreFormatD16X(BufferStore),
    #[ptx_instr(number = 33, op(Gfx8 = 13), flags(data_dwords = 2))] BufferStoreFormatD16Xy(BufferStore),
    #[ptx_instr(number = 34, op(Gfx8 = 14), flags(data_dwords = 3))] BufferStoreFormatD16Xyz(BufferStore),
    #[ptx_instr(number = 35, op(Gfx8 = 15), flags(data_dwords = 4))] BufferStoreFormatD16Xyzw(BufferStore),

    #[ptx_instr(number = 36, op(Gfx8 = 61))] BufferStoreLdsDword(BufferStoreLds),

    #[ptx_instr(number = 37, op(Gfx7 = 48, Gfx8 = 64), flags(data_dwords = 1))] BufferAtomicSwap(BufferAtomic),
    #[ptx_instr(number = 38, op(Gfx7 = 49, Gfx8 = 65), flags(data_dwords = 2))] BufferAtomicCmpswap(BufferAtomic),
    #[ptx_instr(number = 39, op(Gfx7 = 50, Gfx8 = 66), flags(data_dwords = 1))] BufferAtomicAdd(BufferAtomic),
    #[ptx_instr(number = 40, op(Gfx7 = 51, Gfx8 = 67), flags(data_dwords = 1))] BufferAtomicSub(BufferAtomic),
    #[ptx_instr(number = 41, op(Gfx7 = 53, Gfx8 = 68), flags(data_dwords = 1))] BufferAtomicSmin(BufferAtomic),
    #[ptx_instr(number = 42, op(Gfx7 = 54, Gfx8 = 69), flags(data_dwords = 1))] BufferAtomicUmin(BufferAtomic),
    #[ptx_instr(number = 43, op(Gfx7 = 55, Gfx8 = 70), flags(data_dwords = 1))] BufferAtomicSmax(BufferAtomic),
    #[ptx_instr(number = 44, op(Gfx7 = 56, Gfx8 = 71), flags(data_dwords = 1))] BufferAtomicUmax(BufferAtomic),
    #[ptx_instr(number = 45, op(Gfx7 = 57, Gfx8 = 72), flags(data_dwords = 1))] BufferAtomicAnd(BufferAtomic),
    #[ptx_instr(number = 46, op(Gfx7 = 58, Gfx8 = 73), flags(data_dwords = 1))] BufferAtomicOr(BufferAtomic),
    #[ptx_instr(number = 47, op(Gfx7 = 59, Gfx8 = 74), flags(data_dwords = 1))] BufferAtomicXor(BufferAtomic),
    #[ptx_instr(number = 48, op(Gfx7 = 60, Gfx8 = 75), flags(data_dwords = 1))] BufferAtomicInc(BufferAtomic),
    #[ptx_instr(number = 49, op(Gfx7 = 61, Gfx8 = 76), flags(data_dwords = 1))] BufferAtomicDec(BufferAtomic),
    #[ptx_instr(number = 50, op(Gfx7 = 62), flags(data_dwords = 2))] BufferAtomicFcmpswap(BufferAtomic),
    #[ptx_instr(number = 51, op(Gfx7 = 63), flags(data_dwords = 1))] BufferAtomicFmin(BufferAtomic),
    #[ptx_instr(number = 52, op(Gfx7 = 64), flags(data_dwords = 1))] BufferAtomicFmax(BufferAtomic),
    #[ptx_instr(number = 53, op(Gfx7 = 80, Gfx8 = 96), flags(data_dwords = 2))] BufferAtomicSwapX2(BufferAtomic),
    #[ptx_instr(number = 54, op(Gfx7 = 81, Gfx8 = 97), flags(data_dwords = 4))] BufferAtomicCmpswapX2(BufferAtomic),
    #[ptx_instr(number = 55, op(Gfx7 = 82, Gfx8 = 98), flags(data_dwords = 2))] BufferAtomicAddX2(BufferAtomic),
    #[ptx_instr(number = 56, op(Gfx7 = 83, Gfx8 = 99), flags(data_dwords = 2))] BufferAtomicSubX2(BufferAtomic),
    #[ptx_instr(number = 57, op(Gfx7 = 85, Gfx8 = 100), flags(data_dwords = 2))] BufferAtomicSminX2(BufferAtomic),
    #[ptx_instr(number = 58, op(Gfx7 = 86, Gfx8 = 101), flags(data_dwords = 2))] BufferAtomicUminX2(BufferAtomic),
    #[ptx_instr(number = 59, op(Gfx7 = 87, Gfx8 = 102), flags(data_dwords = 2))] BufferAtomicSmaxX2(BufferAtomic),
    #[ptx_instr(number = 60, op(Gfx7 = 88, Gfx8 = 103), flags(data_dwords = 2))] BufferAtomicUmaxX2(BufferAtomic),
    #[ptx_instr(number = 61, op(Gfx7 = 89, Gfx8 = 104), flags(data_dwords = 2))] BufferAtomicAndX2(BufferAtomic),
    #[ptx_instr(number = 62, op(Gfx7 = 90, Gfx8 = 105), flags(data_dwords = 2))] BufferAtomicOrX2(BufferAtomic),
    #[ptx_instr(number = 63, op(Gfx7 = 91, Gfx8 = 106), flags(data_dwords = 2))] BufferAtomicXorX2(BufferAtomic),
    #[ptx_instr(number = 64, op(Gfx7 = 92, Gfx8 = 107), flags(data_dwords = 2))] BufferAtomicIncX2(BufferAtomic),
    #[ptx_instr(number = 65, op(Gfx7 = 93, Gfx8 = 108), flags(data_dwords = 2))] BufferAtomicDecX2(BufferAtomic),
    #[ptx_instr(number = 66, op(Gfx7 = 94), flags(data_dwords = 4))] BufferAtomicFcmpswapX2(BufferAtomic),
    #[ptx_instr(number = 67, op(Gfx7 = 95), flags(data_dwords = 2))] BufferAtomicFminX2(BufferAtomic),
    #[ptx_instr(number = 68, op(Gfx7 = 96), flags(data_dwords = 2))] BufferAtomicFmaxX2(BufferAtomic),

    #[ptx_instr(number = 69, op(Gfx7 = 112, Gfx8 = 63))] BufferWbinvl1Vol(CacheControl),
    #[ptx_instr(number = 70, op(Gfx7 = 113, Gfx8 = 62))] BufferWbinvl1(CacheControl),
}

/// An access to a buffer in a format that the instruction gives.
#[ptx_instr(wrap, register = Reg, flags(family = Family::Mtbuf))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum Mtbuf {
    #[ptx_instr(number = 0, op = 0, flags(data_dwords = 1))] TbufferLoadFormatX(TbufferLoad),
    #[ptx_instr(number = 1, op = 1, flags(data_dwords = 2))] TbufferLoadFormatXy(TbufferLoad),
    #[ptx_instr(number = 2, op = 2, flags(data_dwords = 3))] TbufferLoadFormatXyz(TbufferLoad),
    #[ptx_instr(number = 3, op = 3, flags(data_dwords = 4))] TbufferLoadFormatXyzw(TbufferLoad),
    #[ptx_instr(number = 4, op(Gfx8 = 8), flags(data_dwords = 1))] TbufferLoadFormatD16X(TbufferLoad),
    #[ptx_instr(number = 5, op(Gfx8 = 9), flags(data_dwords = 2))] TbufferLoadFormatD16Xy(TbufferLoad),
    #[ptx_instr(number = 6, op(Gfx8 = 10), flags(data_dwords = 3))] TbufferLoadFormatD16Xyz(TbufferLoad),
    #[ptx_instr(number = 7, op(Gfx8 = 11), flags(data_dwords = 4))] TbufferLoadFormatD16Xyzw(TbufferLoad),
    #[ptx_instr(number = 8, op = 4, flags(data_dwords = 1))] TbufferStoreFormatX(TbufferStore),
    #[ptx_instr(number = 9, op = 5, flags(data_dwords = 2))] TbufferStoreFormatXy(TbufferStore),
    #[ptx_instr(number = 10, op = 6, flags(data_dwords = 3))] TbufferStoreFormatXyz(TbufferStore),
    #[ptx_instr(number = 11, op = 7, flags(data_dwords = 4))] TbufferStoreFormatXyzw(TbufferStore),
    #[ptx_instr(number = 12, op(Gfx8 = 12), flags(data_dwords = 1))] TbufferStoreFormatD16X(TbufferStore),
    #[ptx_instr(number = 13, op(Gfx8 = 13), flags(data_dwords = 2))] TbufferStoreFormatD16Xy(TbufferStore),
    #[ptx_instr(number = 14, op(Gfx8 = 14), flags(data_dwords = 3))] TbufferStoreFormatD16Xyz(TbufferStore),
    #[ptx_instr(number = 15, op(Gfx8 = 15), flags(data_dwords = 4))] TbufferStoreFormatD16Xyzw(TbufferStore),
}
