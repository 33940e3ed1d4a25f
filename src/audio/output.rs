//! Plays the mix on the default audio device, as devices come, go and change.
//!
//! kira's own back end tries once to replace a lost device, and stays silent if none is there yet.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind};
use kira::backend::{Backend, Renderer};

const FIRST_RATE: u32 = 48_000;
/// How often the thread looks at its stream, and at the system's devices.
const LOOK: Duration = Duration::from_millis(50);
const SEARCH: Duration = Duration::from_millis(500);
/// A stream that asks for no samples for this long has died without saying so.
const STALL: Duration = Duration::from_secs(2);

/// kira's back end. Dropping it ends its thread.
pub struct Output(Option<Sender<()>>);

impl Backend for Output {
    type Settings = ();
    type Error = std::io::Error;

    fn setup((): (), _: usize) -> Result<(Self, u32), Self::Error> {
        Ok((Self(None), FIRST_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        let (sender, dropped) = mpsc::channel();
        self.0 = Some(sender);
        let mix = Mix { renderer, rate: FIRST_RATE, rendered_at: Instant::now() };
        // A device can take seconds to open, so not even the first is waited for.
        let thread = std::thread::Builder::new().name("audio devices".to_owned());
        thread.spawn(move || follow_devices(&Arc::new(Mutex::new(mix)), &dropped)).map(drop)
    }
}

struct Mix {
    renderer: Renderer,
    rate: u32,
    rendered_at: Instant,
}

impl Mix {
    fn render(&mut self, samples: &mut [f32], channels: u16) {
        self.renderer.on_start_processing();
        self.renderer.process(samples, channels);
        self.rendered_at = Instant::now();
    }

    /// Lets sounds run out unheard, or they would all start together on the next device.
    fn skip_to_now(&mut self) {
        let frames = self.rendered_at.elapsed().min(STALL).as_secs_f32() * self.rate as f32;
        self.render(&mut vec![0.0; frames as usize], 1);
    }
}

fn lock(mix: &Mutex<Mix>) -> MutexGuard<'_, Mix> {
    mix.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Connection {
    _stream: cpal::Stream,
    device: Option<cpal::DeviceId>,
    has_failed: Arc<AtomicBool>,
}

impl Connection {
    fn open(mix: &Arc<Mutex<Mix>>) -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        {
            let mut mix = lock(mix);
            mix.rate = config.sample_rate;
            mix.renderer.on_change_sample_rate(config.sample_rate);
        }
        let (mix, has_failed) = (Arc::clone(mix), Arc::new(AtomicBool::new(false)));
        let failure = Arc::clone(&has_failed);
        let on_error = move |error: cpal::Error| {
            if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated)
            {
                failure.store(true, Ordering::Relaxed);
            }
        };
        let fill = move |samples: &mut [f32], _: &_| lock(&mix).render(samples, config.channels);
        let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream, device: device.id().ok(), has_failed })
    }

    fn is_good(&self, mix: &Mutex<Mix>) -> bool {
        let default = || cpal::default_host().default_output_device().and_then(|it| it.id().ok());
        // macOS moves the stream to a new default itself, and crackles if it is asked which that is.
        let is_default = cfg!(target_os = "macos") || default() == self.device;
        is_default
            && !self.has_failed.load(Ordering::Relaxed)
            && lock(mix).rendered_at.elapsed() < STALL
    }
}

fn follow_devices(mix: &Arc<Mutex<Mix>>, dropped: &Receiver<()>) {
    let (mut connection, mut was_heard) = (None::<Connection>, true);
    let mut next_search = Instant::now();
    loop {
        if Instant::now() >= next_search {
            // ALSA would print a screenful about a missing device.
            #[cfg(target_os = "linux")]
            let _alsa_messages = alsa::Output::local_error_handler();
            if connection.take_if(|it| !it.is_good(mix)).is_some() {
                lock(mix).skip_to_now();
            }
            connection = connection.or_else(|| Connection::open(mix));
            if std::mem::replace(&mut was_heard, connection.is_some()) && connection.is_none() {
                log::warn!("there is no audio device, so the game is silent until there is one");
            }
            next_search = Instant::now() + SEARCH;
        }
        if dropped.recv_timeout(LOOK) != Err(RecvTimeoutError::Timeout) {
            return;
        }
        if connection.is_none() {
            lock(mix).skip_to_now();
        }
    }
}
