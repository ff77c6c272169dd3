// The regions that strokes enclose, and which of them can be a road.
#pragma once

#include <vector>

#include "solver/vision/strokes.hpp"

namespace racetrack::picture {

/// Enclosed ground, with whatever was drawn across it left out.
struct Region {
    /// Closed and clockwise. The outer one is first, then the holes, largest first.
    std::vector<Curve> rims;

    bool contains(Spot spot) const;
    double rim_length() const;
    /// The nearest place on any rim, and that rim.
    std::pair<Foot, std::size_t> nearest_rim(Spot spot) const;
    /// Whether a hole is large enough for the region to be a ring round it.
    bool is_ring() const;
};

struct Regions {
    /// Largest outer rim first.
    std::vector<Region> all;
    /// The length of the longest line that lies outside them all and encloses nothing.
    double longest_stray = 0;
};

Regions find_regions(const std::vector<Stroke>& strokes, const std::vector<Span>& bridges,
                     const Ink& ink);

}  // namespace racetrack::picture
