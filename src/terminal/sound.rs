//! Sounds, synthesised here and played by whichever audio player the system has.

use std::f32::consts::TAU;
use std::io::{self, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};

use crate::ui::Sound;

const RATE: u32 = 22_050;
/// Each is given the path of a WAV file. On standard input, `pw-play` would ignore the header and `afplay` takes none.
const PLAYERS: [(&str, &[&str]); 6] = [
    ("paplay", &[]),
    ("pw-play", &[]),
    ("afplay", &[]),
    ("aplay", &["-q"]),
    ("play", &["-q"]),
    ("ffplay", &["-nodisp", "-autoexit", "-loglevel", "quiet"]),
];

/// The few sounds that are worth the terminal's bell when there is no player.
pub fn rings_bell(sound: Sound) -> bool {
    matches!(sound, Sound::Hurry | Sound::Win | Sound::Loss)
}

/// Each note's pitch, in semitones from concert A, and its length in milliseconds.
fn tune(sound: Sound) -> &'static [(i8, u32)] {
    match sound {
        Sound::Buy => &[(14, 45), (19, 90)],
        Sound::Sell => &[(12, 45), (5, 90)],
        Sound::Refused => &[(-14, 110)],
        Sound::Upgrade => &[(3, 70), (7, 70), (10, 70), (15, 220)],
        Sound::Announcement => &[(10, 70), (17, 160)],
        Sound::Hurry => &[(12, 90), (12, 90)],
        Sound::Fight => &[(-12, 110), (-5, 220)],
        Sound::Win => &[(3, 110), (7, 110), (10, 300)],
        Sound::Loss => &[(0, 140), (-4, 140), (-9, 320)],
    }
}

/// A sound as a 16-bit mono WAV file: plucked tones with a little of their octave.
fn synthesise(sound: Sound, volume: u8) -> Vec<u8> {
    let samples = tune(sound).iter().flat_map(|&(pitch, millis)| {
        let hertz = 440.0 * (f32::from(pitch) / 12.0).exp2();
        let count = RATE * millis / 1000;
        (0..count).map(move |index| {
            let phase = TAU * hertz * index as f32 / RATE as f32;
            let envelope = (index as f32 / 80.0).min(1.0) * (1.0 - index as f32 / count as f32).powi(2);
            ((phase.sin() + 0.3 * (2.0 * phase).sin()) * envelope * f32::from(volume) * 160.0) as i16
        })
    });
    let data: Vec<u8> = samples.flat_map(i16::to_le_bytes).collect();
    let length = data.len() as u32;
    let word = u32::to_le_bytes;
    // PCM in one channel; then two bytes and sixteen bits to a sample.
    let format = [word(16), word(0x0001_0001), word(RATE), word(RATE * 2), word(0x0010_0002)].concat();
    [b"RIFF", &word(36 + length)[..], b"WAVEfmt ", &format, b"data", &word(length), &data].concat()
}

fn play_with((program, arguments): (&str, &[&str]), wav: &[u8]) -> io::Result<ExitStatus> {
    let mut file = tempfile::Builder::new().prefix("elements").suffix(".wav").tempfile()?;
    file.write_all(wav)?;
    let mut command = Command::new(program);
    command.args(arguments).arg(file.path());
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()
}

/// Plays sounds one after another on a thread of its own, and drops those that would come too late.
pub struct Speaker {
    sounds: SyncSender<(Sound, u8)>,
    mute: Arc<AtomicBool>,
}

impl Speaker {
    pub fn start() -> Self {
        let (sounds, inbox) = mpsc::sync_channel::<(Sound, u8)>(1);
        let mute = Arc::new(AtomicBool::new(false));
        let failed = Arc::clone(&mute);
        std::thread::spawn(move || {
            let mut players = PLAYERS.into_iter().peekable();
            for (sound, volume) in inbox {
                let wav = synthesise(sound, volume);
                while players.next_if(|&player| !play_with(player, &wav).is_ok_and(|status| status.success())).is_some()
                {
                }
                failed.store(players.peek().is_none(), Ordering::Relaxed);
            }
        });
        Self { sounds, mute }
    }

    /// False once every player has failed.
    pub fn play(&self, sound: Sound, volume: u8) -> bool {
        let _ = self.sounds.try_send((sound, volume));
        !self.mute.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cue_is_a_well_formed_wav_whose_peak_follows_the_volume() {
        let peak = |wav: &[u8]| wav[44..].as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample)).max().unwrap();
        let (quiet, loud) = (synthesise(Sound::Win, 20), synthesise(Sound::Win, 100));
        assert_eq!((&loud[..4], &loud[8..16], &loud[36..40]), (&b"RIFF"[..], &b"WAVEfmt "[..], &b"data"[..]));
        assert_eq!(loud[40..44], (loud.len() as u32 - 44).to_le_bytes());
        assert_eq!(peak(&loud) / peak(&quiet), 5);
        assert!(peak(&loud) < i16::MAX, "the loudest setting must not clip");
    }
}
