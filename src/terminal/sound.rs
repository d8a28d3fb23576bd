//! Sounds, synthesised here and played by whichever audio player the system has.

use std::f32::consts::TAU;
use std::io::{self, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};

use crate::ui::Sound;

const SAMPLES_PER_SECOND: u32 = 22_050;

/// A program that plays sound files.
struct AudioPlayer {
    program: &'static str,
    arguments: &'static [&'static str],
}

/// Each is given the path of a WAV file. On standard input, `pw-play` would ignore the header and `afplay` takes none.
const PLAYERS: [AudioPlayer; 6] = [
    AudioPlayer { program: "paplay", arguments: &[] },
    AudioPlayer { program: "pw-play", arguments: &[] },
    AudioPlayer { program: "afplay", arguments: &[] },
    AudioPlayer { program: "aplay", arguments: &["-q"] },
    AudioPlayer { program: "play", arguments: &["-q"] },
    AudioPlayer { program: "ffplay", arguments: &["-nodisp", "-autoexit", "-loglevel", "quiet"] },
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

/// A sound as a WAV file.
fn synthesise(sound: Sound, volume: u8) -> Vec<u8> {
    let samples = tune(sound).iter().flat_map(|&(pitch, millis)| plucked_note(pitch, millis, volume));
    wav_file(samples)
}

/// The samples of a tone with a little of its octave, which starts sharply and dies away.
fn plucked_note(pitch: i8, millis: u32, volume: u8) -> impl Iterator<Item = i16> {
    const RISING_SAMPLES: f32 = 80.0;
    const AMPLITUDE_PER_VOLUME: f32 = 160.0;
    let hertz = 440.0 * (f32::from(pitch) / 12.0).exp2();
    let count = SAMPLES_PER_SECOND * millis / 1000;
    (0..count).map(move |index| {
        let phase = TAU * hertz * index as f32 / SAMPLES_PER_SECOND as f32;
        let wave = phase.sin() + 0.3 * (2.0 * phase).sin();
        let rise = (index as f32 / RISING_SAMPLES).min(1.0);
        let decay = (1.0 - index as f32 / count as f32).powi(2);
        (wave * (rise * decay) * f32::from(volume) * AMPLITUDE_PER_VOLUME) as i16
    })
}

fn wav_file(samples: impl Iterator<Item = i16>) -> Vec<u8> {
    const PCM: u16 = 1;
    const CHANNELS: u16 = 1;
    const BYTES_PER_SAMPLE: u16 = 2;
    let bytes_per_second = SAMPLES_PER_SECOND * u32::from(BYTES_PER_SAMPLE);
    let mut format = Vec::new();
    format.extend(PCM.to_le_bytes());
    format.extend(CHANNELS.to_le_bytes());
    format.extend(SAMPLES_PER_SECOND.to_le_bytes());
    format.extend(bytes_per_second.to_le_bytes());
    format.extend(BYTES_PER_SAMPLE.to_le_bytes());
    format.extend((8 * BYTES_PER_SAMPLE).to_le_bytes());
    let data: Vec<u8> = samples.flat_map(i16::to_le_bytes).collect();
    let contents = [b"WAVE".to_vec(), riff_chunk(b"fmt ", &format), riff_chunk(b"data", &data)];
    riff_chunk(b"RIFF", &contents.concat())
}

fn riff_chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    let length = (contents.len() as u32).to_le_bytes();
    [name.as_slice(), &length, contents].concat()
}

impl AudioPlayer {
    fn play(&self, wav: &[u8]) -> io::Result<ExitStatus> {
        let mut file = tempfile::Builder::new().prefix("elements").suffix(".wav").tempfile()?;
        file.write_all(wav)?;
        let mut command = Command::new(self.program);
        command.args(self.arguments).arg(file.path());
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()
    }
}

/// Plays sounds one after another on a thread of its own, and drops those that would come too late.
pub struct Speaker {
    /// Each sound with its volume.
    sounds: SyncSender<(Sound, u8)>,
    has_no_player: Arc<AtomicBool>,
}

impl Speaker {
    pub fn start() -> Self {
        let (sounds, inbox) = mpsc::sync_channel(1);
        let speaker = Self { sounds, has_no_player: Arc::default() };
        let has_no_player = Arc::clone(&speaker.has_no_player);
        std::thread::spawn(move || play_all(inbox, &has_no_player));
        speaker
    }

    /// False once every player has failed.
    pub fn play(&self, sound: Sound, volume: u8) -> bool {
        let _ = self.sounds.try_send((sound, volume));
        !self.has_no_player.load(Ordering::Relaxed)
    }
}

/// Each sound goes to the first player that works. One that has failed is not tried again.
fn play_all(inbox: Receiver<(Sound, u8)>, has_no_player: &AtomicBool) {
    let mut players = PLAYERS.as_slice();
    for (sound, volume) in inbox {
        let wav = synthesise(sound, volume);
        while let [player, others @ ..] = players {
            if player.play(&wav).is_ok_and(|status| status.success()) {
                break;
            }
            players = others;
        }
        has_no_player.store(players.is_empty(), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cue_is_a_well_formed_wav_whose_peak_follows_the_volume() {
        let peak = |wav: &[u8]| wav[44..].as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample)).max().unwrap();
        let quiet = synthesise(Sound::Win, 20);
        let loud = synthesise(Sound::Win, 100);
        assert_eq!((&loud[..4], &loud[8..16], &loud[36..40]), (&b"RIFF"[..], &b"WAVEfmt "[..], &b"data"[..]));
        assert_eq!(loud[40..44], (loud.len() as u32 - 44).to_le_bytes());
        assert_eq!(peak(&loud) / peak(&quiet), 5);
        assert!(peak(&loud) < i16::MAX, "the loudest setting must not clip");
    }
}
