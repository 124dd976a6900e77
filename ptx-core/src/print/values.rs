//! [`Print`] for the types of the standard library.

use alloc::boxed::Box;
use alloc::string::String;

use super::{Print, Printer, TokenKind};

macro_rules! print_integers {
    ($method:ident as $wide:ty: $($ty:ty),*) => {$(
        impl Print for $ty {
            #[inline]
            fn print(&self, printer: &mut Printer<'_>) {
                printer.$method(*self as $wide);
            }
        }
    )*};
}
print_integers!(unsigned as u64: u8, u16, u32, u64, usize);
print_integers!(signed as i64: i8, i16, i32, i64, isize);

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
