//! Joins the compiled program, the gallery and the files of `web/` into one page that loads no other file.
//!
//! It runs in the repository's root, as `assemble PROGRAM.wasm UNPACK.wasm FOLDER VERSION`.

use std::io::{Cursor, Write};
use std::{env, error::Error, fs, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use etcetera::BaseStrategy;
use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Each is a step of the progress bar. A multiple of 3, so that each is whole in base64.
const PART_BYTES: usize = 3 << 15;

fn main() -> Outcome<()> {
    let arguments = <[String; 5]>::try_from(Vec::from_iter(env::args()));
    let [_, wasm, unpacker, folder, version] = arguments.map_err(|_| "run scripts/web")?;
    let bound = Path::new(&wasm).with_file_name("bound");
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&wasm).no_modules(true)?.typescript(true).remove_name_section(true);
    bindgen.generate(&bound)?;
    let program = fs::read(bound.join("unflat_bg.wasm"))?;

    let data =
        [("unpacker", fs::read(unpacker)?), ("program", xz(&program)?), ("gallery", gallery()?)];
    let count: usize = data.iter().map(|(_, bytes)| bytes.len().div_ceil(PART_BYTES)).sum();
    let mut page = String::new();
    for line in fs::read_to_string("web/index.html")?.lines() {
        let named = line.strip_prefix("{include ").and_then(|it| it.strip_suffix('}'));
        page += &match (named, data.iter().find(|it| Some(it.0) == named)) {
            (_, Some((name, bytes))) => bytes.chunks(PART_BYTES).map(|it| part(name, it)).collect(),
            (Some("bindings"), _) => fs::read_to_string(bound.join("unflat.js"))?,
            (Some(file), _) => fs::read_to_string(Path::new("web").join(file))?,
            (None, _) => format!("{line}\n")
                .replace("{version}", &version)
                .replace("{parts}", &count.to_string())
                .replace("{program bytes}", &program.len().to_string()),
        };
    }

    let write = |path: &Path| {
        let written = fs::create_dir_all(path.with_file_name("")).and(fs::write(path, &page));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        eprintln!("wrote {} ({:.2} MB)", path.display(), page.len() as f64 / 1e6);
        Outcome::Ok(())
    };
    write(&Path::new(&folder).join("index.html"))?;
    let name = format!("unflat/runtime-{version}.html");
    let installed = || write(&etcetera::choose_base_strategy()?.data_dir().join(name));
    if let Err(why) = installed() {
        eprintln!("warning: {why}; an installed `unflat export` will need --runtime");
    }
    Ok(())
}

fn part(name: &str, bytes: &[u8]) -> String {
    let text = BASE64_STANDARD.encode(bytes);
    format!("<script type=\"text/plain\" data-part=\"{name}\">{text}</script>\n")
}

fn xz(bytes: &[u8]) -> Outcome<Vec<u8>> {
    // Its window of 16 MiB holds all of the program, and a larger one would only cost a phone memory.
    let mut packer = XzWriter::new(Vec::new(), XzOptions::with_preset(7))?;
    packer.write_all(bytes)?;
    Ok(packer.finish()?)
}

/// The folder `levels` as a zip. It is no part of the program, so that an export can leave it out.
fn gallery() -> Outcome<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in walkdir::WalkDir::new("levels").sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            zip.start_file_from_path(&path, options)?;
            zip.write_all(&fs::read(path)?)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}
