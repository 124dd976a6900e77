//! The heads of functions, and call prototypes, which are like them.

use alloc::vec::Vec;

use super::reader::{Read, Reader};
use super::variable::{is_linkage, param};
use super::words::{
    ITEMS, Literals, STATEMENTS, Words, after_word, evaluated, is_among, leading_word,
};
use crate::nvptx::Name;
use crate::nvptx::module::{CallPrototype, Directive, FunctionHead, FunctionKind, Node, Param};
use crate::parse::Parser;

/// `.entry` or `.func`, if `text` starts a function.
pub(super) fn function_kind(text: &[u8]) -> Option<FunctionKind> {
    let word = leading_word(text);
    match if is_linkage(word) { leading_word(after_word(text)) } else { word } {
        b".entry" => Some(FunctionKind::Kernel),
        b".func" => Some(FunctionKind::Device),
        _ => None,
    }
}

impl Reader<'_> {
    pub(super) fn function_head(&mut self) -> Read<FunctionHead> {
        let (linkage, kind, unified) = self.read(|parser| {
            let (linkage, kind, mut unified) = (parser.value()?, parser.value()?, None);
            if parser.follows_word(".attribute") {
                parser.punct("(")?;
                unified = Some(evaluated(parser, Literals)?);
                parser.punct(")")?;
            }
            Ok((linkage, kind, unified))
        })?;
        let results = self.params()?;
        let name = self.read(Parser::value)?;
        self.names(|names| names.declare(&name, false));
        let params = self.params()?;
        let directives = self.function_directives(kind)?;
        Ok(FunctionHead { linkage, kind, unified, results, name, params, directives })
    }

    /// Reads from after the label `name` to after the `;`.
    pub(super) fn call_prototype(&mut self, name: Name) -> Read<CallPrototype> {
        self.read(|parser| parser.keyword(".callprototype"))?;
        let results = self.params()?;
        self.read(|parser| parser.keyword("_"))?;
        let params = self.params()?;
        let directives = self.function_directives(FunctionKind::Device)?;
        self.read(|parser| parser.punct(";"))?;
        Ok(CallPrototype { name, results, params, directives })
    }

    /// A list in parentheses, which may be left out.
    fn params(&mut self) -> Read<Vec<Node<Param>>> {
        let mut params = Vec::new();
        if !self.follows(b'(') || self.follows(b')') {
            return Ok(params);
        }
        let mut has_more = true;
        while has_more {
            // The comma is part of the node, so that a comment after it trails the parameter.
            params.push(self.node(|reader| {
                let param = reader.read(param)?;
                has_more = reader.follows(b',');
                Ok(param)
            })?);
        }
        if !self.follows(b')') {
            return Err(self.wanted(&[",", ")"]));
        }
        params.shrink_to_fit();
        Ok(params)
    }

    fn function_directives(&mut self, kind: FunctionKind) -> Read<Vec<Node<Directive>>> {
        let mut directives: Vec<Node<Directive>> = Vec::new();
        loop {
            let word = self.parser.next_word();
            // A declaration needs no `;` before the next item, and a statement may lack it.
            let is_own = || !is_among(ITEMS, word) && !is_among(STATEMENTS, word);
            if !(word.len() > 1 && word[0] == b'.' && is_own()
                || word == b".pragma" && kind == FunctionKind::Kernel)
            {
                return Ok(directives);
            }
            let start = self.parser.source().len() - self.parser.ahead().len();
            let last = self.node(|reader| reader.read(Parser::directive::<Directive>))?;
            if let Some(before) =
                directives.last().filter(|before| before.rank(kind) > last.rank(kind))
            {
                let message = format_args!("`{}` must come before `{}`", last.value, before.value);
                return Err(self.parser.error(start..start + word.len(), message));
            }
            directives.push(last);
        }
    }
}
