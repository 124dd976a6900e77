//! What every statement has beside its meaning: comments and a place.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};
use core::panic::Location;

use super::Comment;

/// Where a statement came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// It was made by hand or decoded from bytes.
    #[default]
    Unknown,
    /// It was parsed.
    Text {
        /// The line, counted from 1.
        line: u32,
        /// The column in characters, counted from 1.
        column: u32,
    },
    /// This line of a Rust program added it.
    Rust(&'static Location<'static>),
}

impl Place {
    /// From a line and a column.
    #[inline]
    pub(super) fn in_text((line, column): (usize, usize)) -> Self {
        let narrow = |number: usize| number.try_into().unwrap_or(u32::MAX);
        Self::Text { line: narrow(line), column: narrow(column) }
    }

    /// The place of the Rust code that calls this, seen through `#[track_caller]` functions.
    #[track_caller]
    pub fn caller() -> Self {
        Self::Rust(Location::caller())
    }
}

/// `LINE:COLUMN`, with the file's name first for Rust code.
impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => formatter.write_str("an unknown place"),
            Self::Text { line, column } => write!(formatter, "{line}:{column}"),
            Self::Rust(location) => location.fmt(formatter),
        }
    }
}

/// A statement, item, parameter or directive, with its comments and its place.
///
/// It dereferences to its value. Two nodes are equal if all but their places are.
#[derive(Clone, Debug)]
pub struct Node<T> {
    /// What it says.
    pub value: T,
    notes: Notes,
}

/// Most statements have no comment or one, and need no allocation for it.
#[derive(Clone, Debug)]
enum Notes {
    Nowhere,
    Text { line: u32, column: u32 },
    Rust(&'static Location<'static>),
    OneNowhere(Comment),
    OneInText { line: u32, column: u16, comment: Comment },
    Any(Box<(Place, Vec<Comment>)>),
}

impl Notes {
    #[inline]
    const fn at(place: Place) -> Self {
        match place {
            Place::Unknown => Self::Nowhere,
            Place::Text { line, column } => Self::Text { line, column },
            Place::Rust(location) => Self::Rust(location),
        }
    }

    fn with_one(place: Place, comment: Comment) -> Self {
        match place {
            Place::Unknown => Self::OneNowhere(comment),
            Place::Text { line, column: column @ ..=0xFFFF } => {
                Self::OneInText { line, column: column as u16, comment }
            }
            _ => Self::Any(Box::new((place, alloc::vec![comment]))),
        }
    }
}

impl<T> Node<T> {
    /// A node with no comments, in an unknown place.
    pub const fn new(value: T) -> Self {
        Self::at(Place::Unknown, value)
    }

    /// A node with no comments.
    #[inline]
    pub const fn at(place: Place, value: T) -> Self {
        Self { value, notes: Notes::at(place) }
    }

    /// Where it came from.
    #[inline]
    pub fn place(&self) -> Place {
        match self.notes {
            Notes::Nowhere | Notes::OneNowhere(_) => Place::Unknown,
            Notes::Text { line, column } => Place::Text { line, column },
            Notes::OneInText { line, column, .. } => Place::Text { line, column: column.into() },
            Notes::Rust(location) => Place::Rust(location),
            Notes::Any(ref notes) => notes.0,
        }
    }

    /// Says where it came from.
    pub fn set_place(&mut self, place: Place) {
        let comments = self.comments().to_vec();
        self.notes = Notes::at(place);
        self.set_comments(comments);
    }

    /// The comments above it and after it.
    #[inline]
    pub fn comments(&self) -> &[Comment] {
        match &self.notes {
            Notes::Nowhere | Notes::Text { .. } | Notes::Rust(_) => &[],
            Notes::OneNowhere(comment) | Notes::OneInText { comment, .. } => {
                core::slice::from_ref(comment)
            }
            Notes::Any(notes) => &notes.1,
        }
    }

    /// Replaces its comments.
    pub fn set_comments(&mut self, mut comments: Vec<Comment>) {
        self.take_comments(&mut comments);
    }

    /// Replaces its comments with `comments`, which keeps its room.
    pub(super) fn take_comments(&mut self, comments: &mut Vec<Comment>) {
        let place = self.place();
        self.notes = match comments.len() {
            0 | 1 => comments.pop().map_or(Notes::at(place), |only| Notes::with_one(place, only)),
            count => Notes::Any(Box::new((place, comments.drain(..count).collect()))),
        };
    }

    /// Adds a comment.
    pub fn add_comment(&mut self, comment: Comment) -> &mut Self {
        let place = self.place();
        match &mut self.notes {
            Notes::Any(notes) => notes.1.push(comment),
            Notes::OneNowhere(first) | Notes::OneInText { comment: first, .. } => {
                self.notes = Notes::Any(Box::new((place, alloc::vec![first.clone(), comment])));
            }
            _ => self.notes = Notes::with_one(place, comment),
        }
        self
    }

    /// Changes the value, keeping the comments and the place.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Node<U> {
        Node { value: change(self.value), notes: self.notes }
    }
}

pub(super) fn push<T>(nodes: &mut Vec<Node<T>>, value: T) -> &mut Node<T> {
    let index = nodes.len();
    nodes.push(Node::new(value));
    &mut nodes[index]
}

impl<T> From<T> for Node<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T> Deref for Node<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Node<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: PartialEq> PartialEq for Node<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.comments() == other.comments()
    }
}

impl<T: Eq> Eq for Node<T> {}
