//! Which pair to decide next: the one most active in recent conflicts, kept in a binary heap.

/// Each conflict counts this much more than the one before, which is the same as older ones fading.
const GROWTH: f64 = 1.0 / 0.95;
/// Activities are scaled down before they overflow.
const CEILING: f64 = 1e100;

pub(super) struct Order {
    activity: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    /// Where each pair is in the heap.
    place: Vec<Option<u32>>,
}

impl Order {
    pub(super) fn new(pairs: usize) -> Self {
        let heap: Vec<u32> = (0..pairs as u32).collect();
        let place = heap.iter().copied().map(Some).collect();
        Self { activity: vec![0.0; pairs], increment: 1.0, heap, place }
    }

    /// Notes that `pair` took part in the present conflict.
    pub(super) fn bump(&mut self, pair: usize) {
        self.activity[pair] += self.increment;
        if let Some(place) = self.place[pair] {
            self.rise(pair as u32, place as usize);
        }
    }

    pub(super) fn end_conflict(&mut self) {
        self.increment *= GROWTH;
        if self.increment > CEILING {
            self.activity.iter_mut().for_each(|activity| *activity /= CEILING);
            self.increment /= CEILING;
        }
    }

    pub(super) fn insert(&mut self, pair: usize) {
        if self.place[pair].is_none() {
            self.heap.push(pair as u32);
            self.rise(pair as u32, self.heap.len() - 1);
        }
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        if top != last {
            self.sink(last);
        }
        self.place[top as usize] = None;
        Some(top as usize)
    }

    fn outranks(&self, a: u32, b: u32) -> bool {
        self.activity[a as usize] > self.activity[b as usize]
    }

    fn put(&mut self, pair: u32, place: usize) {
        self.heap[place] = pair;
        self.place[pair as usize] = Some(place as u32);
    }

    fn rise(&mut self, pair: u32, mut place: usize) {
        while place > 0 && self.outranks(pair, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(pair, place);
    }

    /// Puts `pair` in the vacant top, and lets it down.
    fn sink(&mut self, pair: u32) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).filter(|&&right| self.outranks(right, left));
            let child = 2 * place + 1 + usize::from(right.is_some());
            if !self.outranks(self.heap[child], pair) {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(pair, place);
    }
}
