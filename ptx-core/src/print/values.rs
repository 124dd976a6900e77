//! [`Print`] for the types of the standard library.

use alloc::boxed::Box;
use alloc::string::String;

use super::{Print, Printer, TokenKind};

macro_rules! print_integers {
    ($($ty:ty as $fixed:ty),*) => {$(
        impl Print for $ty {
            fn print(&self, printer: &mut Printer<'_>) {
                printer.integer(*self as $fixed);
            }
        }
    )*};
}
print_integers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, usize as u64);
print_integers!(i8 as i8, i16 as i16, i32 as i32, i64 as i64, isize as i64);

/// A symbol, written as it is.
impl Print for str {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.token(TokenKind::Symbol, self);
    }
}

/// A symbol, written as it is.
impl Print for String {
    fn print(&self, printer: &mut Printer<'_>) {
        self.as_str().print(printer);
    }
}

/// `None` prints nothing.
impl<T: Print> Print for Option<T> {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) {
        if let Some(value) = self {
            value.print(printer);
        }
    }

    #[inline]
    fn brings_dot(&self) -> bool {
        self.as_ref().is_none_or(T::brings_dot)
    }
}

macro_rules! print_pointers {
    ($($ty:ty),*) => {$(
        impl<T: Print + ?Sized> Print for $ty {
            #[inline]
            fn print(&self, printer: &mut Printer<'_>) {
                T::print(self, printer);
            }

            #[inline]
            fn brings_dot(&self) -> bool {
                T::brings_dot(self)
            }
        }
    )*};
}
print_pointers!(&T, Box<T>);
