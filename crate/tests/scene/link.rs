//! Links: exact, short, and never silently wrong.

use crate::{assert_refused, generate, parse, written};
use miniz_oxide::deflate::compress_to_vec;
use proptest::prelude::*;
use spindrift::scene::{Code, Document, link};

/// Every release must open this link. It was made from `docs/links.md` with Python's zlib and base64.
const VERSION_1_LINK: &str = "1.q1YqSy0qzszPU7Iy1FEqySzJSVWyUvJLrEosOrxSSUepPLEktUjJKrpaqaSyACSVn5yamAeWKEstVrKqVipOTQTLJ6UmlqblF5UoWZnrKKVkFqUml4CNNbI00jOtja0FIgA.bf1efef9";
const VERSION_1_SCENE: &str =
    r#"{"version":1,"title":"Nazaré","water":[{"type":"ocean","waves":{"sea":[{"beaufort":7,"direction":292.5}]}}]}"#;

const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Frames any content with a correct checksum.
fn signed(content: &str) -> String {
    format!("{content}.{:08x}", crc32fast::hash(content.as_bytes()))
}

/// A version 1 link around any bytes.
fn link_of(packed: &[u8]) -> String {
    let bits: Vec<u8> = packed.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1)).collect();
    let value = |bits: &[u8]| bits.iter().zip((0..6).rev()).map(|(bit, place)| usize::from(bit << place)).sum();
    let body: String = bits.chunks(6).map(|bits| BASE64.chars().nth(value(bits)).unwrap()).collect();
    signed(&format!("1.{body}"))
}

#[test]
fn the_version_1_link_opens() {
    assert_eq!(written(&link::decode(VERSION_1_LINK).unwrap()), VERSION_1_SCENE);
}

#[test]
fn wrapping_and_a_sentence_s_punctuation_do_no_harm() {
    let (head, tail) = VERSION_1_LINK.split_at(40);
    for text in [format!(" {head}\r\n{tail}\n"), format!("{VERSION_1_LINK})."), format!("{VERSION_1_LINK}。")] {
        assert_eq!(written(&link::decode(&text).unwrap()), VERSION_1_SCENE);
    }
}

#[test]
fn every_cut_and_one_character_change_gives_the_same_scene_or_says_damaged() {
    let whole = VERSION_1_LINK;
    let mut damaged = Vec::new();
    for at in 0..whole.len() {
        let (head, tail) = whole.split_at(at);
        damaged.extend([head.to_owned(), tail[1..].to_owned(), format!("{head}{}", &tail[1..])]);
        for c in BASE64.chars().chain(".%+/= é".chars()) {
            damaged.extend([format!("{head}{c}{}", &tail[1..]), format!("{head}{c}{tail}")]);
        }
    }
    for text in damaged {
        match link::decode(&text) {
            Ok(document) => assert_eq!(written(&document), VERSION_1_SCENE, "{text}"),
            refused => assert_refused(refused, Code::DamagedLink, None, "cut short or changed"),
        }
    }
}

#[test]
fn a_newer_version_says_so_only_if_its_checksum_holds() {
    assert_refused(link::decode(&signed("12.any.thing")), Code::DamagedLink, None, "version 12, and needs a newer");
    assert_refused(
        link::decode(&VERSION_1_LINK.replacen('1', "2", 1)),
        Code::DamagedLink,
        None,
        "cut short or changed",
    );
}

#[test]
fn a_sound_checksum_over_unsound_content_is_refused() {
    for (text, cause) in [
        (signed("0.AAAA"), "version"),
        (signed("AAAA"), "version"),
        (signed("1.AA*A"), "characters"),
        (signed("1."), "unpacked"),
        (link_of(&compress_to_vec(VERSION_1_SCENE.as_bytes(), 6)[..30]), "unpacked"),
        (link_of(&compress_to_vec(b"\xff\xfe", 6)), "not text"),
    ] {
        assert_refused(link::decode(&text), Code::DamagedLink, None, cause);
    }
    let bad_scene = link_of(&compress_to_vec(br#"{"sky":{"haze":2}}"#, 6));
    assert_refused(link::decode(&bad_scene), Code::InvalidScene, Some("/sky/haze"), "from 0 to 1");
}

#[test]
fn inflation_is_capped() {
    // Not text, so that only the cap, and not the scene's own limit, can answer with `limit`.
    let bomb = link_of(&compress_to_vec(&vec![0xff; 40 << 20], 1));
    assert_refused(link::decode(&bomb), Code::Limit, Some(""), "32 MB");
}

#[test]
fn a_repetitive_scene_makes_a_short_link() {
    let crates = vec![r#"{"shape":{"type":"box","size":[1,1,1]},"material":"pine"}"#; 200].join(",");
    assert!(link::encode(&parse(&format!(r#"{{"objects":[{crates}]}}"#))).len() < 300);
}

proptest! {
    #![proptest_config(generate::config(300))]

    #[test]
    fn any_scene_comes_back_exactly(json in generate::scene()) {
        let text = link::encode(&Document::from_json(json.clone()).unwrap());
        prop_assert!(text.chars().all(|c| c == '.' || BASE64.contains(c)));
        prop_assert!(text.starts_with("1.") && text.ends_with(|c: char| c.is_ascii_alphanumeric()));
        prop_assert_eq!(&text, &signed(&text[..text.len() - 9]));
        prop_assert_eq!(written(&link::decode(&text).unwrap()), json.to_string());
    }

    #[test]
    fn noise_is_refused(text in any::<String>(), packed in any::<Vec<u8>>()) {
        prop_assert_eq!(link::decode(&text).unwrap_err().code, Code::DamagedLink);
        prop_assert!(link::decode(&link_of(&packed)).is_err());
    }
}
