//! The grammar of templates. It needs only `std`, so that a fuzz target can include this file.

use std::ops::Range;

/// How deeply `<f?..>` may nest.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// `<self>`.
    Mnemonic,
    Field(Name, Style),
    /// `<f?pieces>`.
    Group(Name, Vec<Piece>),
    /// `<?pieces>`, which is printed, or `<!pieces>`, which is not. Both may be left out of a text.
    Optional {
        is_printed: bool,
        pieces: Vec<Piece>,
    },
}

/// `field` or `field.part`, and its bytes in the template.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub field: String,
    pub part: Option<String>,
    pub at: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// `.<f>`.
    Dotted,
    /// `<f*>`.
    List,
    /// `<f:#x>`.
    Format(Format),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Format {
    pub spec: String,
    pub radix: u8,
    pub has_prefix: bool,
    pub has_sign: bool,
    /// `+_`: a blank follows the sign.
    pub is_sign_apart: bool,
    /// How long zeros make the text, or 0.
    pub width: u8,
}

impl Format {
    /// The format of the digits alone. In Rust a width also counts the sign and the prefix.
    pub fn digits_spec(&self) -> String {
        let others = u8::from(self.has_sign) + 2 * u8::from(self.has_prefix);
        let letter = self.spec.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        format!("0{}{letter}", self.width.saturating_sub(others).max(1))
    }
}

#[derive(Debug)]
pub struct Mistake {
    pub at: Range<usize>,
    pub message: String,
}

impl Mistake {
    /// The message above the template and a line of carets. A span cannot point into a literal.
    pub fn shown_in(&self, template: &str) -> String {
        let width =
            |range: Range<usize>| template.get(range).map_or(0, |text| text.chars().count());
        let line = template.replace(char::is_control, " ");
        let (indent, carets) =
            (" ".repeat(width(0..self.at.start)), "^".repeat(width(self.at.clone()).max(1)));
        format!("{}\n  {line}\n  {indent}{carets}", self.message)
    }
}

/// The pieces of `template`, or all its mistakes.
pub fn parse(template: &str) -> Result<Vec<Piece>, Vec<Mistake>> {
    let mut parser =
        Parser { template, at: 0, brackets: Vec::new(), mistakes: Vec::new(), has_given_up: false };
    let pieces = parser.pieces(0);
    for (at, bracket) in std::mem::take(&mut parser.brackets) {
        parser.mistake(
            at..at + 1,
            format!("this `{bracket}` is never closed: add a `{}`", partner(bracket)),
        );
    }
    if parser.mistakes.is_empty() { Ok(pieces) } else { Err(parser.mistakes) }
}

fn partner(bracket: char) -> char {
    match bracket {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        ')' => '(',
        ']' => '[',
        _ => '{',
    }
}

struct Parser<'a> {
    template: &'a str,
    at: usize,
    /// The open brackets and their offsets.
    brackets: Vec<(usize, char)>,
    mistakes: Vec<Mistake>,
    has_given_up: bool,
}

impl<'a> Parser<'a> {
    fn mistake(&mut self, at: Range<usize>, message: impl Into<String>) {
        if !self.has_given_up {
            self.mistakes.push(Mistake { at, message: message.into() });
        }
    }

    fn eat(&mut self, c: char) -> bool {
        let is_next = self.template[self.at..].starts_with(c);
        self.at += usize::from(is_next);
        is_next
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.template[self.at..];
        let taken = &rest[..rest.len() - rest.trim_start_matches(belongs).len()];
        self.at += taken.len();
        taken
    }

    /// Reads up to the end, or in a group up to its `>`.
    fn pieces(&mut self, depth: usize) -> Vec<Piece> {
        let mut pieces = Vec::new();
        while let Some(c) = self.template[self.at..].chars().next() {
            let start = self.at;
            if c == '>' && depth > 0 {
                break;
            }
            self.at += c.len_utf8();
            match c {
                '<' => self.placeholder(start, depth, &mut pieces),
                '>' => self
                    .mistake(start..self.at, "this `>` closes nothing: write `<gt>` to print one"),
                _ => {
                    self.bracket(start, c);
                    push_text(&mut pieces, c);
                }
            }
        }
        pieces
    }

    fn bracket(&mut self, at: usize, c: char) {
        match (c, self.brackets.last()) {
            ('(' | '[' | '{', _) => self.brackets.push((at, c)),
            (')' | ']' | '}', None) => {
                self.mistake(
                    at..at + 1,
                    format!("this `{c}` closes nothing: add a `{}`", partner(c)),
                );
            }
            (')' | ']' | '}', Some(&(_, open))) => {
                self.brackets.pop();
                if partner(open) != c {
                    self.mistake(
                        at..at + 1,
                        format!("this `{c}` closes a `{open}`: write `{}`", partner(open)),
                    );
                }
            }
            _ => {}
        }
    }

    fn identifier(&mut self) -> &'a str {
        self.take_while(|c| c.is_alphanumeric() || c == '_' || c == '#')
    }

    /// Reads what follows the `<` at `start`.
    fn placeholder(&mut self, start: usize, depth: usize, pieces: &mut Vec<Piece>) {
        if let Some(mark) = ['?', '!'].into_iter().find(|&mark| self.eat(mark)) {
            let inner = self.inside(start..self.at, depth);
            let is_text = matches!(inner[..], [Piece::Text(_)]);
            if inner.is_empty() || mark == '!' && !is_text {
                let what = if mark == '!' { "fixed text" } else { "some text" };
                self.mistake(start..self.at, format!("expected {what} after `<{mark}`"));
            }
            pieces.push(Piece::Optional { is_printed: mark == '?', pieces: inner });
            return self.close(start);
        }
        let word = self.identifier();
        if word.is_empty() {
            self.eat('>');
            return self.mistake(
                start..self.at,
                "expected a field's name after `<`; `<lt>` prints the character",
            );
        }
        if matches!(word, "lt" | "gt" | "self") && self.eat('>') {
            return match word {
                "lt" => push_text(pieces, '<'),
                "gt" => push_text(pieces, '>'),
                _ => pieces.push(Piece::Mnemonic),
            };
        }
        let unraw = |name: &str| name.trim_start_matches("r#").to_string();
        let part = self.eat('.').then(|| unraw(self.identifier()));
        let name = Name { field: unraw(word), part, at: start + 1..self.at };
        let piece = if self.eat('?') {
            self.group(name, depth)
        } else if self.eat('*') {
            Piece::Field(name, Style::List)
        } else if self.eat(':') {
            Piece::Field(name, self.format())
        } else {
            Piece::Field(name, if take_final_dot(pieces) { Style::Dotted } else { Style::Plain })
        };
        self.close(start);
        pieces.push(piece);
    }

    fn close(&mut self, start: usize) {
        if !self.eat('>') {
            self.mistake(
                start..start + 1,
                "this `<` is never closed: add a `>`, or write `<lt>` to print one",
            );
        }
    }

    /// The pieces of the group that opens `at`.
    fn inside(&mut self, at: Range<usize>, depth: usize) -> Vec<Piece> {
        if depth == MAX_DEPTH {
            self.mistake(at, format!("groups nest more than {MAX_DEPTH} deep"));
            (self.at, self.has_given_up) = (self.template.len(), true);
        }
        self.pieces(depth + 1)
    }

    fn group(&mut self, name: Name, depth: usize) -> Piece {
        let pieces = self.inside(name.at.clone(), depth);
        if pieces.is_empty() {
            let field = &name.field;
            self.mistake(
                name.at.clone(),
                format!("this group prints nothing: write `<{field}?.{field}>`, say"),
            );
        }
        Piece::Group(name, pieces)
    }

    /// Only formats that can be read back are allowed.
    fn format(&mut self) -> Style {
        let start = self.at;
        let spec = self.take_while(|c| !"<>, ".contains(c));
        let signless = spec.strip_prefix("+_").or(spec.strip_prefix('+')).unwrap_or(spec);
        let padded = signless.strip_prefix('#').unwrap_or(signless);
        let letter = padded.trim_start_matches(|c: char| c.is_ascii_digit());
        let width = &padded[..padded.len() - letter.len()];
        let pads_with_zeros =
            width.starts_with('0') && width.parse::<u8>().is_ok_and(|width| width > 0);
        let radix = match letter {
            _ if spec.is_empty() || !width.is_empty() && !pads_with_zeros => None,
            "" => Some(10),
            "x" | "X" => Some(16),
            "o" => Some(8),
            "b" => Some(2),
            _ => None,
        };
        let Some(radix) = radix else {
            self.mistake(start..self.at, "unknown format: write `x`, `X`, `o` or `b`, as in `#x` or `#010X`, or `02` for decimal");
            return Style::Plain;
        };
        Style::Format(Format {
            spec: spec.into(),
            is_sign_apart: spec.starts_with("+_"),
            radix,
            width: width.parse().unwrap_or(0),
            has_prefix: radix != 10 && padded != signless,
            has_sign: signless != spec,
        })
    }
}

fn push_text(pieces: &mut Vec<Piece>, c: char) {
    match pieces.last_mut() {
        Some(Piece::Text(text)) => text.push(c),
        _ => pieces.push(Piece::Text(c.into())),
    }
}

fn take_final_dot(pieces: &mut Vec<Piece>) -> bool {
    let Some(Piece::Text(text)) = pieces.last_mut() else { return false };
    let has_dot = text.ends_with('.');
    if has_dot {
        text.pop();
    }
    if text.is_empty() {
        pieces.pop();
    }
    has_dot
}
