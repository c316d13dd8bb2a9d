//! Why an input was refused, and where in it the cause lies.

use super::pointer;
use serde_json::Value;
use std::cell::RefCell;
use std::fmt;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    NoWebGpu,
    InvalidScene,
    DamagedLink,
    Limit,
    DeviceLost,
    /// The page then fetches the whole engine, so no user sees this.
    NotOpenSea,
}

impl Code {
    pub fn as_str(self) -> &'static str {
        match self {
            Code::NoWebGpu => "no-webgpu",
            Code::InvalidScene => "invalid-scene",
            Code::DamagedLink => "damaged-link",
            Code::Limit => "limit",
            Code::DeviceLost => "device-lost",
            Code::NotOpenSea => "not-open-sea",
        }
    }
}

/// Boxed, so that the many results which may hold one stay small.
#[derive(Clone, Debug, PartialEq)]
pub struct OceanError(pub Box<Refusal>);

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub code: Code,
    /// A JSON Pointer into the scene, where one applies.
    pub path: Option<String>,
    pub message: String,
}

impl OceanError {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Refusal { code, path: None, message: message.into() }))
    }

    /// `pointer` is its place in the scene.
    pub fn at(code: Code, pointer: String, message: String) -> Self {
        Self(Box::new(Refusal { code, path: Some(pointer), message }))
    }
}

impl Deref for OceanError {
    type Target = Refusal;

    fn deref(&self) -> &Refusal {
        &self.0
    }
}

impl DerefMut for OceanError {
    fn deref_mut(&mut self) -> &mut Refusal {
        &mut self.0
    }
}

impl fmt::Display for OceanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for OceanError {}

/// How the reader itself would write some places, by JSON Pointer: a choice that was given in another letter case,
/// and the default of a field that was given as null.
pub type Spellings = RefCell<Vec<(String, Value)>>;

/// A place in the scene. It lives on the stack, and is spelled out only for a refusal.
#[derive(Clone, Copy)]
pub enum Path<'a> {
    Root,
    /// The root of a reading that collects spellings.
    Spelling(&'a Spellings),
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    pub fn key<'a>(&'a self, key: &'a str) -> Path<'a> {
        Path::Key(self, key)
    }

    pub fn index(&self, index: usize) -> Path<'_> {
        Path::Index(self, index)
    }

    pub fn invalid(&self, cause: &str) -> OceanError {
        self.refuse(Code::InvalidScene, cause)
    }

    pub fn over_limit(&self, cause: &str) -> OceanError {
        self.refuse(Code::Limit, cause)
    }

    /// Refuses this place with `cause` unless `holds`.
    pub fn require(&self, holds: bool, cause: &str) -> Result<(), OceanError> {
        if holds { Ok(()) } else { Err(self.invalid(cause)) }
    }

    /// Records how this place would be written, if the reading collects that.
    pub fn spell(&self, spelling: Value) {
        let mut root = self;
        while let Path::Key(parent, _) | Path::Index(parent, _) = root {
            root = parent;
        }
        if let Path::Spelling(spellings) = root {
            spellings.borrow_mut().push((self.pointer(), spelling));
        }
    }

    fn refuse(&self, code: Code, cause: &str) -> OceanError {
        let path = self.pointer();
        let subject = if path.is_empty() { "The scene" } else { &path };
        let message = format!("{subject} {cause}.");
        OceanError::at(code, path, message)
    }

    /// RFC 6901.
    pub fn pointer(&self) -> String {
        match self {
            Path::Root | Path::Spelling(_) => String::new(),
            Path::Key(parent, key) => format!("{}/{}", parent.pointer(), pointer::token(key)),
            Path::Index(parent, index) => format!("{}/{index}", parent.pointer()),
        }
    }
}
