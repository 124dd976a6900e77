//! The statements of a function.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::function::function_kind;
use super::reader::{Read, Reader};
use super::room::{append, body_size, make_room, trim};
use super::values::target;
use super::variable::{starts_variables, variables};
use super::words::{DIALECT, STATEMENTS, Words, after_word, leading_word};
use crate::nvptx::Names;
use crate::nvptx::module::{
    FunctionKind, Guard, Guarded, MAX_SCOPE_DEPTH, Node, Opaque, Place, Statement,
};
use crate::parse::{Mismatch, Parse, Parser};

type Body<I> = Vec<Node<Statement<I>>>;

impl Reader<'_> {
    /// Reads from after a function's `{` to after its `}`, reporting errors as it goes.
    pub(super) fn body<I: Parse>(&mut self) -> Body<I> {
        let body_start = self.parser.position();
        let (mut body, mut depth) = (Vec::with_capacity(self.statements_ahead()), 0);
        loop {
            let next = self.blanks();
            let (start, place) = (self.parser.position(), self.place());
            let added =
                if matches!(next, Some(b'a'..=b'z' | b'@')) && self.instruction(place, &mut body) {
                    Ok(())
                } else if next == Some(b'}') && depth == 0 {
                    body.extend(self.dangling_comments(Statement::Empty));
                    self.parser.advance(1);
                    break;
                } else if next.is_none() || starts_kernel(self.parser.rest()) {
                    let error = self.wanted(&["}"]);
                    self.report(error);
                    break;
                } else {
                    self.statement(&mut depth).map(|read| append(&mut body, Node::at(place, read)))
                };
            match (added, body.last_mut()) {
                (Ok(()), Some(node)) => self.attach_comments(node),
                (Ok(()), None) => {}
                (Err(error), _) => self.recover(start, error, true),
            }
        }
        // After an error, so that the part that was read is a whole body.
        for _ in 0..depth {
            self.names(Names::leave);
            body.push(Node::at(self.place(), Statement::Close));
        }
        self.unread.end_body(self.parser.source(), body_start..self.parser.position());
        trim(&mut body);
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

    /// Appends the instruction that starts here, if one does. It does so where it is parsed, since
    /// each level that returned it would copy it.
    #[inline(always)]
    fn instruction<I: Parse>(&mut self, place: Place, body: &mut Body<I>) -> bool {
        let (len, start, skipped) =
            (body.len(), self.parser.position(), self.parser.comments_skipped());
        make_room(body);
        let added = self.parser.attempt(|parser| {
            let guard = guard(parser)?;
            let instruction = I::parse(parser)?;
            body.push(Node::at(place, Statement::Instruction(Guarded { guard, instruction })));
            semicolon(parser)
        });
        match added {
            Some(()) if self.parser.comments_skipped() != skipped => self.comments_since(start),
            Some(()) => {}
            None => body.truncate(len),
        }
        added.is_some()
    }

    /// Any statement. `depth` counts the scopes that are open.
    #[inline(never)]
    fn statement<I: Parse>(&mut self, depth: &mut usize) -> Read<Statement<I>> {
        match self.parser.rest() {
            [b'{', ..] => Ok(self.open(depth)),
            [b'}', ..] => {
                self.parser.advance(1);
                *depth -= 1;
                self.names(Names::leave);
                Ok(Statement::Close)
            }
            [b'.', ..] => self.directive(),
            text => {
                if let Some(next) = after_label(text) {
                    return self.labelled(next);
                }
                let keeps_unknown = self.options.keep_unknown;
                self.read(|parser| instruction_or_opaque(parser, keeps_unknown))
            }
        }
    }

    fn open<I>(&mut self, depth: &mut usize) -> Statement<I> {
        let start = self.parser.position();
        if *depth == MAX_SCOPE_DEPTH {
            let message = format_args!("nested too deeply: the limit is {MAX_SCOPE_DEPTH} scopes");
            self.report(self.parser.error(start..start + 1, message));
            self.stop();
            return Statement::Empty;
        }
        self.parser.advance(1);
        *depth += 1;
        self.names(Names::enter);
        Statement::Open
    }

    /// A label, or the directive that it names if that is `next`.
    fn labelled<I>(&mut self, next: &[u8]) -> Read<Statement<I>> {
        let label = |parser: &mut Parser<'_>| {
            parser.value().and_then(|name| parser.punct(":").map(|()| name))
        };
        match if next.starts_with(b".") { leading_word(next) } else { b"" } {
            b".branchtargets" => self.read(Parser::directive).map(Statement::BranchTargets),
            b".calltargets" => self.read(Parser::directive).map(Statement::CallTargets),
            b".callprototype" => {
                let name = self.read(label)?;
                self.call_prototype(name).map(Statement::from)
            }
            _ => self.read(label).map(Statement::Label),
        }
    }

    fn directive<I>(&mut self) -> Read<Statement<I>> {
        let text = self.parser.rest();
        match leading_word(text) {
            b".reg" | b".param" => self.read(variables).map(Statement::Variables),
            b".loc" => self.read(Parser::directive).map(Statement::Loc),
            b".loc_intermediate" => self.read(|parser| {
                parser.keyword(".loc_intermediate")?;
                parser.directive().map(Statement::IntermediateLoc)
            }),
            b".pragma" => self.read(Parser::directive).map(Statement::Pragma),
            b".alias" => self.read(Parser::directive).map(Statement::Alias),
            b".target" => self.read(|parser| target(parser, true)).map(Statement::Target),
            _ if function_kind(text).is_some() => {
                let head = self.function_head()?;
                self.read(|parser| parser.punct(";"))
                    .map(|()| Statement::Declaration(Box::new(head)))
            }
            word if starts_variables(word) => self.read(variables).map(Statement::Variables),
            _ => Err(self.wanted(STATEMENTS)),
        }
    }
}

/// The text after the `:` and its blanks, if `text` starts with a label.
fn after_label(text: &[u8]) -> Option<&[u8]> {
    let rest = after_word(text).strip_prefix(b":").filter(|_| text[0] != b':')?;
    Some(&rest[DIALECT.blanks_len(rest)..])
}

/// Whether a kernel starts here, which means that the body before it lacks a `}`.
fn starts_kernel(text: &[u8]) -> bool {
    matches!(text, [b'.', b'e' | b'v' | b'w' | b'c', ..])
        && function_kind(text) == Some(FunctionKind::Kernel)
}

#[inline]
fn guard(parser: &mut Parser<'_>) -> Result<Option<Guard>, Mismatch> {
    if parser.eat("@") { predicate(parser).map(Some) } else { Ok(None) }
}

fn predicate(parser: &mut Parser<'_>) -> Result<Guard, Mismatch> {
    let is_negated = parser.follows(b'!');
    let guard = Guard::when(parser.value()?);
    parser.skip_blanks();
    Ok(if is_negated { !guard } else { guard })
}

#[inline]
fn semicolon(parser: &mut Parser<'_>) -> Result<(), Mismatch> {
    if parser.eat(";") { Ok(()) } else { parser.punct(";") }
}

fn instruction_or_opaque<I: Parse>(
    parser: &mut Parser<'_>,
    keeps_unknown: bool,
) -> Result<Statement<I>, Mismatch> {
    fn terminated<T: Parse>(parser: &mut Parser<'_>) -> Result<T, Mismatch> {
        T::parse(parser).and_then(|value| semicolon(parser).map(|()| value))
    }
    let guard = guard(parser)?;
    match parser.attempt(terminated) {
        Some(instruction) => Ok(Statement::Instruction(Guarded { guard, instruction })),
        None if keeps_unknown => {
            Ok(Statement::Opaque(Guarded { guard, instruction: terminated::<Opaque>(parser)? }))
        }
        None => Err(Mismatch),
    }
}
