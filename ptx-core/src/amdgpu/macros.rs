//! What would otherwise be repeated for each instruction struct or operand.

/// Gives instruction structs the options and the traits that all of them have.
macro_rules! formats {
    ($($format:item)*) => {$(
        #[crate::ptx_instr(cpu = Cpu, flags = GcnFlags, register = Reg, comment = ";")]
        #[ptx_instr(ensure = Shape::ensure, complete = Shape::complete)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $format
    )*};
}

/// Implements `Shape` from a function of the opcode's flags for each vector operand.
macro_rules! shapes {
    ($($format:ident { $($field:ident: $count:ident),* })*) => {$(
        impl Shape for $format {
            #[inline]
            fn ensure(&self, _flags: GcnFlags) -> Result<(), alloc::string::String> {
                $(crate::amdgpu::shape::ensure_vectors(stringify!($field), &self.$field, $count(_flags))?;)*
                Ok(())
            }

            #[inline]
            fn complete(&mut self, _flags: GcnFlags) {
                $(crate::amdgpu::shape::set_count(&mut self.$field, $count(_flags));)*
            }
        }
    )*};
}

/// Implements `Registers` for operands that hold none.
macro_rules! no_registers {
    ($($operand:ty),*) => {$(
        impl<R> crate::registers::Registers<R> for $operand {
            fn visit(&self, _: Access, _: &mut dyn FnMut(&R, Access)) {}
            fn visit_mut(&mut self, _: Access, _: &mut dyn FnMut(&mut R, Access)) {}
        }
    )*};
}

/// Implements `Display` and `FromStr` for an operand that prints and parses by hand.
macro_rules! text_conversions {
    ($operand:ty) => {
        impl core::fmt::Display for $operand {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                crate::print::display(self, formatter)
            }
        }

        impl core::str::FromStr for $operand {
            type Err = crate::parse::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                crate::parse::value(text)
            }
        }
    };
}
