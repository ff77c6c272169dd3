#pragma once

#include "solver/check/notebook.hpp"

namespace racetrack::checking {

/// Reports where two wall cells meet at a corner only, once for each slanting wall.
void check_diagonal_gaps(const Layout& layout, const Road& road, Notebook& notebook);

}  // namespace racetrack::checking
