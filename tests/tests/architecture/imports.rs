//! Reads which modules of a crate import which, from its source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Segments from the crate's root, as in `["store", "sql"]`.
pub(crate) type ItemPath = Vec<String>;

/// Each module, and the paths that it names in `use` or after `crate::` or `super::`.
#[derive(Default)]
pub(crate) struct Crate(BTreeMap<ItemPath, Vec<ItemPath>>);

/// One module depends on a sibling, because `importer`, which is that module or lies inside it, names the sibling.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Import {
    pub from: ItemPath,
    pub to: ItemPath,
    pub importer: ItemPath,
}

impl Crate {
    pub(crate) fn read(source_folder: &Path) -> Crate {
        let mut modules = Crate::default();
        modules.read_folder(source_folder, &[]);
        modules
    }

    pub(crate) fn parse(root_source: &str) -> Crate {
        let mut modules = Crate::default();
        modules.scan(root_source.parse().unwrap(), &[]);
        modules
    }

    pub(crate) fn top_level_modules(&self) -> BTreeSet<&str> {
        self.0.keys().filter_map(|module| module.first()).map(String::as_str).collect()
    }

    pub(crate) fn imports(&self) -> BTreeSet<Import> {
        let named = self.0.iter().flat_map(|(module, paths)| paths.iter().map(move |path| (module, path)));
        named.filter_map(|(module, path)| self.resolve(module, path)).collect()
    }

    /// `None` if the path leads to no sibling of the importer or of its ancestors.
    fn resolve(&self, importer: &[String], path: &[String]) -> Option<Import> {
        let shared = importer.iter().zip(path).take_while(|(a, b)| a == b).count();
        let (from, to) = (importer.get(..=shared)?, path.get(..=shared)?);
        if self.0.contains_key(to) {
            return Some(Import { from: from.into(), to: to.into(), importer: importer.into() });
        }
        // The parent may have imported the item from one of its children.
        let is_origin =
            |named: &&ItemPath| named.last() == to.last() && named.len() > to.len() && named.get(shared) != to.last();
        self.resolve(importer, self.0[&to[..shared]].iter().find(is_origin)?)
    }

    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            if path.is_dir() {
                self.read_folder(&path, &join(parent, name));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let is_parent = name == "mod" || (parent.is_empty() && matches!(name, "main" | "lib"));
                let module = if is_parent { parent.into() } else { join(parent, name) };
                self.scan(fs::read_to_string(&path).unwrap().parse().unwrap(), &module);
            }
        }
    }

    /// Tokens are scanned, and not a syntax tree, so that paths inside macros are found too.
    fn scan(&mut self, tokens: TokenStream, module: &[String]) {
        self.0.entry(module.into()).or_default();
        let tokens = Vec::from_iter(tokens);
        let mut rest = tokens.as_slice();
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (TokenTree::Ident(word), [TokenTree::Ident(name), TokenTree::Group(body), after @ ..])
                    if word == "mod" =>
                {
                    self.scan(body.stream(), &join(module, &name.to_string()));
                    after
                }
                (TokenTree::Ident(word), _) if word == "use" => self.read_path(after, module, module.into()),
                (TokenTree::Ident(word), _) if word == "crate" || word == "super" => {
                    self.read_path(rest, module, module.into())
                }
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream(), module);
                    after
                }
                _ => after,
            };
        }
    }

    /// Records the path that `tokens` begin with, or each path of a list in braces, and returns the tokens after it.
    fn read_path<'a>(&mut self, tokens: &'a [TokenTree], module: &[String], mut path: ItemPath) -> &'a [TokenTree] {
        match tokens {
            [TokenTree::Group(list), after @ ..] if list.delimiter() == Delimiter::Brace => {
                for item in Vec::from_iter(list.stream()).split(|token| is_punctuation(token, ',')) {
                    self.read_path(item, module, path.clone());
                }
                after
            }
            [TokenTree::Ident(segment), after @ ..] => {
                match segment.to_string().as_str() {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    name => path.push(name.into()),
                }
                match after {
                    [a, b, after @ ..] if is_punctuation(a, ':') && is_punctuation(b, ':') => {
                        self.read_path(after, module, path)
                    }
                    _ => {
                        self.0.entry(module.into()).or_default().push(path);
                        after
                    }
                }
            }
            // A glob, or the `::<` of a generic call.
            _ => {
                self.0.entry(module.into()).or_default().push(path);
                tokens
            }
        }
    }
}

fn join(parent: &[String], name: &str) -> ItemPath {
    [parent, &[name.into()]].concat()
}

fn is_punctuation(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punctuation) if punctuation.as_char() == character)
}
