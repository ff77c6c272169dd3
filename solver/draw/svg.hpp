#pragma once

#include <string>

#include "solver/draw/scene.hpp"

namespace racetrack::draw {

/// A whole SVG file, which refers to nothing outside itself.
std::string to_svg(const Scene& scene);

}  // namespace racetrack::draw
