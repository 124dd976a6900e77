//! The lesser and the greater.

use super::PACKED_BYTES;
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// What `min` and `max` share.
    #[ptx_instr(part, rules(
        ftz => ty in [F32, ..HALVES!],
        nan || xorsign => ty in [F32, ..HALVES!, ..BRAIN_FLOATS!],
        xorsign => abs,
        abs => xorsign || c,
        c => ty == F32 && !xorsign,
        relu => ty in [S32, S16x2, S8x4],
        ftz => requires(ptx(1, 4)),
        nan || ty in [..HALVES!, ..BRAIN_FLOATS!] => requires(ptx(7, 0).sm(80)),
        xorsign => requires(ptx(7, 2).sm(86)),
        relu || ty in [S16x2, U16x2] => requires(ptx(8, 0).sm(90)),
        c => requires(ptx(8, 8).sm(100)),
        ty in [..BYTE_VECTORS!] => requires(PACKED_BYTES!),
    ))]
    struct Extreme {
        pub ftz: bool,
        /// Whether a NaN among the inputs is the result, and not ignored.
        pub nan: bool,
        /// Whether the result's sign is the exclusive or of the inputs' signs.
        pub xorsign: bool,
        /// Whether the inputs' signs are dropped first.
        pub abs: bool,
        /// Whether a negative result becomes 0.
        pub relu: bool,
        #[ptx_instr(one_of(..INTEGERS!, ..FLOATS!, ..HALVES!, ..BRAIN_FLOATS!, S16x2, U16x2, ..BYTE_VECTORS!))]
        pub ty: Type,
        #[ptx_instr(has)]
        binary: Binary,
        /// A third input.
        #[ptx_instr(is = value(ty))]
        pub c: Option<Operand>,
    }

    /// Takes the least of two or three numbers.
    #[ptx_instr("min<ftz?.ftz><nan?.NaN><xorsign?.xorsign><abs?.abs><relu?.relu>.<ty> <d>, <a>, <b><c?, <c>>", has = Extreme)]
    pub struct Min {}

    /// Takes the greatest of two or three numbers.
    #[ptx_instr("max<ftz?.ftz><nan?.NaN><xorsign?.xorsign><abs?.abs><relu?.relu>.<ty> <d>, <a>, <b><c?, <c>>", has = Extreme)]
    pub struct Max {}
}
