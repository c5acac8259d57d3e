//! Replacing files all together or not at all: write beside each, sync, and rename over them.

use std::{
    collections::HashSet,
    fs,
    fs::File,
    io,
    io::Write,
    path::{Path, PathBuf},
};

use crate::base::{
    control::{CleanUp, Control},
    error::{Error, Result},
};
use tempfile::{NamedTempFile, TempPath};

/// Systems give up on a chain of links at about this length.
const MOST_LINKS: usize = 40;

/// What a path comes to when its links are followed.
enum Resolved {
    /// A file, which need not exist yet.
    File(PathBuf),
    /// One of this process's open files by its number, as `/dev/stdout` is. The shell has opened it,
    /// perhaps for appending.
    Descriptor(String),
    /// A device or a pipe, or else a folder, which opening will refuse.
    Special,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn resolve(path: &Path) -> Resolved {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let lists_descriptors =
            |folder: PathBuf| folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
        if fs::canonicalize(folder_of(&path)).is_ok_and(lists_descriptors) {
            return Resolved::Descriptor(path.file_name().unwrap_or_default().to_string_lossy().into());
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file()) => break,
            Err(_) => return Resolved::File(path),
        }
    }
    Resolved::Special
}

/// Whether `path` must be written to, and not replaced.
pub(crate) fn is_special(path: &Path) -> bool {
    !matches!(resolve(path), Resolved::File(_))
}

/// Whether two paths lead to one file, or to the place of one that is not there yet.
pub(crate) fn is_one_file(one: &Path, other: &Path) -> bool {
    let is_same = |one: &Path, other: &Path| same_file::is_same_file(one, other).unwrap_or(false);
    // Opening a pipe to ask could wait for ever.
    if one.exists() || other.exists() {
        return one.is_file() && other.is_file() && is_same(one, other);
    }
    let (Resolved::File(one), Resolved::File(other)) = (resolve(one), resolve(other)) else { return false };
    one.file_name() == other.file_name() && folder_of(&one).is_dir() && is_same(folder_of(&one), folder_of(&other))
}

fn in_file(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::from(error).in_file(path.display())
}

pub(crate) fn check_writable(path: &Path) -> Result<()> {
    match resolve(path) {
        // The trial file has no name, so an interrupt cannot leave it behind.
        Resolved::File(target) => tempfile::tempfile_in(folder_of(&target)).and(old_permissions(&target)).map(drop),
        _ if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => Ok(()),
    }
    .map_err(in_file(path))
}

/// Makes `path` hold what `write` writes, or leaves it as it was.
#[cfg(feature = "book")]
pub(crate) fn replace<T>(path: &Path, control: &Control, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    replace_all(&[path.into()], control, |outs| write(&mut outs[0]))
}

/// Makes each of `paths` hold what `write` writes to it, or leaves them all as they were.
pub(crate) fn replace_all<T>(
    paths: &[PathBuf],
    control: &Control,
    write: impl FnOnce(&mut [&mut dyn Write]) -> Result<T>,
) -> Result<T> {
    let (written, staged) = stage(paths, control, write)?;
    commit(staged, &[], control).map(|()| written)
}

/// New contents that wait beside their file. They vanish unless they are [committed](commit).
pub(crate) struct Staged {
    target: PathBuf,
    contents: TempPath,
    /// After the contents, so that it is dropped after them.
    _guard: Option<CleanUp>,
}

/// Has `write` write the new contents of `paths`, and changes none of those yet.
pub(crate) fn stage<T>(
    paths: &[PathBuf],
    control: &Control,
    write: impl FnOnce(&mut [&mut dyn Write]) -> Result<T>,
) -> Result<(T, Vec<Staged>)> {
    paths.iter().try_for_each(|path| check_writable(path))?;
    let mut outputs =
        paths.iter().map(|path| Output::open(path, control).map_err(in_file(path))).collect::<Result<Vec<_>>>()?;
    let written = write(&mut outputs.iter_mut().map(|output| output as &mut dyn Write).collect::<Vec<_>>());
    control.check()?;
    let written =
        written.map_err(|error| if error.io_kind().is_some() { error.in_file(paths[0].display()) } else { error })?;

    let mut staged = Vec::new();
    for (output, path) in outputs.into_iter().zip(paths) {
        if let Output::Pending(mut pending) = output {
            pending.file().and_then(|file| file.sync_all()).map_err(in_file(path))?;
            let contents = pending.file.take().expect("it has been synced").into_temp_path();
            staged.push(Staged { target: pending.target, contents, _guard: pending.guard });
        }
    }
    Ok((written, staged))
}

/// A file that has been replaced or removed, and what it held.
struct Changed {
    target: PathBuf,
    existed: bool,
    old: Option<NamedTempFile<()>>,
}

impl Changed {
    /// With `keeps_old`, the old contents get a second name until this is dropped.
    fn before(target: &Path, keeps_old: bool) -> Self {
        let keep = |name: &Path| fs::hard_link(target, name).or_else(|_| fs::copy(target, name).map(drop));
        let existed = target.exists();
        let old = (existed && keeps_old).then(|| temporary().make_in(folder_of(target), keep).ok()).flatten();
        Self { target: target.into(), existed, old }
    }

    /// This is the last resort, so its own failure has nowhere to go.
    fn put_back(self) {
        match self.old {
            Some(old) => _ = old.persist(&self.target),
            None if !self.existed => _ = fs::remove_file(&self.target),
            None => {}
        }
    }
}

/// Puts all `staged` files in place, and removes the `stale` ones. If one step fails, those before it are undone.
pub(crate) fn commit(staged: Vec<Staged>, stale: &[PathBuf], control: &Control) -> Result<()> {
    control.check()?;
    let (steps, mut done) = (staged.len() + stale.len(), Vec::new());
    let (mut places, mut guards) = (HashSet::new(), Vec::new());
    let change_all = || {
        for Staged { target, contents, _guard } in staged {
            guards.push(_guard);
            // Links, or a system that ignores case, can make one file of two names.
            if fs::canonicalize(&target).is_ok_and(|place| places.contains(&place)) {
                return Err(
                    Error::usage("two of the files to write are one; give each its own name").in_file(target.display())
                );
            }
            let changed = Changed::before(&target, done.len() + 1 < steps);
            contents.persist(&target).map_err(|failure| in_file(&target)(failure.error))?;
            places.extend(fs::canonicalize(&target));
            done.push(changed);
        }
        for path in stale {
            let changed = Changed::before(path, true);
            fs::remove_file(path).map_err(in_file(path))?;
            done.push(changed);
        }
        Ok(())
    };
    let result = change_all();
    done.into_iter().rev().filter(|_| result.is_err()).for_each(Changed::put_back);
    result
}

enum Output<'a> {
    Pending(PendingFile<'a>),
    Stream(Box<dyn Write>),
}

impl<'a> Output<'a> {
    fn open(path: &Path, control: &'a Control) -> io::Result<Self> {
        Ok(match resolve(path) {
            Resolved::File(target) => Self::Pending(PendingFile { target, control, file: None, guard: None }),
            Resolved::Descriptor(number) if number == "1" => Self::Stream(Box::new(io::stdout())),
            Resolved::Descriptor(number) if number == "2" => Self::Stream(Box::new(io::stderr())),
            Resolved::Descriptor(_) => Self::Stream(Box::new(File::options().append(true).open(path)?)),
            Resolved::Special => Self::Stream(Box::new(File::options().write(true).open(path)?)),
        })
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Pending(pending) => pending.file()?.write(bytes),
            Self::Stream(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Pending(_) => Ok(()),
            Self::Stream(stream) => stream.flush(),
        }
    }
}

/// The new contents. Their file appears with the first byte, so that work which fails or is killed
/// before then leaves nothing behind.
struct PendingFile<'a> {
    target: PathBuf,
    control: &'a Control,
    file: Option<NamedTempFile>,
    /// After the file, so that it is dropped after it.
    guard: Option<CleanUp>,
}

impl PendingFile<'_> {
    fn file(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => {
                self.guard = Some(self.control.begin_clean_up().ok_or_else(|| io::Error::other("cancelled"))?);
                create_beside(&self.target)?
            }
        };
        Ok(self.file.insert(file).as_file_mut())
    }
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".hedgerow-").suffix(".tmp");
    builder
}

/// Those of the file that is to be replaced, if there is one. Renaming would get past its write protection, so that is
/// an error here.
fn old_permissions(target: &Path) -> io::Result<Option<fs::Permissions>> {
    let Ok(old) = fs::metadata(target) else { return Ok(None) };
    File::options().append(true).open(target)?;
    Ok(Some(old.permissions()))
}

fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Opened here, since `tempfile` would make the file private, whatever the umask says.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let file = temporary().make_in(folder_of(target), create)?;
    if let Some(permissions) = old_permissions(target)? {
        file.as_file().set_permissions(permissions)?;
    }
    Ok(file)
}
