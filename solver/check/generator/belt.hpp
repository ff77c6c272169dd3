// A centre line as a belt drawn taut round pulleys: straights and arcs, with no kink. Lengths are
// in squares.
//
// Only arithmetic and square roots are used, since those round alike on every machine.
#pragma once

#include <optional>
#include <vector>

#include "solver/track/spot.hpp"

namespace racetrack::generating {

struct Pulley {
    Spot centre;
    double radius = 0;
    /// 1 if the belt turns right round it, -1 if left.
    int side = 1;

    /// Where a belt with this heading touches it.
    Spot rim(Spot heading) const { return centre - heading.turned() * (side * radius); }
};

/// The straight from one pulley to the next.
struct Span {
    Spot from;
    Spot to;
    Spot heading;  ///< Of length 1.
};

struct Belt {
    std::vector<Pulley> pulleys;
    /// One after each pulley.
    std::vector<Span> spans;
};

/// Nothing if two neighbours overlap so that no straight joins them.
std::optional<Belt> wind_belt(std::vector<Pulley> pulleys);

inline constexpr int degrees_a_heading = 5;

/// The headings round a pulley, `degrees_a_heading` apart, with the first and the last.
std::vector<Spot> headings_round(const Belt& belt, std::size_t pulley);

/// The corners of a ring that runs `offset` to the right of the belt.
std::vector<Spot> edge_of(const Belt& belt, double offset);

}  // namespace racetrack::generating
