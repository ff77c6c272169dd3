// A centre line as arcs and the straights that touch them, with no kink. Lengths are in squares.
//
// Only arithmetic and square roots are used, since those round alike on every machine.
#pragma once

#include <random>
#include <vector>

#include "solver/track/geometry.hpp"
#include "solver/track/spot.hpp"

namespace racetrack::generating {

struct Arc {
    Spot centre;
    double radius = 0;
    /// 1 if it turns right, -1 if left.
    int side = 1;

    /// Where it has this heading.
    Spot at(Spot heading) const { return centre - heading.turned() * (side * radius); }
};

/// The straight from one arc to the next.
struct Straight {
    Spot from;
    Spot to;
    Spot heading;  ///< Of length 1.
};

struct CentreLine {
    std::vector<Arc> arcs;
    /// One after each arc.
    std::vector<Straight> straights;
};

/// The corners of a ring that runs `offset` to the right of the centre line.
std::vector<Spot> edge_of(const CentreLine& centre, double offset);

/// The standard fixes this engine's numbers, but not those of its distributions.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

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
/// centre line runs clockwise. Its first straight is the home straight: level, heading right, and
/// with its walls halfway between rows of nodes.
CentreLine design_centre_line(Vec paper, int width, int twistiness, Random& random);

}  // namespace racetrack::generating
