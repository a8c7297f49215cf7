fn main() {
    // Both folders are embedded by macros, which cargo does not watch for new files.
    println!("cargo::rerun-if-changed=../../migrations");
    println!("cargo::rerun-if-changed=../../suites");
}
