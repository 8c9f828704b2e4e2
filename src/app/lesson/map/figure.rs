//! Puts a map's drawing together.

use glam::{DAffine2, DVec2};

use super::caption::Caption;
use super::corners::Corners;
use super::gluing::Gluing;
use super::ground::Ground;
use super::landmarks::Landmarks;
use super::layout::Layout;
use super::lengths::Lengths;
use super::net::Net;
use super::page::{Page, text_width};
use super::palette::Palette;
use super::rooms::Rooms;
use super::route::Route;
use super::screens::Screens;
use super::sheet::Sheet;
use crate::geometry::Bounds;
use crate::world::{Pose, Reach, World};

/// The shorter side of a page has at least this many points, however few pixels it has.
const FEWEST_POINTS: f64 = 300.0;
/// Where rooms are fewer points across than this, lines are thinner.
const ROOMY: f64 = 130.0;
/// The height of the title's line, and the most letters in it.
const TITLE: f64 = 24.0;
const LONGEST_TITLE: usize = 100;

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
    /// Whether sides are labelled with their lengths.
    pub has_lengths: bool,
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
        let landmarks = Landmarks::new(world, grounds);
        let screens = Screens::new(grounds);
        let lengths = self.has_lengths.then(|| Lengths::new(world, grounds, root));

        let mut caption = Caption::new(size);
        let keys = Vec::from_iter(routes.iter().map(|route| route.explain(&mut caption)));
        landmarks.explain(&mut caption);
        gluing.explain(&mut caption);
        corners.explain(&mut caption);
        screens.explain(&mut caption);
        lengths.iter().for_each(|lengths| lengths.explain(&mut caption));

        let mut page = Page { size, paper: palette.paper(), marks: Vec::new() };
        let mut area = caption.area_above();
        if let Some(title) = palette.pick(None, world.about.title.as_deref()) {
            head(&mut page, title, &mut area, palette);
        }
        let layout = Layout::new(&net, grounds, area);
        let mut sheet = Sheet::new(page, palette, pen(grounds, &layout), area);
        let rooms = Rooms { world, grounds, layout: &layout };
        let names_told = rooms.draw(&mut sheet);
        screens.draw(&mut sheet, &layout);
        gluing.draw(&mut sheet, &layout);
        let dots = corners.draw(&mut sheet, &layout, grounds);
        landmarks.draw(&mut sheet, &layout);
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
        landmarks.label(&mut sheet, &layout);
        let unlettered = gluing.letter(&mut sheet, &layout);
        let labelled = corners.label(&mut sheet, &dots, &layout, grounds);
        caption.stop_growing();
        if let Some(lengths) = lengths {
            lengths.label(&mut sheet, &mut caption, grounds, &layout);
        }
        rooms.name(&mut sheet, &net, &names_told);

        // Only now is it known which labels had room.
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

/// Writes a title in one line, which it takes from the top of `area`.
fn head(page: &mut Page, title: &str, area: &mut Bounds, palette: Palette) {
    let title = String::from_iter(title.chars().take(LONGEST_TITLE)).replace('\n', " ");
    let size = TITLE.min(area.size().x / text_width(&title, &[]));
    page.text(&title, DVec2::Y * (area.max.y - TITLE / 2.0), size, palette.ink());
    area.max.y -= TITLE + 4.0;
}

fn pen(grounds: &[Ground<'_>], layout: &Layout) -> f64 {
    let areas = grounds.iter().zip(&layout.maps).map(|(ground, map)| {
        ground.bounds.size().element_product() * map.matrix2.determinant().abs()
    });
    ((areas.sum::<f64>() / grounds.len() as f64).sqrt() / ROOMY).clamp(0.12, 1.0)
}
