//! Compiles the frontend to WASM, and embeds it with the styles, precompressed and named by their hash.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
const MODULES: [&str; 4] = ["frontend", "checker", "verifier", "workbench"];
const STYLES: [&str; 7] = ["base", "components", "forms", "tables", "charts", "verdicts", "workbench"];

fn main() -> Result<()> {
    for source in [
        "app",
        "frontend",
        "crates/api",
        "crates/ledger/src",
        "crates/proofread/src",
        "crates/pycheck/src",
        "crates/responses/src",
        "crates/table/src",
        "runtime/full_modules.txt",
        "style",
        "public",
        "Cargo.lock",
    ] {
        println!("cargo::rerun-if-changed=../{source}");
    }
    let (out, release) = (PathBuf::from(env::var("OUT_DIR")?), env::var("PROFILE")? == "release");
    let compiled = compile_frontend(&out, release)?;
    for module in MODULES {
        wasm_bindgen_cli_support::Bindgen::new()
            .input_path(compiled.join(module).with_extension("wasm"))
            .web(true)?
            .omit_default_module_path(false)
            .typescript(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(&out)?;
    }
    let styles = STYLES.iter().map(|name| fs::read(format!("../style/{name}.css"))).collect::<Result<Vec<_>, _>>()?;
    let mut assets = vec![
        ("site.css".into(), "text/css; charset=utf-8", styles.concat()),
        ("icon.svg".into(), "image/svg+xml", fs::read("../public/icon.svg")?),
        ("boot.js".into(), "text/javascript", fs::read("../public/boot.js")?),
    ];
    for module in MODULES {
        for (name, media_type) in
            [(format!("{module}.js"), "text/javascript"), (format!("{module}_bg.wasm"), "application/wasm")]
        {
            assets.push((name.clone(), media_type, fs::read(out.join(name))?));
        }
    }
    let (mut hash, mut entries) = (blake3::Hasher::new(), String::new());
    for (name, media_type, bytes) in assets {
        let (plain, packed) = (out.join(&name), out.join(format!("{name}.br")));
        hash.update(&bytes);
        fs::write(&plain, &bytes)?;
        brotli::CompressorWriter::new(fs::File::create(&packed)?, 1 << 16, if release { 11 } else { 0 }, 22)
            .write_all(&bytes)?;
        writeln!(
            entries,
            "Asset {{ name: {name:?}, media_type: {media_type:?}, plain: include_bytes!({plain:?}), brotli: include_bytes!({packed:?}) }},"
        )?;
    }
    fs::write(out.join("assets.rs"), format!("[{entries}]"))?;
    println!("cargo::rustc-env=ASSETS=/assets/{:.12}", hash.finalize().to_hex());
    Ok(())
}

fn compile_frontend(out: &Path, release: bool) -> Result<PathBuf> {
    // Beside the outer build, which holds the lock on its own folder.
    let folder = out.ancestors().nth(4).context("OUT_DIR is not in a target folder")?.join("frontend");
    let (profile, subfolder) = if release { ("wasm-release", "wasm-release") } else { ("dev", "debug") };
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--target", TARGET, "--profile", profile, "--target-dir"]).arg(&folder);
    cargo.args(MODULES.iter().flat_map(|module| ["--package", module]));
    for meant_for_the_server in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(meant_for_the_server);
    }
    ensure!(
        cargo.status()?.success(),
        "the frontend did not build; if its target is missing, run: rustup target add {TARGET}"
    );
    Ok(folder.join(TARGET).join(subfolder))
}
