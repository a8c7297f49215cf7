fn main() {
    // Both folders are embedded by macros, which cargo does not watch for new files.
    println!("cargo::rerun-if-changed=../../migrations");
    println!("cargo::rerun-if-changed=../../suites");
    // Tests on other people's files are skipped unless those lie beside the checkout.
    println!("cargo::rustc-check-cfg=cfg(shared_data)");
    if std::path::Path::new("../../../shared/data").is_dir() {
        println!("cargo::rustc-cfg=shared_data");
    }
}
