//! NetCDF, classic and version 4. The file that was given last stays open, so that a request with no bytes reads on.
//!
//! `{}` gives the header as JSON, `{ texts: variable }` a JSON array, and `{ numbers: variable, slab }` little-endian
//! doubles. A slab is `[start, end, step]` for each dimension.

use std::cell::RefCell;

use netcdf_reader::{
    Error, NcAttrValue, NcAttribute, NcFile, NcGroup, NcMetadataMode, NcOpenOptions, NcSliceInfo, NcSliceInfoElem,
    NcType, NcVariable,
};
use serde_json::{Value, json};

const MAX_READ_BYTES: usize = 256 << 20;

thread_local! {
    static OPEN: RefCell<Option<NcFile>> = const { RefCell::new(None) };
}

pub fn decode(request: &Value, bytes: &[u8]) -> Result<Vec<u8>, String> {
    // Taken out, so that a crash leaves nothing borrowed.
    let file = match OPEN.take().filter(|_| bytes.is_empty()) {
        Some(file) => file,
        None => open(bytes).map_err(|error| error.to_string())?,
    };
    let answer = answer(&file, request).map_err(|error| error.to_string());
    OPEN.set(Some(file));
    answer
}

fn open(bytes: &[u8]) -> Result<NcFile, Error> {
    // Lossy passes over a variable or an attribute of a type that it does not know.
    let options =
        NcOpenOptions { metadata_mode: NcMetadataMode::Lossy, max_read_bytes: MAX_READ_BYTES, ..Default::default() };
    NcFile::from_bytes_with_options(bytes, options)
}

fn answer(file: &NcFile, request: &Value) -> Result<Vec<u8>, Error> {
    if let Some(name) = request["texts"].as_str() {
        return Ok(json!(file.read_variable_as_strings(name)?).to_string().into());
    }
    let Some(name) = request["numbers"].as_str() else {
        let root = file.root_group()?;
        let header = json!({ "attributes": attributes(&root.attributes), "variables": variables(root, "") });
        return Ok(header.to_string().into());
    };
    let slice = |span: &Value| {
        let [start, end, step] = [0, 1, 2].map(|at| span[at].as_u64().unwrap_or(0));
        NcSliceInfoElem::Slice { start, end, step }
    };
    let selections: Vec<_> = request["slab"].as_array().into_iter().flatten().map(slice).collect();
    let stored = if selections.is_empty() {
        file.read_variable_as_f64(name)?
    } else {
        file.read_variable_slice_as_f64(name, &NcSliceInfo { selections })?
    };
    let unpack = unpacking(file.variable(name)?);
    let mut bytes = Vec::with_capacity(8 * stored.len());
    stored.iter().for_each(|&value| bytes.extend(unpack(value).to_le_bytes()));
    Ok(bytes)
}

/// Those of inner groups too, each named by its path.
fn variables(group: &NcGroup, path: &str) -> Vec<Value> {
    let describe = |variable: &NcVariable| {
        json!({
            "name": format!("{path}{}", variable.name),
            "dimensions": variable.dimensions.iter().map(|one| json!([one.name, one.size])).collect::<Value>(),
            "isText": matches!(variable.dtype, NcType::Char | NcType::String),
            "attributes": attributes(&variable.attributes),
        })
    };
    let own = group.variables.iter().filter(|variable| variable.dtype.is_primitive()).map(describe);
    own.chain(group.groups.iter().flat_map(|inner| variables(inner, &format!("{path}{}/", inner.name)))).collect()
}

fn attributes(attributes: &[NcAttribute]) -> Value {
    let value = |value: &NcAttrValue| match value {
        NcAttrValue::Chars(text) => json!(text),
        NcAttrValue::Strings(texts) => json!(texts.join(" ")),
        numbers => json!(numbers.as_f64_vec()),
    };
    attributes.iter().map(|attribute| (attribute.name.clone(), value(&attribute.value))).collect()
}

/// From a stored number to its value, or to NaN if it is missing: CF Conventions 2.5.1 and 8.1, and the NetCDF Users
/// Guide's attribute conventions.
fn unpacking(variable: &NcVariable) -> impl Fn(f64) -> f64 + use<> {
    let attribute = |name| variable.attribute(name).map(|attribute| &attribute.value);
    let numbers = |name| {
        let written = |value: &NcAttrValue| Some(vec![value.as_string()?.trim().parse().ok()?]);
        attribute(name).and_then(|value| value.as_f64_vec().or_else(|| written(value))).unwrap_or_default()
    };
    let first = |name| numbers(name).first().copied();
    let (scale, offset) = (first("scale_factor").unwrap_or(1.0), first("add_offset").unwrap_or(0.0));

    // What a signed type wraps round by, and the value of what was never written.
    let (wrap, default_fill) = match variable.dtype {
        NcType::Byte => (256.0, f64::NAN),
        NcType::Short => (65_536.0, -32_767.0),
        NcType::UShort => (0.0, 65_535.0),
        NcType::Int => (4_294_967_296.0, -2_147_483_647.0),
        NcType::UInt => (0.0, 4_294_967_295.0),
        NcType::Int64 => (0.0, i64::MIN as f64),
        NcType::UInt64 => (0.0, u64::MAX as f64),
        _ => (0.0, 9.969_209_968_386_869e36),
    };
    let is_unsigned =
        attribute("_Unsigned").and_then(NcAttrValue::as_string).is_some_and(|text| text.eq_ignore_ascii_case("true"));
    let is_single = variable.dtype == NcType::Float;
    // Attributes are often of a wider type than their variable.
    let typed = move |number: f64| match number {
        _ if is_single => f64::from(number as f32),
        ..0.0 if is_unsigned => number + wrap,
        _ => number,
    };
    let fill = first("_FillValue").or((!is_unsigned).then_some(default_fill));
    let missing: Vec<f64> = numbers("missing_value").into_iter().take(16).chain(fill).map(typed).collect();

    let [least, most] = match numbers("valid_range")[..] {
        // A coordinate has no missing values, and its range is often that of another convention of longitude.
        _ if variable.is_coordinate_variable() => [f64::NAN; 2],
        [least, most] => [least, most],
        _ => ["valid_min", "valid_max"].map(|name| first(name).unwrap_or(f64::NAN)),
    };
    // A range in floating point, on packed integers, is of the unpacked values.
    let is_real = |name| matches!(attribute(name), Some(NcAttrValue::Floats(_) | NcAttrValue::Doubles(_)));
    let is_range_unpacked = !matches!(variable.dtype, NcType::Float | NcType::Double)
        && ["valid_range", "valid_min", "valid_max"].into_iter().any(is_real);
    let slack = if is_range_unpacked { scale.abs() / 2.0 } else { 0.0 };
    let (least, most) = (typed(least) - slack, typed(most) + slack);
    move |stored| {
        let stored = typed(stored);
        let value = stored * scale + offset;
        let ranged = if is_range_unpacked { value } else { stored };
        if missing.contains(&stored) || ranged < least || ranged > most { f64::NAN } else { value }
    }
}
