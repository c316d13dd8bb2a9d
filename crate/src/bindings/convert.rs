//! Rust values as JavaScript's. A struct that crosses derives `Tsify`, which writes its TypeScript type.

use crate::gpu::Reading;
use crate::parameter::{Named, Node, OceanError};
use glam::DVec2;
use js_sys::{Array, Object, Promise};
use serde::{Serialize, Serializer};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub type Vector = [f64; 3];
pub type Quaternion = [f64; 4];

#[wasm_bindgen(typescript_custom_section)]
const ALIASES: &str = "
export type Vector = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];
export type Named<T> = Record<string, T>;
";

fn to_js(value: &impl Serialize) -> JsValue {
    // Only 64-bit integers and maps can fail, and neither crosses.
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}

pub fn typed<T: Serialize + Tsify>(value: T) -> Ts<T> {
    Ts::new_unchecked(to_js(&value))
}

/// Resolves to what `describe` makes of a readback.
pub fn promise<T: 'static, U: Serialize>(reading: Reading<T>, describe: impl FnOnce(T) -> U + 'static) -> Promise {
    settle(Box::pin(async { Ok(to_js(&describe(reading.await?))) }))
}

pub fn promise_list<T: 'static, U: Serialize + 'static>(reading: Reading<Vec<T>>, describe: fn(T) -> U) -> Promise {
    promise(reading, move |items| items.into_iter().map(describe).collect::<Vec<_>>())
}

/// Not generic, so that the wasm has one copy of what drives a future.
pub fn settle(reading: Reading<JsValue>) -> Promise {
    wasm_bindgen_futures::future_to_promise(async { Ok(reading.await?) })
}

pub fn ground_points(xz: &[f64]) -> Vec<DVec2> {
    xz.chunks_exact(2).map(DVec2::from_slice).collect()
}

/// The keys are defined and not assigned, since an author may choose the name `__proto__`.
fn object_of(entries: &mut dyn Iterator<Item = (String, JsValue)>) -> JsValue {
    let pairs = Array::new();
    for (key, value) in entries {
        pairs.push(&Array::of2(&key.into(), &value));
    }
    Object::from_entries(&pairs).unwrap_throw().into()
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = object_of(&mut self.0.iter().map(|(name, value)| (name.clone(), to_js(value))));
        serde_wasm_bindgen::preserve::serialize(&object, serializer)
    }
}

/// A field that is unset is left out.
pub fn node_to_js(node: Node) -> JsValue {
    match node {
        Node::Unset => JsValue::UNDEFINED,
        Node::Flag(flag) => flag.into(),
        Node::Number(number) => number.into(),
        Node::Text(text) => text.into(),
        Node::Numbers(numbers) => to_js(&numbers),
        Node::List(items) => items.iter().map(|item| node_to_js(item.node())).collect::<Array>().into(),
        Node::Object(members) => {
            let entries = members.iter().map(|member| (member.key(), node_to_js(member.value.node())));
            object_of(&mut entries.filter(|(_, value)| !value.is_undefined()))
        }
    }
}

#[derive(Serialize, Tsify)]
struct Thrown {
    code: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    message: String,
}

impl From<OceanError> for JsValue {
    fn from(error: OceanError) -> Self {
        let crate::parameter::Refusal { code, path, message } = *error.0;
        to_js(&Thrown { code: code.as_str(), path, message })
    }
}
