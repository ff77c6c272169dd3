// The regions into which segments cut the plane, exactly.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "solver/track/geometry.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {

/// Walls past `limits::wall_contacts` or `limits::road_steps`. `what` is a message for the user.
class TangledWalls : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The same segment, from its upper end.
constexpr Segment downwards(const Segment& segment) {
    return segment.from.y <= segment.to.y ? segment : Segment{segment.to, segment.from};
}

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
