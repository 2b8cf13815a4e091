//! Builds the web page into `target/site`, and serves it on loopback.

use std::hash::{DefaultHasher, Hasher};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use oxhttp::Server;
use oxhttp::model::{Body, Response, StatusCode};
use wasm_bindgen_cli_support::Bindgen;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
const TARGET: &str = "wasm32-unknown-unknown";

/// These are optimised for the size of the download. The pixel loops are in core, which is not.
const SMALL: [&str; 7] = [
    "gamevision-web",
    "gamevision",
    "gamevision-tents",
    "gamevision-set",
    "gamevision-words",
    "infer",
    "pxfm",
];

const SAMPLES: [&str; 3] = ["tents.png", "set.jpg", "words.png"];

/// Builds the web page into `target/site`, and serves it on loopback.
#[derive(Parser)]
struct Arguments {
    /// Only build it
    #[arg(long, conflicts_with = "no_build")]
    no_serve: bool,
    /// Only serve it
    #[arg(long)]
    no_build: bool,
    /// The port to serve on; 0 takes a free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let root = Path::new(ROOT).canonicalize()?;
    let site = root.join("target/site");
    if !arguments.no_build {
        assemble(&root, &compile(&root)?, &site)?;
        eprintln!("Built {}", site.display());
    }
    if arguments.no_serve { Ok(()) } else { serve(site, arguments.port) }
}

fn compile(root: &Path) -> Result<PathBuf> {
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["build", "--package=gamevision-web", "--release", "--target-dir=target"])
        .args(["--target", TARGET])
        .args(SMALL.map(|name| format!("--config=profile.release.package.{name}.opt-level='s'")))
        // Optimising across crates leaves less to download.
        .arg("--config=profile.release.lto=true")
        .env("RUSTFLAGS", "-C target-feature=+simd128")
        .current_dir(root)
        .status()
        .context("running cargo")?;
    ensure!(
        status.success(),
        "the build failed; if the target is missing: rustup target add {TARGET}"
    );
    Ok(root.join("target").join(TARGET).join("release/gamevision_web.wasm"))
}

fn assemble(root: &Path, module: &Path, site: &Path) -> Result<()> {
    if site.exists() {
        fs::remove_dir_all(site).with_context(|| site.display().to_string())?;
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(true).generate(site)?;
    let samples = SAMPLES.map(|name| root.join("samples").join(name));
    for file in files(&root.join("examples/web/page"))?.into_iter().chain(samples) {
        let name = file.file_name().context("a file without a name")?;
        fs::copy(&file, site.join(name)).with_context(|| file.display().to_string())?;
    }
    fs::write(site.join("notices.txt"), notices(root)?)?;
    Ok(fs::write(site.join("files.js"), listing(site)?)?)
}

/// What the service worker keeps. The version changes with any file, which makes browsers fetch all anew.
fn listing(site: &Path) -> Result<String> {
    let (mut names, mut version) = (Vec::new(), DefaultHasher::new());
    for file in
        files(site)?.into_iter().filter(|file| file.extension().is_some_and(|it| it != "ts"))
    {
        version.write(&fs::read(&file)?);
        names.push(file.strip_prefix(site)?.to_owned());
    }
    Ok(format!("self.FILES = {names:?};\nself.VERSION = \"{:x}\";\n", version.finish()))
}

/// The project's licence, and the notices in every crate's `data` folder, which is what is embedded.
fn notices(root: &Path) -> Result<String> {
    let mut notices = fs::read_to_string(root.join("LICENSE-MIT"))?;
    for folder in files(root)?.iter().map(|member| member.join("data")).filter(|it| it.is_dir()) {
        for file in files(&folder)? {
            if file.extension().is_some_and(|extension| extension == "txt" || extension == "md") {
                let (name, text) = (file.strip_prefix(root)?.display(), fs::read_to_string(&file)?);
                notices += &format!("\n\n==== {name} ====\n\n{text}");
            }
        }
    }
    Ok(notices)
}

fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Each connection has a thread: with a pool, a browser's idle connections can hold up the rest.
fn serve(site: PathBuf, port: u16) -> Result<()> {
    let taken = || format!("can't listen on port {port}; try --port");
    // The server doesn't tell which port it got for 0, so one is found first.
    let address =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(taken)?.local_addr()?;
    let server = Server::new(move |request| {
        respond(&site, request.uri().path()).unwrap_or_else(|error| {
            eprintln!("{error:#}");
            empty(StatusCode::INTERNAL_SERVER_ERROR)
        })
    });
    let server = server.bind(address).spawn().with_context(taken)?;
    println!("http://{address}/");
    Ok(server.join()?)
}

/// The request's path is only compared with the site's file names, never opened.
fn respond(site: &Path, path: &str) -> Result<Response<Body>> {
    let name = path.strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(file) = files(site)?.into_iter().find(|file| file.file_name() == Some(name.as_ref()))
    else {
        return Ok(empty(StatusCode::NOT_FOUND));
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        _ => "text/plain; charset=utf-8",
    };
    Ok(Response::builder().header("Content-Type", kind).body(fs::read(file)?.into())?)
}

fn empty(status: StatusCode) -> Response<Body> {
    let mut response = Response::new(Body::empty());
    *response.status_mut() = status;
    response
}
