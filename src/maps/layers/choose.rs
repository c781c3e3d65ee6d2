//! Choosing levels and layers by name.

use std::collections::BTreeSet;

use crate::maps::error::{Parsed, bail, quoted};

/// The indices of the `paths` that `names` stand for, in order, or of the only one that `is_default` allows.
pub(in crate::maps) fn choose(
    noun: &str,
    paths: &[&str],
    names: &[String],
    is_default: impl Fn(usize) -> bool,
) -> Parsed<Vec<usize>> {
    if names.is_empty() {
        let found: Vec<_> = (0..paths.len()).filter(|&index| is_default(index)).collect();
        let choices = list(found.iter().map(|&index| paths[index]));
        return match found.len() {
            0 => bail!("there is no {noun} that can hold walls"),
            1 => Ok(found),
            _ => bail!("there are several {noun}s; choose with --{noun}: {choices}"),
        };
    }
    let mut chosen = BTreeSet::new();
    for name in names {
        let found = find(noun, paths, name)?;
        if found.is_empty() {
            bail!("there is no {noun} {} to take walls from; the choices are: {}", quoted(name), list(paths.to_vec()));
        }
        chosen.extend(found);
    }
    Ok(chosen.into_iter().collect())
}

/// The indices of the `paths` that are `name`, or else end in it, or else lie in the group of that name.
pub(in crate::maps) fn find(noun: &str, paths: &[&str], name: &str) -> Parsed<Vec<usize>> {
    let all = |fits: &dyn Fn(&str) -> bool| (0..paths.len()).filter(|&index| fits(paths[index])).collect::<Vec<_>>();
    let (exact, last, group) = (all(&|path| path == name), format!("/{name}"), format!("/{name}/"));
    if !exact.is_empty() {
        return Ok(exact);
    }
    let found = all(&|path| path.ends_with(&last));
    if found.iter().any(|&index| paths[index] != paths[found[0]]) {
        bail!("several {noun}s are called {}: {}", quoted(name), list(found.iter().map(|&index| paths[index])));
    }
    Ok(if found.is_empty() { all(&|path| path.starts_with(&group[1..]) || path.contains(&group)) } else { found })
}

/// What comes before the names in a group or world. Each gets a copy, so its length is limited.
pub(in crate::maps) fn prefix(group: &str) -> Parsed<String> {
    const MAX_BYTES: usize = 1000;
    if group.len() > MAX_BYTES {
        bail!("the name {} is longer than the limit of {MAX_BYTES} bytes", quoted(group));
    }
    Ok(format!("{group}/"))
}

/// Names as they would be typed.
pub(in crate::maps) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 40;
    let mut seen = BTreeSet::new();
    let mut words: Vec<_> = names.into_iter().filter(|&name| seen.insert(name)).take(SHOWN + 1).map(word).collect();
    if let Some(extra) = words.get_mut(SHOWN) {
        *extra = "...".into();
    }
    if words.is_empty() { "(none)".into() } else { words.join(", ") }
}

/// A flag and its value, as they would be typed.
pub(super) fn flag(flag: &str, value: &str) -> String {
    format!("{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, word(value))
}

fn word(name: &str) -> String {
    shlex::try_quote(name).map_or_else(|_| quoted(name), String::from)
}
