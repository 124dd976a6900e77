//! The heads of functions, and what is like them.

use alloc::vec::Vec;

use super::reader::{Read, Reader};
use crate::nvptx::module::{
    Alias, CallPrototype, Dimensions, Directive, Function, FunctionHead, FunctionKind, Item,
    Language, Linkage, Node, Param, Pointee,
};
use crate::nvptx::{Name, Names};
use crate::parse::Parse;

type ReadDirective = fn(&mut Reader<'_>) -> Read<Directive>;

/// Each directive of a function, and how to read what follows its name.
const DIRECTIVES: [(&str, ReadDirective); 15] = [
    (".maxntid", |reader| reader.dimensions().map(Directive::MaxThreads)),
    (".reqntid", |reader| reader.dimensions().map(Directive::RequiredThreads)),
    (".maxnreg", |reader| reader.number().map(Directive::MaxRegisters)),
    (".minnctapersm", |reader| reader.number().map(Directive::MinBlocksPerSm)),
    (".reqnctapercluster", |reader| reader.dimensions().map(Directive::RequiredBlocksPerCluster)),
    (".maxclusterrank", |reader| reader.number().map(Directive::MaxClusterRank)),
    (".explicitcluster", |_| Ok(Directive::ExplicitCluster)),
    (".blocksareclusters", |_| Ok(Directive::BlocksAreClusters)),
    (".noreturn", |_| Ok(Directive::NoReturn)),
    (".abi_preserve", |reader| reader.number().map(Directive::AbiPreserve)),
    (".abi_preserve_control", |reader| reader.number().map(Directive::AbiPreserveControl)),
    (".local_maxnreg", |reader| reader.number().map(Directive::LocalMaxRegisters)),
    (".language", |reader| reader.list(Reader::language).map(Directive::Language)),
    (".minperctamemory", |reader| reader.number().map(Directive::MinPerBlockMemory)),
    (".maxnctapersm", |reader| reader.number().map(Directive::MaxBlocksPerSm)),
];

impl Reader<'_> {
    /// Reads from `.entry` or `.func` on.
    pub(super) fn function<I: Parse>(&mut self, linkage: Option<Linkage>) -> Read<Item<I>> {
        let head = self.function_head(linkage)?;
        if self.ahead().first() != Some(&b'{') {
            // A declaration needs no `;` before the next item.
            let word = self.next_word();
            let is_item_next = super::ITEMS.iter().any(|item| item.as_bytes() == word);
            if self.follows(b';') || is_item_next || self.ahead().is_empty() {
                return Ok(Item::Declaration(head));
            }
            let expected = ["{", ";"].into_iter().chain(DIRECTIVES.map(|(name, _)| name));
            return Err(self.fail(|parser| parser.expected_one_of(expected.clone())));
        }
        self.names(|names| head.enter(names));
        let in_head = core::mem::take(&mut self.pending);
        self.pass(b"{");
        let body = self.body();
        self.pending = in_head;
        self.names(Names::leave);
        Ok(Item::Function(Function { head, body }))
    }

    pub(super) fn function_head(&mut self, linkage: Option<Linkage>) -> Read<FunctionHead> {
        let kind = self.foreign(FunctionKind::parse)?;
        let mut unified = None;
        if self.follows_word(".attribute") {
            self.punct("(")?;
            unified = Some(self.unified()?);
            self.punct(")")?;
        }
        let results = self.params()?;
        let name = self.name()?;
        self.names(|names| names.declare(&name, false));
        let params = self.params()?;
        let directives = self.function_directives(kind)?;
        Ok(FunctionHead { linkage, kind, unified, results, name, params, directives })
    }

    /// Reads from after `.callprototype` to before the `;`.
    pub(super) fn call_prototype(&mut self, name: Name) -> Read<CallPrototype> {
        let results = self.params()?;
        self.keyword("_")?;
        let params = self.params()?;
        let directives = self.function_directives(FunctionKind::Device)?;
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
            params.push(self.node(|reader| {
                let param = reader.param()?;
                has_more = reader.follows(b',');
                Ok(param)
            })?);
        }
        if !self.follows(b')') {
            return Err(self.expected_one_of(&[",", ")"]));
        }
        params.shrink_to_fit();
        Ok(params)
    }

    fn param(&mut self) -> Read<Param> {
        let declared = self.variable_type(None)?;
        if declared.managed || declared.unified.is_some() || declared.bank.is_some() {
            return Err(
                self.error_behind(format_args!("a parameter takes no attribute and no bank"))
            );
        }
        let (storage, align, vector) = (declared.storage, declared.align, declared.vector);
        let mut param = Param { storage, align, vector, ..Param::unnamed(declared.ty) };
        if self.follows_word(".ptr") {
            param.pointee = Some(self.foreign(Pointee::parse)?);
        }
        if self.follows_word(".align") {
            param.pointee_align = Some(self.number()?);
        }
        if !self.follows_word("_") {
            param.name = Some(self.name()?);
        }
        param.len = self.length()?;
        Ok(param)
    }

    fn function_directives(&mut self, kind: FunctionKind) -> Read<Vec<Node<Directive>>> {
        let mut directives = Vec::new();
        loop {
            let word = self.next_word();
            let known = DIRECTIVES.iter().find(|(name, _)| name.as_bytes() == word);
            directives.push(match known {
                Some((name, read)) => {
                    self.node(|reader| reader.keyword(name).and_then(|()| read(reader)))?
                }
                None if word == b".pragma" && kind == FunctionKind::Kernel => {
                    self.node(Self::pragma)?.map(Directive::Pragma)
                }
                None => return Ok(directives),
            });
            if let [.., before, last] = &directives[..]
                && before.rank(kind) > last.rank(kind)
            {
                let (before, last) = (&before.value, &last.value);
                return Err(self.error_behind(format_args!("`{last}` must come before `{before}`")));
            }
        }
    }

    fn dimensions(&mut self) -> Read<Dimensions> {
        match self.list(Self::number::<u32>)?[..] {
            [x] => Ok(x.into()),
            [x, y] => Ok([x, y].into()),
            [x, y, z] => Ok([x, y, z].into()),
            _ => Err(self.error_behind(format_args!("there are at most three dimensions"))),
        }
    }

    fn language(&mut self) -> Read<Language> {
        if self.blanks() != Some(b'"') {
            return self.number().map(Language);
        }
        let start = self.parser.position();
        Language::named(self.string()?.as_str()).ok_or_else(|| {
            self.parser.seek(start + 1);
            self.fail(|parser| parser.expected_one_of(Language::NAMES.into_iter().flatten()))
        })
    }

    pub(super) fn alias(&mut self) -> Read<Alias> {
        self.keyword(".alias")?;
        let name = self.name()?;
        self.punct(",")?;
        let original = self.name()?;
        self.punct(";")?;
        Ok(Alias { name, original })
    }
}
