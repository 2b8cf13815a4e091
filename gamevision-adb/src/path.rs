//! Whether two drags take the same way, however many points each stops at.

use crate::gesture::Pixel;

/// Whether `points` run along `path` in its direction, each within `tolerance` of it on both axes.
pub(crate) fn follows(points: &[Pixel], path: &[Pixel], tolerance: f32) -> bool {
    let (mut leg, mut travelled) = (0, 0.0);
    points.iter().all(|&point| {
        while let Some(&from) = path.get(leg) {
            let to = *path.get(leg + 1).unwrap_or(&from);
            if let Some(share) = share_of_leg(point, [from, to], travelled, tolerance) {
                travelled = share;
                return true;
            }
            (leg, travelled) = (leg + 1, 0.0);
        }
        false
    })
}

/// How far along the leg `point` is, from `earliest` up to 1, if it is near that part of it.
fn share_of_leg(point: Pixel, leg: [Pixel; 2], earliest: f32, tolerance: f32) -> Option<f32> {
    let from_start = |end: Pixel| [0, 1].map(|axis| end[axis] as f32 - leg[0][axis] as f32);
    let ([x, y], [leg_x, leg_y]) = (from_start(point), from_start(leg[1]));
    let squared_length = (leg_x * leg_x + leg_y * leg_y).max(1.0);
    let share = ((x * leg_x + y * leg_y) / squared_length).clamp(earliest, 1.0);
    ((x - share * leg_x).abs().max((y - share * leg_y).abs()) <= tolerance).then_some(share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_on_the_way_follow_a_path_but_a_detour_or_a_step_back_does_not() {
        let path = [[0, 0], [100, 0], [100, 100]];
        assert!(follows(&[[0, 0], [30, 2], [100, 0], [99, 50], [100, 100]], &path, 2.0));
        assert!(!follows(&[[0, 0], [30, 3]], &path, 2.0));
        assert!(!follows(&[[0, 0], [60, 0], [30, 0]], &path, 2.0));
        assert!(follows(&[[5, 5]], &[[5, 6]], 2.0) && !follows(&[[5, 5]], &[], 2.0));
    }
}
