//! Channels, and a sound server of the test's own that misbehaves. `tests/all` has a real one.

use super::stream::spread;

#[test]
fn stereo_is_spread_over_any_number_of_channels() {
    let over = |channels| {
        let mut out = vec![7; 2 * channels];
        spread(&[0.5, -0.25, 3.0, -3.0], &mut out, channels, |it| (it * 128.0) as i32);
        out
    };
    assert_eq!(over(1), [16, 0]);
    assert_eq!(over(2), [64, -32, 127, -128]);
    assert_eq!(over(4), [64, -32, 0, 0, 127, -128, 0, 0]);
}

#[cfg(not(any(windows, target_vendor = "apple")))]
mod server {
    use std::io::{BufReader, Read, Write};
    use std::os::unix::net::UnixStream;
    use std::{path::PathBuf, sync::mpsc, time::Duration};

    use pulseaudio::protocol::{self, Command, MAX_VERSION, PulseError};

    use crate::app::speaker::{device::Device, pulse, stream::Fill};

    /// Only a failing test waits this long.
    const LONG: Duration = Duration::from_secs(120);

    /// The server's end, and a device that plays 0, 1, 2 and so on.
    struct Rig {
        socket: BufReader<UnixStream>,
        device: Device,
        woken: mpsc::Receiver<()>,
    }

    impl Rig {
        fn new(patience: Duration) -> Self {
            let ((ours, theirs), (wake, woken)) = (UnixStream::pair().unwrap(), mpsc::channel());
            ours.set_read_timeout(Some(LONG)).unwrap();
            let mut count = (0u16..).map(f32::from);
            let fill: Fill = Box::new(move |out| out.fill_with(|| count.next().unwrap()));
            let device = Device::run(
                move |flag| pulse::play_through(theirs, None, patience, |_| fill, flag),
                move || wake.send(()).unwrap(),
            );
            Self { socket: BufReader::new(ours), device, woken }
        }

        /// With a stream open, which has been asked for nothing yet.
        fn playing() -> Self {
            let mut rig = Self::new(LONG);
            rig.answer(&protocol::AuthReply { version: MAX_VERSION, ..Default::default() });
            rig.answer(&protocol::SetClientNameReply { client_id: 1 });
            let sample_spec = protocol::SampleSpec {
                format: protocol::SampleFormat::Float32Le,
                channels: 2,
                sample_rate: 48_000,
            };
            rig.answer(&protocol::CreatePlaybackStreamReply { sample_spec, ..Default::default() });
            rig
        }

        fn answer(&mut self, reply: &impl protocol::CommandReply) {
            let (number, _) =
                protocol::read_command_message(&mut self.socket, MAX_VERSION).unwrap();
            protocol::write_reply_message(self.socket.get_mut(), number, reply, MAX_VERSION)
                .unwrap();
        }

        fn say(&mut self, command: &Command) {
            protocol::write_command_message(self.socket.get_mut(), 0, command, MAX_VERSION)
                .unwrap();
        }

        fn request(&mut self, length: u32) -> Vec<f32> {
            self.say(&Command::Request(protocol::Request { channel: 0, length }));
            let length = protocol::read_descriptor(&mut self.socket).unwrap().length;
            let mut bytes = vec![0; length as usize];
            self.socket.read_exact(&mut bytes).unwrap();
            bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
        }

        #[track_caller]
        fn fails(&self, words: &str) {
            self.woken.recv_timeout(LONG).unwrap();
            let failure = self.device.take_failure().unwrap().to_string();
            assert_eq!(failure, format!("There is no sound: the sound server {words}"));
            assert_eq!(self.device.take_failure(), None);
        }
    }

    #[test]
    fn requests_get_whole_frames_in_order_until_the_device_is_dropped() {
        let mut rig = Rig::playing();
        assert_eq!(rig.request(20), [0.0, 1.0, 2.0, 3.0]);
        rig.say(&Command::Started(0));
        assert_eq!(rig.request(4), [4.0, 5.0]);
        assert_eq!(rig.device.take_failure(), None);

        let Rig { mut socket, device, woken } = rig;
        drop(device);
        // It may have hung up already.
        protocol::write_command_message(socket.get_mut(), 0, &Command::Started(0), MAX_VERSION)
            .ok();
        assert_eq!(woken.recv_timeout(LONG), Err(mpsc::RecvTimeoutError::Disconnected));
    }

    #[test]
    fn each_way_to_fail_is_told_once() {
        Rig::new(Duration::from_millis(20)).fails("does not answer");

        let mut rig = Rig::new(LONG);
        rig.socket.get_mut().write_all(b"This is not a sound server.").unwrap();
        rig.fails("is not understood");

        let mut rig = Rig::new(LONG);
        protocol::write_error(rig.socket.get_mut(), 0, &PulseError::AccessDenied).unwrap();
        rig.fails("refused to play (AccessDenied)");

        let mut rig = Rig::playing();
        rig.say(&Command::PlaybackStreamKilled(0));
        rig.fails("has ended the stream");

        let mut rig = Rig::playing();
        rig.request(8);
        rig.socket.get_ref().shutdown(std::net::Shutdown::Both).unwrap();
        rig.fails("has gone away");
    }

    #[test]
    fn a_named_server_is_the_only_one_that_is_tried() {
        let with = |server: Option<&str>| {
            pulse::sockets(|name| match name {
                "PULSE_SERVER" => server.map(Into::into),
                _ => (name == "XDG_RUNTIME_DIR").then(|| "/user".into()),
            })
        };
        assert_eq!(with(None)[0], PathBuf::from("/user/pulse/native"));
        assert_eq!(with(Some("unix:/a /b {id}unix:/c")), ["/a", "/b", "/c"].map(PathBuf::from));
        assert!(with(Some("tcp:far")).is_empty());
    }
}
