use std::collections::HashSet;

use boardwire_games::{Cell, Direction, GameKind, Layout, Position};

const SEEDS: u64 = 10_000;

#[test]
fn square_maps_are_fair_and_connected() {
    check_maps(GameKind::SNAKE, 13, |cell| Cell::new(cell.col, cell.row));
}

#[test]
fn wide_maps_are_fair_and_connected() {
    check_maps(GameKind::SNAKE_WIDE, 14, |cell| Cell::new(12 - cell.row, 13 - cell.col));
}

fn check_maps(kind: GameKind, cols: i32, mirror: fn(Cell) -> Cell) {
    let starts = [Cell::new(11, 1), Cell::new(1, cols - 2)];
    let is_inner = |cell: &Cell| (1..12).contains(&cell.row) && (1..cols - 1).contains(&cell.col);
    let mut distinct = HashSet::new();
    for seed in (0..SEEDS).chain([u64::MAX]) {
        let layout = kind.layout(None, seed).unwrap();
        assert_eq!((layout.rows(), layout.cols()), (13, cols));
        let (walls, free): (Vec<Cell>, Vec<Cell>) = layout.cells().partition(|&cell| layout.is_wall(cell));
        assert!(free.iter().all(is_inner), "seed {seed} has a gap in its border");
        assert_eq!(walls.iter().copied().filter(is_inner).count(), 20, "seed {seed}");
        assert!(walls.iter().all(|&wall| layout.is_wall(mirror(wall))), "seed {seed} is not symmetric");
        assert!(starts.iter().all(|start| free.contains(start)), "seed {seed} has a wall on a start");
        assert_eq!(count_reachable(&layout, starts[0]), free.len(), "seed {seed} is not connected");
        let board = Position::new(kind, layout).unwrap().board();
        assert_eq!(board.snakes, Some(starts.map(|start| vec![start])));
        distinct.insert(board.cells);
    }
    assert!(distinct.len() as u64 > SEEDS * 99 / 100, "only {} different maps", distinct.len());
}

fn count_reachable(layout: &Layout, start: Cell) -> usize {
    let mut seen = [[false; 14]; 13];
    let mut pending = vec![start];
    let mut count = 0;
    while let Some(cell) = pending.pop() {
        if !layout.is_wall(cell) && !std::mem::replace(&mut seen[cell.row as usize][cell.col as usize], true) {
            count += 1;
            pending.extend(Direction::ALL.map(|direction| cell.step(direction)));
        }
    }
    count
}

/// People share seeds, so a change that fails this test breaks a promise: fix the change, not the maps.
#[test]
fn a_seed_gives_the_same_map_in_every_release() {
    // All eight bytes differ, so that byte order is pinned too.
    let map = |kind: GameKind| Vec::<String>::from(kind.layout(None, 0x0123_4567_89ab_cdef).unwrap());
    let maps = [GameKind::SNAKE, GameKind::SNAKE_WIDE].map(map);
    let side_by_side: Vec<String> =
        maps[0].iter().zip(&maps[1]).map(|(square, wide)| format!("{square} {wide}")).collect();
    let pinned = [
        "############# ##############",
        "#...........# #..#.........#",
        "#.#.........# ##...........#",
        "#....#...#..# #...##.#.....#",
        "#...#...#...# #..#...#.....#",
        "#..#.......## #.......#....#",
        "#......##.#.# #..#..##..#..#",
        "#.....#.....# #....#.......#",
        "#...#.#..#.## #.....#...#..#",
        "#..#....#...# #.....#.##...#",
        "#.....#.....# #...........##",
        "#....#..#...# #.........#..#",
        "############# ##############",
    ];
    assert_eq!(side_by_side, pinned);
}
