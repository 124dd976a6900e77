//! The statements of a function.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::reader::{Read, Reader, append, in_name};
use super::source::{after_blanks, body_size};
use crate::nvptx::module::{
    BranchTarget, BranchTargets, CallTargets, Guard, Guarded, MAX_SCOPE_DEPTH, Node, Opaque,
    Pragma, Statement,
};
use crate::nvptx::{Names, Reg};
use crate::parse::{Mismatch, Parse, Parser};

/// The directives that can open a statement.
const DIRECTIVES: &[&str] = &[
    ".reg",
    ".param",
    ".local",
    ".shared",
    ".global",
    ".const",
    ".loc",
    ".loc_intermediate",
    ".pragma",
    ".extern",
    ".func",
    ".alias",
];

impl Reader<'_> {
    /// Reads from after a function's `{` to after its `}`, reporting errors as it goes.
    pub(super) fn body<I: Parse>(&mut self) -> Vec<Node<Statement<I>>> {
        let (mut body, mut depth) = (Vec::with_capacity(self.statements_ahead()), 0);
        let body_start = self.parser.position();
        loop {
            let next = self.blanks();
            let start = self.parser.position();
            if next == Some(b'}') && depth == 0 {
                body.extend(self.dangling_comments(Statement::Empty));
                self.parser.seek(start + 1);
                break;
            }
            if next.is_none() || next == Some(b'.') && self.starts_kernel() {
                let error = self.expected_one_of(&["}"]);
                self.report(error);
                for _ in 0..depth {
                    self.names(Names::leave);
                    body.push(Node::at(self.place(), Statement::Close));
                }
                break;
            }
            let place = self.place();
            let mut add = |statement| append(&mut body, Node::at(place, statement));
            let added = match next {
                Some(b'{' | b'}') => self.brace(&mut depth).map(add),
                Some(b'.') => self.directive().map(add),
                _ if self.starts_label() => self.labelled().map(add),
                _ if self.options.keep_unknown => self.instruction_or_opaque().map(add),
                _ => self.instruction(|instruction| add(Statement::Instruction(instruction))),
            };
            match added {
                Ok(()) => {}
                Err(error) if depth > MAX_SCOPE_DEPTH => {
                    depth -= 1;
                    self.names(Names::leave);
                    self.report(error);
                    self.stop();
                }
                Err(error) => {
                    self.recover(start, error, true);
                    continue;
                }
            }
            if let Some(node) = body.last_mut() {
                self.attach_comments(node);
            }
        }
        self.unread.end_body(self.parser.source(), body_start..self.parser.position());
        // Shrinking may copy it too.
        if body.len() < body.capacity() * 3 / 4 {
            body.shrink_to_fit();
        }
        body
    }

    /// A guess at the length of the body that starts here, since growing it means copying it.
    fn statements_ahead(&mut self) -> usize {
        let start = self.parser.position();
        // A brace in a comment can lead a guess to the end of the text. Once is enough.
        if start < self.guessed_up_to {
            return 0;
        }
        let (statements, bytes) = body_size(self.parser.rest());
        self.guessed_up_to = start + bytes;
        statements
    }

    /// Whether a kernel starts here, which means that the body before it lacks a `}`.
    fn starts_kernel(&self) -> bool {
        let rest = self.parser.rest();
        rest.strip_prefix(b".visible").unwrap_or(rest).trim_ascii_start().starts_with(b".entry")
    }

    fn brace<I>(&mut self, depth: &mut usize) -> Read<Statement<I>> {
        if self.parser.eat("}") {
            *depth -= 1;
            self.names(Names::leave);
            return Ok(Statement::Close);
        }
        self.parser.eat("{");
        *depth += 1;
        self.names(Names::enter);
        if *depth > MAX_SCOPE_DEPTH {
            let message = format_args!("nested too deeply: the limit is {MAX_SCOPE_DEPTH} scopes");
            return Err(self.error_behind(message));
        }
        Ok(Statement::Open)
    }

    #[inline]
    fn starts_label(&self) -> bool {
        let rest = self.parser.rest();
        // Most statements are ruled out by the dot after their mnemonic.
        let len = rest.iter().position(|&byte| !byte.is_ascii_lowercase()).unwrap_or(rest.len());
        if matches!(rest.get(len), Some(b'.' | b'@')) {
            return false;
        }
        let len =
            len + rest[len..].iter().take_while(|&&byte| in_name(byte) || byte == b'%').count();
        len > 0 && rest.get(after_blanks(rest, len)) == Some(&b':')
    }

    /// An instruction is handed to `add`, since returning it would copy it at each level.
    #[inline]
    fn instruction<I: Parse>(&mut self, mut add: impl FnMut(Guarded<I>)) -> Read<()> {
        let mut guard = self.guard()?;
        self.foreign(|parser| {
            let instruction = terminated(parser)?;
            add(Guarded { guard: guard.take(), instruction });
            Ok(())
        })
    }

    fn instruction_or_opaque<I: Parse>(&mut self) -> Read<Statement<I>> {
        let guard = self.guard()?;
        Ok(match self.foreign(|parser| Ok(parser.attempt(terminated)))? {
            Some(instruction) => Statement::Instruction(Guarded { guard, instruction }),
            None => Statement::Opaque(Guarded {
                guard,
                instruction: self.foreign(terminated::<Opaque>)?,
            }),
        })
    }

    #[inline]
    fn guard(&mut self) -> Read<Option<Guard>> {
        if self.parser.eat("@") { self.predicate().map(Some) } else { Ok(None) }
    }

    fn predicate(&mut self) -> Read<Guard> {
        let is_negated = self.follows(b'!');
        let guard = Guard::when(self.foreign(Reg::parse)?);
        Ok(if is_negated { !guard } else { guard })
    }

    fn labelled<I>(&mut self) -> Read<Statement<I>> {
        let name = self.name()?;
        self.punct(":")?;
        if !matches!(self.ahead(), [b'.', b'b' | b'c', ..]) {
            return Ok(Statement::Label(name));
        }
        let statement = if self.follows_word(".branchtargets") {
            BranchTargets { name, labels: self.list(Self::branch_target)? }.into()
        } else if self.follows_word(".calltargets") {
            CallTargets { name, functions: self.list(Self::name)? }.into()
        } else if self.follows_word(".callprototype") {
            self.call_prototype(name)?.into()
        } else {
            return Ok(Statement::Label(name));
        };
        self.punct(";")?;
        Ok(statement)
    }

    fn branch_target(&mut self) -> Read<BranchTarget> {
        let name = self.name()?;
        Ok(match self.range()? {
            Some(count) => BranchTarget::Range(name, count),
            None => BranchTarget::Label(name),
        })
    }

    fn directive<I>(&mut self) -> Read<Statement<I>> {
        Ok(match self.next_word() {
            b".loc" => Statement::Loc(self.loc()?),
            b".loc_intermediate" => {
                self.take_word();
                Statement::IntermediateLoc(self.source_position()?)
            }
            b".pragma" => Statement::Pragma(self.pragma()?),
            b".alias" => Statement::Alias(self.alias()?),
            b".target" => Statement::Target(self.target(true)?),
            _ if self.starts_variables() => Statement::Variables(self.variables(None)?),
            b".extern" | b".visible" | b".weak" | b".common" | b".func" => {
                let linkage = self.linkage();
                if self.next_word() != b".func" {
                    return Ok(Statement::Variables(self.variables(linkage)?));
                }
                let head = self.function_head(linkage)?;
                self.punct(";")?;
                Statement::Declaration(Box::new(head))
            }
            _ => return Err(self.expected_one_of(DIRECTIVES)),
        })
    }

    pub(super) fn pragma(&mut self) -> Read<Pragma> {
        self.keyword(".pragma")?;
        let hints = self.list(Self::string)?;
        self.punct(";")?;
        Ok(Pragma { hints })
    }
}

#[inline(always)]
fn terminated<T: Parse>(parser: &mut Parser<'_>) -> Result<T, Mismatch> {
    let value = T::parse(parser)?;
    if !parser.eat(";") {
        parser.skip_blanks();
        parser.expect(";")?;
    }
    Ok(value)
}
