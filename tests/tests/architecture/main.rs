//! Imports run one way, as `ARCHITECTURE.md` says.

mod imports;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use imports::{Crate, Import, ItemPath};

/// It is compiled only for tests, and may import any module.
const SIMULATION: &str = "simulation";

#[test]
fn imports_run_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let architecture = fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let mut faults = layering_faults(&Crate::read(&root.join("server/src")), &module_table(&architecture));
    for folder in ["client-cli/src", "sandbox/src"] {
        let modules = Crate::read(&root.join(folder));
        assert!(!modules.imports().is_empty(), "no imports were found in {folder}");
        faults.extend(circles(&modules).iter().map(|import| format!("in a circle in {folder}, {import}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_import_from_above_is_found_however_it_is_written() {
    let faults = |low: &str| {
        let source = format!("pub use high::Exported; mod high {{ use crate::low; }} mod low {{ {low} }}");
        layering_faults(&Crate::parse(&source), &["high", "low"])
    };
    for low in [
        "use crate::high::*;",
        "use crate::{low::A, high::{self, B}};",
        "use super::high as other;",
        "use crate::Exported;",
        "fn f() { println!(\"{}\", crate::high::g::<u8>()) }",
    ] {
        assert_eq!(faults(low), ["low imports high, which is not below it"], "{low}");
    }
    assert_eq!(faults("mod inner { use super::super::high; }"), ["low::inner imports high, which is not below it"]);
    assert_eq!(faults("/// [`crate::high`]\npub(crate) const A: &str = \"crate::high\";"), [""; 0]);
}

#[test]
fn a_table_that_differs_from_the_source_is_found() {
    let faults = layering_faults(&Crate::parse("mod kept {} mod added {}"), &["kept", "removed"]);
    assert_eq!(faults, ["added is missing from the table", "removed is in the table but not in the source"]);
}

#[test]
fn a_circle_is_found_at_any_depth() {
    let ring = "mod a { use super::b; } mod b { use super::c; } mod c { use super::a; } mod d { use super::a; }";
    assert_eq!(circles(&Crate::parse(ring)), ["a imports b", "b imports c", "c imports a"]);
    assert_eq!(circles(&Crate::parse(&format!("mod outer {{ {ring} }}"))).len(), 3);
}

/// The server's modules, from the top of the table down.
fn module_table(architecture: &str) -> Vec<&str> {
    let section = architecture.lines().skip_while(|&line| line != "## The server's modules");
    let table = section.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    table.filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0)).collect()
}

fn layering_faults(modules: &Crate, table: &[&str]) -> Vec<String> {
    let (mut present, mut listed) = (modules.top_level_modules(), BTreeSet::from_iter(table.iter().copied()));
    present.remove(SIMULATION);
    listed.remove(SIMULATION);
    let unlisted = present.difference(&listed).map(|name| format!("{name} is missing from the table"));
    let absent = listed.difference(&present).map(|name| format!("{name} is in the table but not in the source"));
    let row = |module: &ItemPath| table.iter().position(|&name| name == module[0]);
    let is_upward = |Import { from, to, .. }: &Import| from.len() == 1 && from[0] != SIMULATION && row(to) < row(from);
    let upward = modules.imports().into_iter().filter(is_upward);
    let upward = upward.map(|import| format!("{}, which is not below it", describe(&import)));
    unlisted.chain(absent).chain(upward).collect()
}

/// Each import that is part of a circle among sibling modules.
fn circles(modules: &Crate) -> Vec<String> {
    let imports = modules.imports();
    let leads_back = |import: &&Import| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![&import.to]);
        while let Some(module) = pending.pop() {
            if reached.insert(module) {
                pending.extend(imports.iter().filter(|next| next.from == *module).map(|next| &next.to));
            }
        }
        reached.contains(&import.from)
    };
    imports.iter().filter(leads_back).map(describe).collect()
}

fn describe(import: &Import) -> String {
    format!("{} imports {}", import.importer.join("::"), import.to.join("::"))
}
