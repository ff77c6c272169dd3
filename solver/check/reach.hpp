// The gates and the road that no car gets to.
#pragma once

#include "solver/check/notebook.hpp"
#include "solver/check/route.hpp"
#include "solver/search/finish_table.hpp"

namespace racetrack::checking {

/// For a track on which no line finishes: reports at least one gate, and any other dead areas.
void check_unsolvable(const RoadMap& map, const FinishTable& table, Notebook& notebook);

/// For a track with a route.
void check_dead_areas(const RoadMap& map, const FinishTable& table, const Route& route,
                      Notebook& notebook);

/// For a grid that cannot be searched, and whose cars cannot jump: the cells that are joined to
/// neither a start nor the finish.
void check_dead_cells(const RoadMap& map, Notebook& notebook);

}  // namespace racetrack::checking
