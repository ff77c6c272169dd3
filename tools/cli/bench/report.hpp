#pragma once

#include <functional>

#include "tools/cli/bench/results.hpp"

namespace racetrack::cli::bench {

/// Gives SVG, or nothing.
using MapMaker = std::function<std::string(const Trial&, const Row&)>;

/// An HTML page without scripts, which refers to nothing outside itself.
std::string as_report(const Comparison& comparison, const MapMaker& make_map);

}  // namespace racetrack::cli::bench
