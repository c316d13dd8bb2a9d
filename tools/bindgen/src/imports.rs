//! Numbers the functions that the module takes from JavaScript. Their names end in hashes, which do not compress.

use walrus::Module;

/// Returns each old name with its new one.
pub fn shorten(module: &mut Module) -> Vec<(String, String)> {
    let imports = module.imports.iter_mut().enumerate();
    imports
        .map(|(index, import)| (std::mem::replace(&mut import.name, format!("_{index}")), import.name.clone()))
        .collect()
}

/// The same in the bindings' object of imports.
pub fn rename_in(mut script: String, names: &[(String, String)]) -> Result<String, String> {
    for (old, new) in names {
        let key = format!(" {old}: ");
        if script.matches(&key).count() != 1 {
            return Err(format!("the bindings do not have the import {old} exactly once"));
        }
        script = script.replace(&key, &format!(" {new}: "));
    }
    Ok(script)
}
