// The searches behind `strategies()`, one a file.
//
// An exact one returns an optimal line, or nothing if there is none, and prefers a line whose last
// move stays on the road. The others return any line, or nothing if they found none.
#pragma once

#include "solver/search/solve.hpp"

namespace racetrack {

SearchFunction search_sweep;
SearchFunction search_guided_sweep;
SearchFunction search_flat_bfs;
SearchFunction search_bfs;
SearchFunction search_bidirectional;
SearchFunction search_astar;
SearchFunction search_bucket_astar;
SearchFunction search_ida_star;
SearchFunction search_weighted_astar;
SearchFunction search_greedy;
SearchFunction search_beam;
SearchFunction search_look_ahead;

}  // namespace racetrack
