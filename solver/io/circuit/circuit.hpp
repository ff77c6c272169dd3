// From the centre line of a real circuit to an outline track.
#pragma once

#include <optional>
#include <vector>

#include "solver/track/draft.hpp"

namespace racetrack::circuit {

/// All in metres. Right and left are the driver's.
struct CentrePoint {
    double east = 0;
    double north = 0;
    double right_width = 0;
    double left_width = 0;
};

/// A closed loop in driving order. Its numbers are finite, and no width is negative.
using CentreLine = std::vector<CentrePoint>;

/// Gives `draft` its walls, its finish line and any checkpoints, at `wanted_size` metres a square
/// with north up. Fails as the readers do.
void build(const CentreLine& centre, std::optional<double> wanted_size, Draft& draft);

}  // namespace racetrack::circuit
