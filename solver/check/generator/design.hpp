// Shapes a circuit by trial: from a plain ring, it keeps the random changes that improve it.
#pragma once

#include <random>

#include "solver/check/generator/belt.hpp"
#include "solver/track/geometry.hpp"

namespace racetrack::generating {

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

/// The belt runs clockwise. Its first span is the home straight: level, heading right, and with
/// its walls halfway between rows of nodes.
Belt design_belt(Vec paper, int width, int twistiness, Dice& dice);

}  // namespace racetrack::generating
