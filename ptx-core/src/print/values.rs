//! [`Print`] for the types of the standard library, and `Display` for what prints.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use super::output::TokenKind;
use super::printer::{Print, Printer};
use crate::dialect::Dialect;

/// Implements [`fmt::Display`] for a value that prints, with the formatter's width and alignment.
///
/// # Errors
/// Those of the formatter.
pub fn display(value: &dyn Print, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    display_as(None, value, formatter)
}

/// [`display`] for an instruction.
#[doc(hidden)]
pub fn display_in(
    dialect: &'static Dialect,
    value: &dyn Print,
    formatter: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    display_as(Some(dialect), value, formatter)
}

fn display_as(
    dialect: Option<&'static Dialect>,
    value: &dyn Print,
    formatter: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let print = |output: &mut dyn fmt::Write| {
        let mut printer = Printer::new(output);
        printer.dialect = dialect;
        value.print(&mut printer);
        printer.finish().map_err(|_| fmt::Error)
    };
    if formatter.width().is_none() {
        return print(formatter);
    }
    let mut text = String::new();
    print(&mut text)?;
    formatter.pad(&text)
}

macro_rules! print_integers {
    ($method:ident: $($ty:ty),*) => {$(
        impl Print for $ty {
            #[inline]
            fn print(&self, printer: &mut Printer<'_>) {
                printer.$method(*self as _);
            }
        }
    )*};
}
print_integers!(unsigned: u8, u16, u32, u64, usize);
print_integers!(signed: i8, i16, i32, i64, isize);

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
