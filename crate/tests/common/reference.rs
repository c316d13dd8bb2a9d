//! The tables in `tests/reference`, whose values were worked out independently of the engine.

use serde_json::Value;

pub struct Case(pub Value);

/// Every case of one kind in a table.
pub fn cases(table: &str, kind: &str) -> Vec<Case> {
    let path = format!("{}/../tests/reference/{table}.json", env!("CARGO_MANIFEST_DIR"));
    let table: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let of_kind = table["cases"].as_array().unwrap().iter().filter(|case| case["kind"] == kind);
    let cases: Vec<Case> = of_kind.cloned().map(Case).collect();
    assert!(!cases.is_empty(), "no case is a {kind}");
    cases
}

impl Case {
    /// `name` may be a path, such as `frequencies/2`.
    pub fn input(&self, name: &str) -> f64 {
        self.number("input", name)
    }

    pub fn expected(&self, name: &str) -> f64 {
        self.number("expected", name)
    }

    /// Holds a number to the case's own tolerance.
    #[track_caller]
    pub fn check(&self, name: &str, got: f64) {
        self.report(name, got);
        self.assert(name, got);
    }

    /// The same for a variation on the case, which is not to be plotted.
    #[track_caller]
    pub fn assert(&self, name: &str, got: f64) {
        let expected = self.expected(name);
        let tolerance = self.number("tolerance", "abs") + self.number("tolerance", "rel") * expected.abs();
        assert_near(got, expected, tolerance, format!("{name} of {}", self.0["id"]));
    }

    /// `npm run validate` plots these lines.
    pub fn report(&self, name: &str, got: f64) {
        println!("measured {} {name} {got}", self.0["id"].as_str().unwrap());
    }

    fn number(&self, part: &str, name: &str) -> f64 {
        let number = self.0.pointer(&format!("/{part}/{name}")).and_then(Value::as_f64);
        number.unwrap_or_else(|| panic!("{} has no {part} {name}", self.0["id"]))
    }
}

#[track_caller]
pub fn assert_near(got: f64, expected: f64, tolerance: f64, what: impl std::fmt::Display) {
    assert!((got - expected).abs() <= tolerance, "{what}: {got}, not {expected} ± {tolerance}");
}
