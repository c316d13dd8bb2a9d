use serde_json::Value;

pub fn decode(request: &Value, _: &[u8]) -> Result<Vec<u8>, String> {
    Err(format!("there is no decoder for {request}"))
}
