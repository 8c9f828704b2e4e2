//! What each platform's sound device is given to play.

/// Overwrites a buffer with the next samples, left and right in turn.
pub(super) type Fill = Box<dyn FnMut(&mut [f32]) + Send>;

/// Adapts stereo to a device with any number of channels and any type of sample.
#[cfg(any(windows, target_vendor = "apple", test))]
pub(super) fn spread<T>(stereo: &[f32], out: &mut [T], channels: usize, convert: fn(f32) -> T) {
    for (frame, &[left, right]) in out.chunks_mut(channels).zip(stereo.as_chunks().0) {
        let front = if channels == 1 { [(left + right) / 2.0, 0.0] } else { [left, right] };
        for (channel, sample) in frame.iter_mut().enumerate() {
            // A sample of 1 is one past the largest integer, which not every type survives.
            let value = front.get(channel).map_or(0.0, |it| it.clamp(-1.0, 1f32.next_down()));
            *sample = convert(value);
        }
    }
}
