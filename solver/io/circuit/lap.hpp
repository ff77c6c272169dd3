// One lap of a line that was drawn or recorded on a map.
#pragma once

#include <optional>
#include <vector>

#include "solver/io/circuit/ribbon.hpp"
#include "solver/track/spot.hpp"

namespace racetrack::circuit {

/// In metres: east as the real part, and north as the imaginary.
using Trace = std::vector<Place>;

/// Metres from `origin`. Both have the longitude as x and the latitude as y, in degrees.
Place project(Spot position, Spot origin);

double length_of(const Trace& trace);

/// How many points come before the trace is back at its start, within `width`, and either ends or
/// goes round again. Nothing if it never is.
std::optional<std::size_t> first_lap(const Trace& trace, double width);

/// If the points scatter, as a receiver's do at rest, keeps one every `width`. False if they don't.
bool thin_scatter(Trace& trace, double width);

}  // namespace racetrack::circuit
