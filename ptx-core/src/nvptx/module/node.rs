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

/// Most statements have no comment, and pay for their place alone.
#[derive(Clone, Debug)]
enum Notes {
    Plain(Place),
    Commented(Box<(Place, Comments)>),
}

#[derive(Clone, Debug)]
enum Comments {
    One(Comment),
    Many(Vec<Comment>),
}

impl<T> Node<T> {
    /// A node with no comments, in an unknown place.
    pub const fn new(value: T) -> Self {
        Self::at(Place::Unknown, value)
    }

    /// A node with no comments.
    #[inline]
    pub const fn at(place: Place, value: T) -> Self {
        Self { value, notes: Notes::Plain(place) }
    }

    /// Where it came from.
    pub fn place(&self) -> Place {
        match &self.notes {
            Notes::Plain(place) => *place,
            Notes::Commented(notes) => notes.0,
        }
    }

    /// Says where it came from.
    pub fn set_place(&mut self, place: Place) {
        match &mut self.notes {
            Notes::Plain(old) => *old = place,
            Notes::Commented(notes) => notes.0 = place,
        }
    }

    /// The comments above it and after it.
    #[inline]
    pub fn comments(&self) -> &[Comment] {
        match &self.notes {
            Notes::Plain(_) => &[],
            Notes::Commented(notes) => match &notes.1 {
                Comments::One(comment) => core::slice::from_ref(comment),
                Comments::Many(comments) => comments,
            },
        }
    }

    /// Replaces its comments.
    pub fn set_comments(&mut self, mut comments: Vec<Comment>) {
        self.take_comments(&mut comments);
    }

    /// Replaces its comments with `comments`, which keeps its room.
    pub(super) fn take_comments(&mut self, comments: &mut Vec<Comment>) {
        let comments = match comments.len() {
            0 | 1 => comments.pop().map(Comments::One),
            _ => Some(Comments::Many(comments.split_off(0))),
        };
        let place = self.place();
        self.notes =
            comments.map_or(Notes::Plain(place), |all| Notes::Commented(Box::new((place, all))));
    }

    /// Adds a comment.
    pub fn add_comment(&mut self, comment: Comment) -> &mut Self {
        match &mut self.notes {
            Notes::Plain(place) => {
                self.notes = Notes::Commented(Box::new((*place, Comments::One(comment))));
            }
            Notes::Commented(notes) => match &mut notes.1 {
                Comments::One(first) => {
                    notes.1 = Comments::Many(alloc::vec![first.clone(), comment])
                }
                Comments::Many(comments) => comments.push(comment),
            },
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
