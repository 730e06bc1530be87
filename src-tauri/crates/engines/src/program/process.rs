//! A running simulator. It is kept between batches and between runs, and ended with all that it started.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use process_wrap::std::{ChildWrapper, CommandWrap};
use prumo_model::{Fields, Json};
use prumo_sim::Host;
use prumo_words::{counted, shorten};

const MOST_LINE_BYTES: u64 = 16 << 20;
/// Of what it writes to standard error, the end is kept.
const COMPLAINT_BYTES: usize = 1500;
const LOOK_EVERY: Duration = Duration::from_millis(40);
/// Batches grow until one takes about this long, so that progress moves and the wait for an answer means a hang.
const BATCH_SECONDS: f64 = 0.1;

/// One run's fields.
pub(super) type Answer = Fields;

/// What went wrong, to follow the command in a sentence. `None` if the work is no longer wanted.
type Failed = Option<String>;

/// The project's JSON on one line.
pub(super) struct Content {
    bytes: Vec<u8>,
    hash: u64,
    /// What goes into every request before its seeds.
    input: String,
}

pub(super) struct Launch<'a> {
    pub host: &'a Host,
    pub words: Vec<String>,
    pub stamp: u64,
    pub patience: Duration,
}

/// One thread's process, which goes back to the host unless it has failed.
pub(super) struct Lease<'a> {
    launch: &'a Launch<'a>,
    process: Option<Process>,
}

struct Process {
    words: Vec<String>,
    stamp: u64,
    child: Box<dyn ChildWrapper>,
    requests: Sender<Vec<u8>>,
    lines: Receiver<Vec<u8>>,
    complaint: Arc<Mutex<Vec<u8>>>,
    /// The hash of the content that it has.
    content: Option<u64>,
    batch: usize,
}

impl Content {
    /// In JSON, a line break is never part of a text.
    pub fn of(json: impl Iterator<Item = u8>, input: Option<Json>) -> Self {
        let bytes: Vec<u8> = json.filter(|it| !b"\r\n".contains(it)).collect();
        let input = input.map(|it| format!("\"input\":{it},")).unwrap_or_default();
        Self { hash: BuildHasherDefault::<DefaultHasher>::default().hash_one(&bytes), bytes, input }
    }
}

impl Launch<'_> {
    pub fn lease(&self) -> Lease<'_> {
        let mut idle = self.host.idle.lock();
        idle.retain(|it| {
            it.downcast_ref::<Process>().is_none_or(|it| it.words != self.words || it.stamp == self.stamp)
        });
        let at =
            idle.iter().position(|it| it.downcast_ref::<Process>().is_some_and(|it| it.words == self.words));
        let process = at.and_then(|at| idle.remove(at).downcast::<Process>().ok()).map(|it| *it);
        Lease { launch: self, process }
    }

    fn start(&self) -> std::io::Result<Process> {
        let (program, folder) = (&self.words[0], &self.host.folder);
        let mut command = Command::new(if program.contains(std::path::is_separator) {
            folder.join(program)
        } else {
            program.into()
        });
        command
            .args(&self.words[1..])
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command
            .wrap(process_wrap::std::CreationFlags(prumo_sim::CREATE_NO_WINDOW))
            .wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let ((requests, to_write), (read, lines)) = (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(1));
        let complaint = Arc::new(Mutex::new(Vec::new()));
        // Each pipe has a thread, since a program that neither reads nor ends must not hold Prumo up.
        if let (Some(mut input), Some(output), Some(mut errors)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        {
            std::thread::spawn(move || to_write.iter().try_for_each(|it| input.write_all(&it)));
            std::thread::spawn(move || {
                let (mut output, mut line) = (BufReader::new(output), Vec::new());
                while (&mut output).take(MOST_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|it| it > 0)
                    && read.send(std::mem::take(&mut line)).is_ok()
                {}
            });
            let (kept, mut piece) = (Arc::clone(&complaint), [0; 4096]);
            std::thread::spawn(move || {
                while let Ok(count @ 1..) = errors.read(&mut piece) {
                    let mut kept = kept.lock();
                    kept.extend(&piece[..count]);
                    let excess = kept.len().saturating_sub(COMPLAINT_BYTES);
                    kept.drain(..excess);
                }
            });
        }
        Ok(Process {
            words: self.words.clone(),
            stamp: self.stamp,
            child,
            requests,
            lines,
            complaint,
            content: None,
            batch: 1,
        })
    }
}

impl Lease<'_> {
    /// An answer for each seed. `goes_on` is asked while it waits.
    pub fn ask(
        &mut self,
        content: &Content,
        mut seeds: &[u64],
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Vec<Answer>, Failed> {
        let kept =
            self.process.take().and_then(|mut it| matches!(it.child.try_wait(), Ok(None)).then_some(it));
        let mut process = kept
            .map_or_else(|| self.launch.start(), Ok)
            .map_err(|error| format!("could not be started: {error}."))?;
        let mut answers = Vec::new();
        while !seeds.is_empty() {
            let (batch, start) =
                (seeds.split_off(..process.batch.min(seeds.len())).unwrap_or_default(), Instant::now());
            let asked = process.ask(content, batch, self.launch.patience, goes_on);
            answers.extend(asked.map_err(|it| it.map(|cause| process.with_complaint(&cause)))?);
            let fitting = batch.len() as f64 * BATCH_SECONDS / start.elapsed().as_secs_f64();
            process.batch = (fitting as usize).clamp(1, process.batch.saturating_mul(8).min(4096));
        }
        self.process = Some(process);
        Ok(answers)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let mut idle = self.launch.host.idle.lock();
        idle.extend(self.process.take().map(|it| Box::new(it) as _));
        let excess =
            idle.len().saturating_sub(2 * std::thread::available_parallelism().map_or(1, usize::from));
        idle.drain(..excess);
    }
}

fn quoted(line: &[u8]) -> String {
    format!("“{}”", shorten(String::from_utf8_lossy(&line[..line.len().min(1000)]).trim(), 200))
}

impl Process {
    fn ask(
        &mut self,
        content: &Content,
        seeds: &[u64],
        patience: Duration,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Vec<Answer>, Failed> {
        if let Ok(line) = self.lines.try_recv() {
            return Err(Some(format!(
                "printed {} after its answer. Write anything else to standard error.",
                quoted(&line)
            )));
        }
        let is_new = self.content.replace(content.hash) != Some(content.hash);
        let opening: [&[u8]; 3] =
            if is_new { [b"{\"content\":", &content.bytes, b","] } else { [b"{", b"", b""] };
        // If it has ended, the wait below says so.
        self.requests
            .send(
                [&opening.concat()[..], format!("{}\"seeds\":{seeds:?}}}\n", content.input).as_bytes()]
                    .concat(),
            )
            .ok();
        let start = Instant::now();
        let line = loop {
            match self.lines.recv_timeout(LOOK_EVERY) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Some(format!("ended without an answer{}.", self.status())));
                }
                Err(_) if !goes_on() => return Err(None),
                Err(_) if start.elapsed() < patience => {}
                Err(_) => {
                    let seconds = patience.as_secs_f64();
                    return Err(Some(format!(
                        "gave no answer in {seconds} s. It must print one line and flush it. If it is only slow, raise answer_seconds."
                    )));
                }
            }
        };
        if line.len() as u64 >= MOST_LINE_BYTES {
            return Err(Some(format!("printed a line of over 16 MB, which begins {}.", quoted(&line))));
        }
        match serde_json::from_slice::<Vec<Answer>>(&line) {
            Ok(answers) if answers.len() == seeds.len() => Ok(answers),
            Ok(answers) => Err(Some(format!(
                "gave {} for {}: {}.",
                counted(answers.len(), "answer"),
                counted(seeds.len(), "seed"),
                quoted(&line)
            ))),
            Err(_) => Err(Some(format!(
                "printed {}. Expected a JSON array with an object for each seed. Write anything else to standard error.",
                quoted(&line)
            ))),
        }
    }

    fn status(&mut self) -> String {
        let ended = (0..25).find_map(|_| {
            self.child.try_wait().ok().flatten().or_else(|| {
                std::thread::sleep(LOOK_EVERY);
                None
            })
        });
        ended.map(|it| format!(" ({it})")).unwrap_or_default()
    }

    fn with_complaint(&mut self, cause: &str) -> String {
        // Its last words may still be in the pipe, whose thread ends once that is closed.
        self.child.start_kill().ok();
        (0..25)
            .take_while(|_| Arc::strong_count(&self.complaint) > 1)
            .for_each(|_| std::thread::sleep(LOOK_EVERY));
        let complaint = String::from_utf8_lossy(&self.complaint.lock())
            .replace(|it: char| it.is_control() && it != '\n', " ");
        if complaint.trim().is_empty() {
            cause.to_owned()
        } else {
            format!("{cause} It said:\n{}", complaint.trim())
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}
