//! Groups things that look alike, knowing only how far apart any two are.
//!
//! Near twins gather around leaders, and leaders are joined nearest first. So a group may follow a
//! gradual change, such as that of the light across a page.

/// More leaders than this mean noise, and later things join the nearest.
const MOST_LEADERS: usize = 48;

/// Groups, and the shortest links that would join them all.
#[derive(Debug, Default)]
pub(super) struct Groups {
    /// The things of each group.
    pub(super) members: Vec<Vec<usize>>,
    /// Two groups, and the distance between their nearest leaders.
    pub(super) links: Vec<(usize, usize, f32)>,
}

/// Groups `count` things, joining those within `near`, and then more until `most` groups are left.
pub(super) fn group(
    count: usize,
    near: f32,
    most: usize,
    distance: impl Fn(usize, usize) -> f32,
) -> Groups {
    let mut followers: Vec<Vec<usize>> = Vec::new();
    for thing in 0..count {
        let distances = followers.iter().map(|twins| distance(twins[0], thing));
        match distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((leader, apart)) if apart < 0.6 * near || followers.len() == MOST_LEADERS => {
                followers[leader].push(thing);
            }
            _ => followers.push(vec![thing]),
        }
    }

    let leaders = followers.len();
    let pairs = (0..leaders).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut pairs: Vec<_> =
        pairs.map(|(a, b)| (a, b, distance(followers[a][0], followers[b][0]))).collect();
    pairs.sort_by(|a, b| a.2.total_cmp(&b.2));
    // Kruskal's spanning tree, whose short links make the groups and whose long ones are kept.
    let mut tree: Vec<usize> = (0..leaders).collect();
    let (mut label, mut left, mut links) = (tree.clone(), leaders, Vec::new());
    for (a, b, apart) in pairs {
        let (kept, gone) = (tree[a], tree[b]);
        if kept != gone {
            tree.iter_mut().filter(|root| **root == gone).for_each(|root| *root = kept);
            if apart < near || left > most {
                (label, left) = (tree.clone(), left - 1);
            } else {
                links.push((a, b, apart));
            }
        }
    }

    let number = |leader: usize| (0..label[leader]).filter(|&root| label[root] == root).count();
    let mut members = vec![Vec::new(); left];
    for (leader, twins) in followers.iter().enumerate() {
        members[number(leader)].extend(twins);
    }
    let links = links.into_iter().map(|(a, b, apart)| (number(a), number(b), apart)).collect();
    Groups { members, links }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grouped(values: &[f32], near: f32, most: usize) -> Groups {
        let mut groups = group(values.len(), near, most, |a, b| (values[a] - values[b]).abs());
        groups.members.iter_mut().for_each(|members| members.sort_unstable());
        groups
    }

    #[test]
    fn a_group_follows_a_gradual_change() {
        let groups = grouped(&[0.0, 9.0, 0.8, 1.6, 2.4], 1.0, 5);
        assert!(groups.members.contains(&vec![0, 2, 3, 4]) && groups.members.contains(&vec![1]));
        assert!(matches!(groups.links[..], [(_, _, apart)] if apart == 6.6));
    }

    #[test]
    fn the_nearest_are_joined_to_keep_within_the_limit() {
        assert!(grouped(&[0.0, 20.0, 5.0], 1.0, 2).members.contains(&vec![0, 2]));
        assert!(grouped(&[], 1.0, 2).members.is_empty());
    }
}
