//! Which parts of which rooms can be walked to or seen, with every door open.

use super::flood::Flood;
use super::model::World;
use super::room::{Passage, Purpose};

pub(crate) struct Reach<'a> {
    pub world: &'a World,
    /// By room, then by triangle.
    pub reached: Vec<Vec<bool>>,
    /// By room: the size of the player on first coming there.
    pub sizes: Vec<Option<f64>>,
}

impl<'a> Reach<'a> {
    /// From the start. Most rooms have an outside that nobody meets.
    pub fn new(world: &'a World) -> Self {
        Self::flood(world, Purpose::Opaque, Vec::new())
    }

    /// From the start, and from another pose that may be cut off from it.
    #[cfg(feature = "app")]
    pub fn including(world: &'a World, pose: super::pose::Pose) -> Self {
        let triangle = world.rooms[pose.room].mesh.locate(pose.at);
        Self::flood(world, Purpose::Opaque, vec![(pose.room, triangle)])
    }

    /// From the start and from more triangles, each after its room, by motion or by `seeing`.
    pub fn flood(world: &'a World, seeing: Purpose, more: Vec<(usize, u32)>) -> Self {
        let mut flood = Flood::new(world, [Purpose::Motion, seeing]);
        (0..world.all_open.len()).for_each(|door| flood.open(door));
        flood.by_ref().for_each(drop);
        for place in more.into_iter().rev() {
            flood.add(place);
            flood.by_ref().for_each(drop);
        }
        Self { world, reached: flood.reached, sizes: flood.sizes }
    }

    /// Whether the triangle inside a half-edge is reached.
    pub fn has(&self, room: usize, edge: u32) -> bool {
        self.reached[room][edge as usize / 3]
    }

    /// What a line meets at a half-edge.
    pub fn passage(&self, room: usize, edge: u32, purpose: Purpose) -> Passage {
        let room = &self.world.rooms[room];
        room.passage(room.mesh.edge(edge), purpose, &self.world.all_open)
    }
}
