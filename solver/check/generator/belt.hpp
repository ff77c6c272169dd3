// A centre line as a belt drawn taut round pulleys: straights and arcs, with no kink. Lengths are
// in squares.
//
// Only arithmetic and square roots are used, since those round alike on every machine.
#pragma once

#include <random>
#include <vector>

#include "solver/track/geometry.hpp"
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

/// The corners of a ring that runs `offset` to the right of the belt.
std::vector<Spot> edge_of(const Belt& belt, double offset);

/// The standard fixes this engine's numbers, but not those of its distributions.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool toss() { return below(2) == 0; }
    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(engine_() >> 11) * 0x1p-53);
    }

private:
    std::mt19937_64 engine_;
};

/// The least paper on which a road of this width makes a ring.
constexpr int shortest_side(int width) {
    return 3 * width + 8;
}

/// Shapes a circuit by trial: from a plain ring, it keeps the random changes that improve it. The
/// belt runs clockwise. Its first span is the home straight: level, heading right, and with its
/// walls halfway between rows of nodes.
Belt design_belt(Vec paper, int width, int twistiness, Dice& dice);

}  // namespace racetrack::generating
