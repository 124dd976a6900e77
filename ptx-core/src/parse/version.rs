//! Reading the version of an assembly language.

use core::str::FromStr;

use super::{Mismatch, Parse, ParseError, Parser};
use crate::print::Version;

impl Parse for Version {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        let text = parser.take_while(|byte| byte.is_ascii_digit() || byte == b'.');
        let version = str::from_utf8(text).ok().and_then(|text| {
            let (major, minor) = text.split_once('.')?;
            Some(Self::new(major.parse().ok()?, minor.parse().ok()?))
        });
        version.ok_or_else(|| {
            parser.seek(start);
            parser.expected("a version such as 8.0")
        })
    }
}

impl FromStr for Version {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        crate::parse::value(text)
    }
}
