//! The source's layers: each imports only from those below it, and the lower ones are pure.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

/// From the top down.
const LAYERS: [&str; 13] =
    ["cli", "server", "terminal", "api", "session", "store", "ui", "lab", "table", "bot", "game", "combat", "rules"];

/// Pairs of layers of which the first does not import the second, although that is below it.
const UNRELATED: [(&str, &str); 1] = [("api", "ui")];

/// Paths and names that are forbidden in a layer and in all below it.
const FORBIDDEN: [(&str, &[&str]); 3] = [
    (
        "ui",
        &["std::io", "std::fs", "std::net", "std::env", "std::process", "std::os", "crossterm", "termina", "rusqlite"],
    ),
    ("ui", &["print", "println", "eprint", "eprintln", "dbg", "Instant", "SystemTime", "sleep", "rand", "tokio"]),
    ("table", &["HashMap", "HashSet"]),
];

fn rank(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|&listed| listed == layer)
}

/// Collects every path that a file names, as its segments from the crate's root where it leads into the crate.
struct Paths {
    /// The module that is being read.
    module: Vec<String>,
    found: Vec<Vec<String>>,
}

impl Paths {
    fn add(&mut self, path: &[String]) {
        let climbs = path.iter().take_while(|segment| *segment == "super").count();
        if climbs == 0 {
            return self.found.push(path.to_vec());
        }
        let ancestor = &self.module[..self.module.len().saturating_sub(climbs)];
        self.found.push([&["crate".to_owned()], ancestor, &path[climbs..]].concat());
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_use_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.add(&with(&name.ident)),
            UseTree::Rename(rename) => self.add(&with(&rename.ident)),
            UseTree::Glob(_) => self.add(prefix),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use_tree(prefix, tree);
                }
            }
        }
    }

    /// The arguments of a macro need not be Rust, so here a path is any names with `::` between them, and one that
    /// ends in `::{..}` goes on inside the braces.
    fn add_tokens(&mut self, prefix: &[String], tokens: TokenStream) {
        let mut path = prefix.to_vec();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if colons != 2 && path.len() > prefix.len() {
                self.add(&path);
                path = prefix.to_vec();
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.add_tokens(&path, group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
            colons = 0;
        }
        self.add(&path);
    }
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        self.module.push(module.ident.to_string());
        visit::visit_item_mod(self, module);
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments: Vec<String> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.add(&segments);
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(&[], call.tokens.clone());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.add_tokens(&[], attribute.tokens.clone());
    }
}

/// What is wrong with naming this path in this layer.
fn offence(layer: &str, path: &[String]) -> Option<String> {
    if let [root, target, ..] = path
        && root == "crate"
    {
        let is_above = rank(target).is_some() && rank(target) < rank(layer);
        return (is_above || UNRELATED.contains(&(layer, target))).then(|| format!("imports {target}"));
    }
    let start = path[..path.len().min(2)].join("::");
    let lists = FORBIDDEN.iter().filter(|(highest, _)| rank(layer) >= rank(highest));
    let mut forbidden = lists.flat_map(|(_, names)| names.iter());
    let used = forbidden.find(|&&name| start == name || path.iter().any(|segment| segment == name))?;
    Some(format!("uses {used}"))
}

/// What a file at this path under `src` must not do, and does.
fn offences(file: &Path, source: &str) -> Vec<String> {
    let mut module: Vec<String> = file.with_extension("").iter().map(|part| part.to_str().unwrap().into()).collect();
    module.pop_if(|name| name == "mod");
    let layer = module[0].clone();
    if rank(&layer).is_none() {
        return vec![format!("{layer} is in no layer")];
    }
    // Tests may use the layers above: a rule set is tested by playing games, and the interface through a session.
    if module.iter().any(|name| name == "tests") {
        return Vec::new();
    }
    let mut paths = Paths { module, found: Vec::new() };
    paths.visit_file(&syn::parse_file(source).unwrap());
    paths.found.iter().filter_map(|path| offence(&layer, path)).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn no_module_imports_from_above_and_the_lower_layers_are_pure() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files: Vec<PathBuf> = sources(&root).into_iter().filter(|path| *path != root.join("main.rs")).collect();
    assert!(files.len() > LAYERS.len());
    let mut faults = Vec::new();
    for file in files {
        let found = offences(file.strip_prefix(&root).unwrap(), &fs::read_to_string(&file).unwrap());
        faults.extend(found.into_iter().map(|offence| format!("{} {offence}", file.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_check_finds_each_kind_of_offence() {
    let cases = [
        ("game/seat.rs", "use crate::ui::App;", "imports ui"),
        ("game/seat.rs", "use crate::{rules::{Rules, Dice}, bot::Bot};", "imports bot"),
        ("rules/mod.rs", "fn f() { super::combat::run(); }", "imports combat"),
        ("ui/app.rs", "use super::super::session::Session;", "imports session"),
        ("ui/mod.rs", "mod inner { use super::super::store as files; }", "imports store"),
        ("session/mod.rs", "fn f(_: Vec<crate::terminal::Link>) {}", "imports terminal"),
        ("terminal/mod.rs", "use crate::server::*;", "imports server"),
        ("api/state.rs", "use crate::ui::TableView;", "imports ui"),
        ("bot/mod.rs", r#"fn f() { json!({ "a": [crate::table::f()] }); }"#, "imports table"),
        ("bot/mod.rs", "macro_rules! m { () => { use $crate::{game, lab::odds}; } }", "imports lab"),
        ("game/seat.rs", "#[derive(crate::store::Stored)] struct Seat;", "imports store"),
        ("ui/app.rs", "use std::{fmt, fs::File};", "uses std::fs"),
        ("lab/batch.rs", "fn f() { let start = Instant::now(); }", "uses Instant"),
        ("combat/fight.rs", "fn f() { println!(); }", "uses println"),
        ("table/mod.rs", "use std::collections::HashMap;", "uses HashMap"),
        ("extra.rs", "", "extra is in no layer"),
    ];
    for (path, source, offence) in cases {
        assert_eq!(offences(Path::new(path), source), [offence], "{source}");
    }
}

#[test]
fn the_check_allows_what_the_layers_allow() {
    let cases = [
        ("rules/tests/extremes.rs", "use crate::table::Table;"),
        ("store/folder.rs", "use std::fs; use crate::ui::App;"),
        ("ui/screens/mod.rs", "use super::session; use std::collections::HashMap;"),
        ("game/seat.rs", "// crate::ui\nconst TEXT: &str = \"an \\\"Instant\\\" in std::fs\"; pub(crate) fn ui() {}"),
    ];
    for (path, source) in cases {
        assert_eq!(offences(Path::new(path), source), [""; 0], "{source}");
    }
}
