// --first and --second: where the cars of a race start, if the players are not to pick.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "solver/rules/referee.hpp"
#include "tools/cli/track_options.hpp"

namespace racetrack::cli {

struct RaceStarts {
    /// By seat.
    std::array<std::optional<Vec>, 2> given;

    void declare(Options& options);

    /// Opens a track for two cars, with the given nodes among its starts. --start would leave it
    /// only one, so here it gives the start of `own_seat`. Throws if there are not two.
    OpenTrack open(TrackOptions track, int own_seat);

    /// The starts that the car in `seat` may pick from, as far as the flags go.
    std::vector<State> choices(const Referee& referee, int seat) const;
};

}  // namespace racetrack::cli
