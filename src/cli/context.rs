//! What every command has: an engine, a progress bar, and somewhere to print.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context as _, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::Engine;
use crate::render::Picture;

#[derive(clap::Args)]
#[command(next_help_heading = "General", next_display_order = 900)]
pub(super) struct Settings {
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// How many threads to use [default: every core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
    /// Refuse a result that needs more than this
    #[arg(long, global = true, value_name = "MIB", default_value_t = (Engine::DEFAULT_MEMORY_LIMIT >> 20) as u32)]
    memory_limit: u32,
}

pub(super) struct Context {
    pub engine: Engine,
    pub json: bool,
    /// As given.
    pub threads: Option<usize>,
    bar: Option<ProgressBar>,
}

impl Context {
    pub fn new(settings: Settings) -> Result<Self> {
        let engine = Engine::new().with_threads(settings.threads.unwrap_or(0))?;
        let mut engine = engine.with_memory_limit(u64::from(settings.memory_limit) << 20);
        let bar = io::stderr().is_terminal().then(|| ProgressBar::new(1));
        if let Some(bar) = bar.clone() {
            bar.set_style(ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta:>4} left")?);
            engine = engine.with_progress(move |progress| {
                move_bar(&bar, progress.done, progress.total);
                ControlFlow::Continue(())
            });
        }
        Ok(Context { engine, json: settings.json, threads: settings.threads, bar })
    }

    /// Prints `facts` with `--json`, and otherwise `text`.
    pub fn report(&self, facts: Value, text: impl AsRef<str>) -> Result<()> {
        if self.json { self.print(&format!("{facts}\n")) } else { self.print(&format!("{}\n", text.as_ref())) }
    }

    /// Draws a picture in the terminal, unless `--json` is on.
    pub fn show(&self, picture: &Picture) -> Result<()> {
        if self.json {
            return Ok(());
        }
        let columns = terminal_size::terminal_size_of(io::stdout()).map_or(120, |(width, _)| width.0.into());
        self.print(&picture.to_terminal(columns, AutoStream::choice(&io::stdout()) != ColorChoice::Never))
    }

    /// A reader that has had enough, such as `head`, is no failure.
    pub fn print(&self, text: &str) -> Result<()> {
        self.clear_bar();
        let mut out = anstream::stdout().lock();
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot print"),
        }
    }

    /// Moves the bar, for a command that does not leave that to the engine.
    pub fn show_progress(&self, done: u64, total: u64) {
        self.bar.iter().for_each(|bar| move_bar(bar, done, total));
    }

    fn clear_bar(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn move_bar(bar: &ProgressBar, done: u64, total: u64) {
    // A job that is over in a blink shows no bar.
    if bar.elapsed() > Duration::from_millis(200) {
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.clear_bar();
    }
}

/// `count` things, as in "1 cell" and "12,345 cells".
pub(super) fn counted(count: impl TryInto<u64>, thing: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {thing}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
