// The regions into which segments cut the plane, exactly.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/track/segment_tree.hpp"

namespace racetrack {

/// The same segment, from its upper end.
constexpr Segment downwards(const Segment& segment) {
    return segment.from.y <= segment.to.y ? segment : Segment{segment.to, segment.from};
}

/// The same points, with no two segments that meet on one straight. Each runs from its lower end.
std::vector<Segment> without_overlaps(std::span<const Segment> segments);

/// A stretch of a segment along a region's boundary. Its ends may be crossings, which are no
/// points, so they are kept as instants.
struct Border {
    Segment segment;
    Instant from;
    Instant to;
    /// The region lies on both sides, so the stretch occurs twice.
    bool two_sided = false;
};

using Boundary = std::vector<Border>;

/// The closed walks round the region that holds the middle of `probe`: one for its outside and one
/// for each island. Nothing if that region is unbounded, or the middle lies on a segment. Segments
/// may cross, overlap or be single points. Throws `TangledWalls`.
std::optional<std::vector<Boundary>> region_around(std::span<const Segment> segments,
                                                   const Segment& probe);

}  // namespace racetrack
