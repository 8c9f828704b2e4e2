//! Puts a map's drawing together.

use glam::{DAffine2, DVec2};

use super::caption::Caption;
use super::corners::Corners;
use super::gluing::Gluing;
use super::ground::Ground;
use super::layout::Layout;
use super::net::Net;
use super::page::Page;
use super::palette::Palette;
use super::rooms::Rooms;
use super::route::Route;
use super::sheet::Sheet;
use crate::world::{Pose, Reach, World};

/// The shorter side of a page has at least this many points, however few pixels it has.
const FEWEST_POINTS: f64 = 300.0;
/// Where rooms are fewer points across than this, lines are thinner.
const ROOMY: f64 = 130.0;

/// What a map is to show.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub world: &'a World,
    /// In pixels.
    pub size: [u32; 2],
    /// Pixels to a point, in which text and lines are measured.
    pub density: f64,
    /// It is marked if it is given.
    pub start: Option<Pose>,
    /// They begin at the start. The net keeps the first ones unbroken before the later ones.
    pub routes: &'a [Route],
}

impl Figure<'_> {
    /// The page, and by room the map to it.
    pub(super) fn draw(self, palette: Palette) -> (Page, Vec<DAffine2>) {
        let Self { world, size: [width, height], start, routes, .. } = self;
        let pixels = DVec2::new(width.into(), height.into());
        let size = pixels / self.density.min(pixels.min_element() / FEWEST_POINTS);

        let legs = routes.iter().flat_map(|route| &route.legs);
        let visited = start.map(|start| (start.room, start.at)).into_iter();
        let visited = visited.chain(legs.flat_map(|leg| leg.ends.map(|end| (leg.room, end))));
        let grounds = &Ground::of(world, &Vec::from_iter(visited));
        let root = start.unwrap_or(world.start());
        let net =
            Net::unfold(world, grounds, root.room, routes.iter().map(|route| &route.legs[..]));
        let gluing = Gluing::new(world, grounds, &net);
        let mut corners = Corners::new(&Reach::including(world, root), grounds, &net);

        let mut caption = Caption::new(size);
        let keys = Vec::from_iter(routes.iter().map(|route| route.explain(&mut caption)));
        gluing.explain(&mut caption);
        corners.explain(&mut caption);
        let layout = Layout::new(&net, grounds, caption.area_above());

        let page = Page { size, paper: palette.paper(), marks: Vec::new() };
        let mut sheet = Sheet::new(page, palette, pen(grounds, &layout), caption.area_above());
        let rooms = Rooms { world, grounds, layout: &layout };
        rooms.draw(&mut sheet);
        gluing.draw(&mut sheet, &layout);
        let dots = corners.draw(&mut sheet, &layout, grounds);
        routes.iter().rev().for_each(|route| route.draw(&mut sheet, &layout));
        if let Some(start) = start {
            let colors = [[palette.paper(), world.player.color], [palette.ink(), palette.paper()]];
            let radius = 6.5 * sheet.pen.max(0.6);
            sheet.dot(
                layout.place(start.room, start.at),
                radius,
                palette.pick(colors[0], colors[1]),
            );
        }
        // What is labelled first has the first choice of places.
        let unlettered = gluing.letter(&mut sheet, &layout);
        let labelled = corners.label(&mut sheet, &dots, &layout, grounds);
        rooms.name(&mut sheet, &net);

        // Only now is it known which labels had room.
        caption.stop_growing();
        corners.correct(&mut caption, labelled);
        gluing.correct(&mut caption, unlettered);

        let mut page = sheet.page;
        caption.draw(&mut page, [palette.ink(), palette.quiet()]);
        for (route, line) in routes.iter().zip(keys) {
            route.stroke(
                &mut page,
                palette,
                1.0,
                &Vec::from_iter(line.map(|it| caption.sample(it))),
            );
        }
        (page, layout.maps)
    }
}

fn pen(grounds: &[Ground<'_>], layout: &Layout) -> f64 {
    let areas = grounds.iter().zip(&layout.maps).map(|(ground, map)| {
        ground.bounds.size().element_product() * map.matrix2.determinant().abs()
    });
    ((areas.sum::<f64>() / grounds.len() as f64).sqrt() / ROOMY).clamp(0.12, 1.0)
}
