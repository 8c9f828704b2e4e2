//! Sound on Linux and the BSDs, through a PulseAudio or PipeWire server.
//!
//! This speaks the protocol itself, as the library's own client does not tell when the server goes.

use std::io::{BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::os::unix::{ffi::OsStringExt, net::UnixStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, ffi::CString, fs, time::Duration};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, ProtocolError, PulseError, SampleFormat, SampleSpec,
    SetClientNameReply, TagStructReader,
};

use super::stream::Fill;

const RATE: u32 = 48_000;
/// The bytes of a left and a right sample.
const FRAME: usize = 8;
const MILLISECOND: u32 = RATE / 1000 * FRAME as u32;
/// From a sample's making to its sounding, and the least that the server asks for at once.
const LATENCY: u32 = 50 * MILLISECOND;
const LEAST_REQUEST: u32 = 10 * MILLISECOND;
/// For an answer. Wireless headphones take some seconds to wake.
const PATIENCE: Duration = Duration::from_secs(10);

/// Plays on the user's server until the flag is set.
pub(super) fn play(make: impl FnOnce(u32) -> Fill, is_dropped: &AtomicBool) -> Result<(), String> {
    let sockets = sockets(|name| env::var(name).ok().filter(|it| !it.is_empty()));
    let socket = sockets.iter().find_map(|path| UnixStream::connect(path).ok());
    let socket = socket.ok_or("no PulseAudio or PipeWire server was found")?;
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
    play_through(socket, cookie, PATIENCE, make, is_dropped)
}

/// Where the server may be. If `PULSE_SERVER` names any, no other is wanted.
pub(super) fn sockets(variable: impl Fn(&str) -> Option<String>) -> Vec<PathBuf> {
    if let Some(servers) = variable("PULSE_SERVER") {
        // Each may start with its machine's name in braces.
        let servers = servers.split_whitespace().filter_map(|it| it.rsplit('}').next());
        let paths = servers.map(|it| PathBuf::from(it.trim_start_matches("unix:")));
        return paths.filter(|it| it.is_absolute()).collect();
    }
    let users = variable("XDG_RUNTIME_DIR").map(|it| Path::new(&it).join("pulse"));
    let folder = variable("PULSE_RUNTIME_PATH").map(PathBuf::from).or(users);
    folder.into_iter().chain(["/var/run/pulse".into()]).map(|it| it.join("native")).collect()
}

pub(super) fn play_through(
    socket: UnixStream,
    cookie: Option<Vec<u8>>,
    patience: Duration,
    make: impl FnOnce(u32) -> Fill,
    is_dropped: &AtomicBool,
) -> Result<(), String> {
    let play = || {
        socket.set_read_timeout(Some(patience))?;
        socket.set_write_timeout(Some(patience))?;
        let (from, to) = (BufReader::new(&socket), BufWriter::new(&socket));
        let mut server = Server { from, to, version: protocol::MAX_VERSION, message: Vec::new() };
        // A server that knows the user wants no cookie, but still one of the right length.
        let stream = server.open_stream(cookie.unwrap_or(vec![0; 256]))?;
        server.feed(&stream, make(RATE), is_dropped)
    };
    play().map_err(|error| format!("the sound server {}", what_it_did(&error)))
}

fn what_it_did(error: &ProtocolError) -> String {
    match error {
        ProtocolError::Io(error) if error.kind() == ErrorKind::WouldBlock => "does not answer",
        ProtocolError::Io(_) => "has gone away",
        ProtocolError::ServerError(PulseError::NoEntity) => "has no device to play on",
        ProtocolError::ServerError(PulseError::Killed) => "has ended the stream",
        ProtocolError::ServerError(why) => return format!("refused to play ({why:?})"),
        _ => "is not understood",
    }
    .into()
}

struct Server<'a> {
    from: BufReader<&'a UnixStream>,
    to: BufWriter<&'a UnixStream>,
    version: u16,
    message: Vec<u8>,
}

impl Server<'_> {
    fn open_stream(&mut self, cookie: Vec<u8>) -> Result<CreatePlaybackStreamReply, ProtocolError> {
        let auth = AuthParams { version: self.version, cookie, ..AuthParams::default() };
        self.version = self.version.min(self.ask::<AuthReply>(Command::Auth(auth))?.version);

        let program = env::current_exe().ok().and_then(|it| Some(it.file_stem()?.to_owned()));
        let name = program.and_then(|it| CString::new(it.into_vec()).ok());
        let mut props = Props::new();
        props.set(Prop::ApplicationName, name.as_deref().unwrap_or(c"unflat"));
        self.ask::<SetClientNameReply>(Command::SetClientName(props.clone()))?;

        props.set(Prop::MediaName, c"Game");
        props.set(Prop::MediaRole, c"game");
        let format = SampleFormat::Float32Le;
        self.ask(Command::CreatePlaybackStream(PlaybackStreamParams {
            sample_spec: SampleSpec { format, channels: 2, sample_rate: RATE },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: LATENCY,
                minimum_request_length: LEAST_REQUEST,
                ..BufferAttr::default()
            },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props,
            ..PlaybackStreamParams::default()
        }))
    }

    fn feed(
        &mut self,
        stream: &CreatePlaybackStreamReply,
        mut fill: Fill,
        is_dropped: &AtomicBool,
    ) -> Result<(), ProtocolError> {
        let (mut wanted, mut samples, mut bytes) =
            (stream.requested_bytes as usize, Vec::new(), Vec::new());
        while !is_dropped.load(Ordering::Relaxed) {
            if wanted >= FRAME {
                samples.resize(wanted.min(LATENCY as usize) / FRAME * 2, 0.0);
                fill(&mut samples);
                bytes.clear();
                bytes.extend(samples.iter().flat_map(|it| it.to_le_bytes()));
                protocol::write_memblock(&mut self.to, stream.channel, &bytes, 0)?;
                self.to.flush()?;
                wanted -= bytes.len();
                continue;
            }
            // A suspended device asks for nothing, for any length of time.
            let is_idle = |kind| matches!(kind, ErrorKind::WouldBlock | ErrorKind::Interrupted);
            if self.from.fill_buf().is_err_and(|error| is_idle(error.kind())) {
                continue;
            }
            match self.receive()? {
                Some((Command::Request(request), _)) => wanted += request.length as usize,
                Some((Command::PlaybackStreamKilled(_), _)) => {
                    return Err(ProtocolError::ServerError(PulseError::Killed));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R, ProtocolError> {
        let version = self.version;
        protocol::write_command_message(&mut self.to, 0, &command, version)?;
        self.to.flush()?;
        loop {
            match self.receive()? {
                Some((Command::Reply, mut rest)) => {
                    return TagStructReader::new(&mut rest, version).read();
                }
                Some((Command::Error(why), _)) => return Err(ProtocolError::ServerError(why)),
                _ => {}
            }
        }
    }

    /// The next message, if it is of a known kind, and what is left of its bytes.
    fn receive(&mut self) -> Result<Option<(Command, &[u8])>, ProtocolError> {
        let length = protocol::read_descriptor(&mut self.from)?.length as usize;
        if length > protocol::MAX_MEMBLOCKQ_LENGTH {
            return Err(ProtocolError::Invalid("too long".into()));
        }
        self.message.resize(length, 0);
        self.from.read_exact(&mut self.message)?;
        let mut rest = self.message.as_slice();
        let command = Command::read_tag_prefixed(&mut rest, self.version);
        Ok(command.ok().map(|(_, command)| (command, rest)))
    }
}
