//! Reading files, and writing them whole or not at all. `-` is standard input or output.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use ludex::solve::WriteError;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::interrupt::Interrupt;

const BUFFER: usize = 1 << 16;

/// Names for open streams. One may lead to a log file, which must be added to, not replaced.
const STREAMS: [&str; 3] = ["/dev/stdout", "/dev/stderr", "/dev/fd"];

/// Opens a text file as UTF-8, whatever byte-order mark it was saved with.
pub fn open(path: &Path) -> Result<impl BufRead, Failure> {
    let bytes: Box<dyn Read> = match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|error| Failure::reading(path, &error))?),
    };
    Ok(BufReader::with_capacity(BUFFER, DecodeReaderBytesBuilder::new().build(bytes)))
}

/// The text of a file that has to be under so many megabytes, being `what`.
pub fn read(path: &Path, what: &str, megabytes: u64) -> Result<String, Failure> {
    let (mut bytes, most) = (Vec::new(), megabytes * 1_000_000);
    let read = open(path)?.take(most).read_to_end(&mut bytes);
    if read.map_err(|error| Failure::reading(path, &error))? as u64 == most {
        return Err(Failure::flag(&name(path), format!("{what} has to be under {megabytes} MB")));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// What to call a file that is being read.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// Where `path` really is, unless it is a stream or a device, which must be written in place.
fn replaceable(path: &Path) -> Option<PathBuf> {
    let is_stream = path == "-" || STREAMS.iter().any(|stream| path.starts_with(stream));
    if is_stream || fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir()) {
        return None;
    }
    let new_file = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    Some(path.canonicalize().ok().or_else(new_file).unwrap_or_else(|| path.to_owned()))
}

/// A place to write, and the flag that named it.
pub struct Destination<'a> {
    pub flag: &'static str,
    pub path: &'a Path,
    pub interrupt: &'a Interrupt,
}

impl Destination<'_> {
    pub fn is_standard(&self) -> bool {
        self.path == "-"
    }

    /// Whether what is written goes straight out, and cannot be taken back.
    pub fn is_stream(&self) -> bool {
        replaceable(self.path).is_none()
    }

    /// The file's name, unless it is standard output.
    pub fn name(&self) -> Option<String> {
        (!self.is_standard()).then(|| self.path.display().to_string())
    }

    /// Fails if writing here would overwrite `path`, which is `what` and need not exist yet.
    pub fn spare(&self, path: &Path, what: &str) -> Result<(), Failure> {
        match (replaceable(self.path), replaceable(path)) {
            (Some(here), Some(there)) if here == there => {
                Err(Failure::flag(self.flag, format!("it would overwrite {what}")))
            }
            _ => Ok(()),
        }
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        Failure::writing(self.flag, self.path, error)
    }

    /// Fails if the file could not be created.
    pub fn probe(&self) -> Result<(), Failure> {
        let Some(target) = replaceable(self.path) else { return Ok(()) };
        self.interrupt.defer(|| draft(&target).map(drop)).map_err(|error| self.failure(&error))
    }

    pub fn write_text(&self, text: &str) -> Result<(), Failure> {
        self.write(|out| Ok(out.write_all(text.as_bytes())?))
    }

    /// Has `fill` write a draft beside the file, and puts that in its place only if all went well.
    /// A reader that has gone away is no failure: the command goes on to its own exit status.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
    ) -> Result<(), Failure> {
        match self.try_write(fill) {
            Ok(()) => Ok(()),
            Err(WriteError::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(WriteError::Io(error)) => Err(self.failure(&error)),
            Err(WriteError::Stopped(stopped)) => Err(stopped.into()),
        }
    }

    fn try_write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(BUFFER, out);
            fill(&mut out)?;
            Ok(out.flush()?)
        };
        match replaceable(self.path) {
            None if self.is_standard() => buffered(&mut io::stdout().lock()),
            None => buffered(&mut File::options().append(true).open(self.path)?),
            Some(target) => self.interrupt.defer(|| {
                let mut draft = draft(&target)?;
                buffered(draft.as_file_mut())?;
                draft.persist(&target).map_err(io::Error::from)?;
                Ok(())
            }),
        }
    }
}

/// A temporary file beside `target`, with the permissions that `target` has or would get.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    if target.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = target.parent().ok_or(io::ErrorKind::NotFound)?;
    let draft = tempfile::Builder::new()
        .prefix(".ludex-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        if existing.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(draft)
}
