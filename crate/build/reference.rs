//! Tells the tests whether the real files beside the repository are there, so that those which need them can be ignored.

/// Sets the `has_reference_files` cfg. `repository` is the way to its root from the crate.
pub fn look_for_files(repository: &str) {
    println!("cargo::rustc-check-cfg=cfg(has_reference_files)");
    let files = format!("{repository}/../shared/reference/files");
    // No test runs in wasm, and a path that is watched but absent would rebuild the crate every time.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch != "wasm32")
        && std::path::Path::new(&files).exists()
    {
        println!("cargo::rerun-if-changed={files}");
        println!("cargo::rustc-cfg=has_reference_files");
    }
}
