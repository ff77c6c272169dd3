#pragma once

#include <span>

#include "solver/draw/sheet.hpp"
#include "solver/track/finding.hpp"

namespace racetrack::draw {

/// Circles each error and warning that has a place, and lists all of them in the legend. They are
/// numbered from 1 in the order given. Errors are solid and warnings dashed.
void draw_findings(Sheet& sheet, std::span<const Finding> findings);

}  // namespace racetrack::draw
