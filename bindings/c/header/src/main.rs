//! Prints the C header: `cargo run -q -p gridsight-header > bindings/c/include/gridsight.h`.

use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_file(folder.join("cbindgen.toml"))?);
    builder.with_src(folder.join("../src/lib.rs")).generate()?.write(std::io::stdout());
    Ok(())
}
