//! The `-o` file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};

use crate::file::Draft;
use crate::render::Picture;

/// A file that is opened before the work starts, so that a bad name fails at once, and replaced only when it ends.
pub(super) struct Output {
    /// The extension, in lower case.
    pub format: &'static str,
    path: PathBuf,
    draft: Draft,
}

impl Output {
    /// Opens `path`, which must end in one of `formats` and be none of `inputs`.
    pub fn open(path: &Path, formats: &[&'static str], inputs: &[Option<&Path>]) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let Some(&format) = formats.iter().find(|format| extension.eq_ignore_ascii_case(format)) else {
            bail!("{}: the extension picks the format, so use .{}", path.display(), formats.join(", ."));
        };
        let real = path.canonicalize().ok();
        if real.is_some() && inputs.iter().flatten().any(|input| input.canonicalize().ok() == real) {
            bail!("{} is also an input: give -o another name", path.display());
        }
        let draft = Draft::open(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Output { format, path: path.to_owned(), draft })
    }

    pub fn optional(
        path: &Option<PathBuf>,
        formats: &[&'static str],
        inputs: &[Option<&Path>],
    ) -> Result<Option<Self>> {
        path.as_deref().map(|path| Self::open(path, formats, inputs)).transpose()
    }

    pub fn write(mut self, contents: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>) -> Result<()> {
        let written = contents(self.draft.writer()).and_then(|()| Ok(self.draft.commit()?));
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// The same, and returns the file's size.
    pub fn write_counted(self, contents: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>) -> Result<u64> {
        let path = self.path.clone();
        self.write(contents)?;
        Ok(path.metadata()?.len())
    }

    /// Writes a picture as a PNG, or as a letter to a cell.
    pub fn draw(self, picture: &Picture) -> Result<()> {
        match self.format {
            "png" => self.write(|out| Ok(picture.write_png(out)?)),
            _ => self.write(|out| Ok(out.write_all(picture.to_terminal(usize::MAX / 4, false).as_bytes())?)),
        }
    }
}
