//! Why files were not imported.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Code {
    UnsupportedFile,
    Limit,
}

impl Code {
    /// The `code` of the `OceanError` that the page sees.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::UnsupportedFile => "unsupported-file",
            Self::Limit => "limit",
        }
    }
}

/// The message names the file, the cause and, where there is one, the remedy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ImportError {
    pub code: Code,
    pub message: String,
}

impl ImportError {
    pub(crate) fn unsupported(message: String) -> Self {
        Self { code: Code::UnsupportedFile, message }
    }

    pub(crate) fn limit(message: String) -> Self {
        Self { code: Code::Limit, message }
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for ImportError {}
