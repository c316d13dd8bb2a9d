//! File importers. They only produce scene data.
