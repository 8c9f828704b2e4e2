//! A priority queue for large items with lengths as keys.

use std::{cmp::Reverse, collections::BinaryHeap};

pub(in crate::space) struct Queue<T> {
    /// The key as an `f32`, above the item's place. One word compares and moves quickest.
    heap: BinaryHeap<Reverse<u64>>,
    items: Vec<T>,
    vacant: Vec<u32>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { heap: BinaryHeap::new(), items: Vec::new(), vacant: Vec::new() }
    }
}

impl<T: Copy> Queue<T> {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.items.clear();
        self.vacant.clear();
    }

    #[inline]
    pub fn push(&mut self, key: f64, item: T) {
        let place = self.vacant.pop().unwrap_or(self.items.len() as u32);
        match self.items.get_mut(place as usize) {
            Some(slot) => *slot = item,
            None => self.items.push(item),
        }
        let bits = (key as f32).max(0.0).abs().to_bits().saturating_sub(1);
        self.heap.push(Reverse(u64::from(bits) << 32 | u64::from(place)));
    }

    /// The key that would come next.
    pub fn least(&self) -> Option<f64> {
        self.heap.peek().map(|&Reverse(word)| key_of(word))
    }

    /// The key comes back rounded down, so a lower bound stays one.
    #[inline]
    pub fn pop(&mut self) -> Option<(f64, T)> {
        let Reverse(word) = self.heap.pop()?;
        self.vacant.push(word as u32);
        Some((key_of(word), self.items[word as u32 as usize]))
    }
}

#[inline]
fn key_of(word: u64) -> f64 {
    f32::from_bits((word >> 32) as u32).into()
}
