//! Seeded snake maps. Seeds are a public promise, so nothing here may change what a seed gives.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::board::Layout;
use crate::cell::{Cell, Direction};

const INNER_WALLS: usize = 20;

pub(super) struct MapShape {
    pub rows: i32,
    pub cols: i32,
    /// The symmetry that swaps the two starts, and that the walls keep so that neither seat is favoured.
    pub mirror: fn(Cell) -> Cell,
}

impl MapShape {
    pub(super) fn starts(&self) -> [Cell; 2] {
        [Cell::new(self.rows - 2, 1), Cell::new(1, self.cols - 2)]
    }

    pub(super) fn generate(&self, seed: u64) -> Layout {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut random = ChaCha8Rng::from_seed(key);
        loop {
            let layout = self.scatter_walls(&mut random);
            if self.is_connected(&layout) {
                return layout;
            }
        }
    }

    fn scatter_walls(&self, random: &mut ChaCha8Rng) -> Layout {
        let mut layout = Layout::open(self.rows, self.cols);
        for cell in layout.cells() {
            if [0, self.rows - 1].contains(&cell.row) || [0, self.cols - 1].contains(&cell.col) {
                layout.add_wall(cell);
            }
        }
        // Raw ChaCha output is fixed by its specification; `rand`'s ranges may change between versions.
        let mut inside = |side: i32| 1 + (random.next_u32() % (side as u32 - 2)) as i32;
        let mut missing = INNER_WALLS;
        while missing > 0 {
            let cell = Cell::new(inside(self.rows), inside(self.cols));
            let image = (self.mirror)(cell);
            let count = if cell == image { 1 } else { 2 };
            if count <= missing && !layout.is_wall(cell) && !self.starts().contains(&cell) {
                layout.add_wall(cell);
                layout.add_wall(image);
                missing -= count;
            }
        }
        layout
    }

    fn is_connected(&self, layout: &Layout) -> bool {
        let mut flooded = layout.clone();
        let mut frontier = vec![self.starts()[0]];
        while let Some(cell) = frontier.pop() {
            if flooded.is_free(cell) {
                flooded.add_wall(cell);
                frontier.extend(Direction::ALL.map(|direction| cell.step(direction)));
            }
        }
        flooded.cells().all(|cell| flooded.is_wall(cell))
    }
}
