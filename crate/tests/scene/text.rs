//! Scene text, clean and as people write it.

use crate::{assert_refused, generate, parse, written};
use proptest::prelude::*;
use proptest::sample::select;
use spindrift::parameter::{limits::MAX_TEXT_BYTES, read_json_at};
use spindrift::scene::{Code, Document, read_json};

const CLEAN: &str = r#"{"title":"a // b /* c */, ]","water":[{"type":"ocean","current":[1,0,-0.5]}]}"#;

#[test]
fn marks_comments_and_trailing_commas_read_like_clean_json() {
    let by_hand = r#"// Reef
        { "title": "a // b /* c */, ]", /* "seed": 2,
            } */ "water": [
            { "type"/**/:"ocean", "current": [1/* east */, 0, -0.5,], }, // it's "calm"
          ],
        } // no line end"#;
    for text in [
        by_hand.to_owned(),
        by_hand.replace('\n', "\r\n"),
        by_hand.replace('\n', "\r"),
        by_hand.replace("    ", "\u{a0}\t"),
        format!("\u{feff}{by_hand}"),
    ] {
        assert_eq!(written(&parse(&text)), CLEAN);
    }
}

#[test]
fn numbers_and_order_stay_as_written_and_no_default_is_added() {
    let text = r#"{"time":0.30000000000000004,"seed":4294967295,"gravity":10.0,"sky":{"haze":0,"clouds":1e-7},"terrain":null}"#;
    assert_eq!(written(&parse(text)), text);
}

#[test]
fn choices_are_lower_cased_and_the_user_s_own_text_is_not() {
    let scene = |case: fn(&str) -> String| {
        let [hzb, grid, ocean, none, plunging, muddy, cube, steel] =
            ["HZB", "Grid", "Ocean", "None", "Plunging", "MUDDY", "Box", "Steel"].map(case);
        format!(
            r#"{{"title":"Ocean","render":{{"occlusion":"{hzb}"}},"terrain":{{"type":"{grid}"}},"water":[{{"id":"Lake","type":"{ocean}","waves":{{"system":"{none}"}},"surf":{{"profile":"{plunging}"}},"look":{{"water":"{muddy}"}}}}],"objects":[{{"id":"Steel","shape":{{"type":"{cube}"}},"material":"{steel}"}}]}}"#
        )
    };
    assert_eq!(written(&parse(&scene(str::to_owned))), scene(str::to_lowercase));
}

#[test]
fn a_syntax_error_has_its_line_column_and_cause() {
    for (text, path, place, cause) in [
        ("", "", "line 1, column 1", "found the end of the text"),
        ("{\n  \"seed\": 1\n  \"time\": 2\n}", "", "line 3, column 3", "expected a comma or }; found \"time\""),
        ("{\r\n  \"seed\": 1\r\n", "", "line 3, column 1", "found the end of the text"),
        ("\u{feff}{ seed: 1 }", "", "line 1, column 3", "double quotes"),
        ("{\"title\": \"é🌊\", \"seed\" 1}", "/seed", "line 1, column 24", "a colon"),
        ("/* a\nb */ {\"title\": 'Reef'}", "/title", "line 2, column 16", "found 'Reef'"),
        ("{\"title\": “Reef”}", "/title", "line 1, column 11", "straight double quotes"),
        ("{\"title\": \"Reef,\n\"seed\": 1}", "/title", "line 1, column 11", "closes on its line"),
        ("{\"title\": \"C:\\Users\"}", "/title", "line 1, column 11", "backslash"),
        ("{\"time\": .5}", "/time", "line 1, column 10", "like 0.5"),
        ("{\"time\": 1e999}", "/time", "line 1, column 10", "finite"),
        ("{\"time\": NaN}", "/time", "line 1, column 10", "found NaN"),
        ("{\"water\": [,]}", "/water/0", "line 1, column 12", "found ,"),
        ("{\"water\": [{},,]}", "/water/1", "line 1, column 15", "found ,"),
        ("{\"water\": [}}", "/water/0", "line 1, column 12", "found }"),
        ("{} {}", "", "line 1, column 4", "expected the end of the text"),
        ("{} /* ", "", "line 1, column 4", "never closed"),
    ] {
        assert_refused(Document::parse(text), Code::InvalidScene, Some(path), place);
        assert_refused(Document::parse(text), Code::InvalidScene, Some(path), cause);
    }
}

#[test]
fn a_repeated_key_is_refused_however_it_is_spelled() {
    for key in ["level", r"\u006cevel"] {
        let text = format!("{{\"water\": [{{\"level\": 1,\n \"{key}\": 2}}]}}");
        assert_refused(Document::parse(&text), Code::InvalidScene, Some("/water/0/level"), "line 2, column 2");
    }
}

proptest! {
    #![proptest_config(generate::config(1000))]

    #[test]
    fn any_json_reads_back_exactly(json in generate::json()) {
        for text in [json.to_string(), format!("{json:#}").replace('\n', " // \"}\n/*[*/")] {
            prop_assert_eq!(read_json(&text).unwrap().to_string(), json.to_string());
        }
    }

    /// Without comments, trailing commas or a second key, the dialect is JSON itself.
    #[test]
    fn other_text_is_judged_as_a_strict_reader_judges_it(
        pieces in prop::collection::vec(
            select(vec!["[", "]", "{\"a\":", "}", ",1", "0", "-", ".", "e", "\"", "\\", "é", " ", "null", "/ "]),
            0..8,
        ),
    ) {
        let text = pieces.concat();
        prop_assert_eq!(read_json(&text).ok(), serde_json::from_str(&text).ok());
    }
}

proptest! {
    #[test]
    fn quoted_text_reads_as_the_standard_parser_has_it(
        inner in r#"(\\["\\/bfnrtx]|\\u(00e9|d83c|DF0A|12)|\\ud83c\\udf0a|[aé🌊\t\\]){0,6}"#,
    ) {
        let text = format!("\"{inner}\"");
        prop_assert_eq!(read_json(&text).ok(), serde_json::from_str::<serde_json::Value>(&text).ok());
    }
}

#[test]
fn an_asset_s_data_is_held_to_its_own_limit_at_any_place() {
    let data = format!("\"{}\"", "A".repeat(MAX_TEXT_BYTES));
    assert!(read_json_at(&data, "/assets/a/data").is_ok());
    assert!(read_json_at(&format!("{{\"data\":{data}}}"), "/assets/a").is_ok());
    assert_refused(read_json_at(&data, "/assets/a/url"), Code::Limit, Some(""), "MB of text");
}
