#include "tools/cli/race_starts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "solver/race/value.hpp"
#include "solver/rules/race.hpp"
#include "tools/cli/values.hpp"

namespace racetrack::cli {

void RaceStarts::declare(Options& options) {
    options.value("--first", "X,Y", "Start the car that moves first here", given[0], parse_node);
    options.value("--second", "X,Y", "Start the other car here", given[1], parse_node);
}

OpenTrack RaceStarts::open(TrackOptions track, int own_seat) {
    if (const auto own = std::exchange(track.load.start, std::nullopt)) {
        if (given[own_seat].value_or(*own) != *own) {
            throw UsageError(fmt::format("--start and --{} place the same car; leave one out",
                                         winner_name({.winner = own_seat})));
        }
        given[own_seat] = own;
    }
    if (given[0] && given[0] == given[1]) {
        throw UsageError(fmt::format("both cars would start on {}; a race needs two starts",
                                     to_string(*given[0])));
    }
    OpenTrack opened = track.open();
    std::vector<Vec> starts = opened.track.starts;
    for (const std::optional<Vec>& node : given) {
        if (!node || std::ranges::find(starts, *node) != starts.end()) continue;
        if (!opened.track.road.nodes.contains(*node)) {
            throw UsageError(fmt::format("a car cannot start on {}, which is not on the road",
                                         to_string(*node)));
        }
        starts.push_back(*node);
    }
    if (starts.size() < 2) {
        throw InputError(track.file, "too-few-starts",
                         "a race needs two starts, and the track has one; add another, or name a "
                         "node of the road with --second X,Y");
    }
    if (starts != opened.track.starts) {
        Layout layout = opened.track;
        layout.starts = std::move(starts);
        opened.track = make_track(make_draft(std::move(layout), track.file));
    }
    return opened;
}

std::vector<State> RaceStarts::choices(const Referee& referee, int seat) const {
    std::vector<State> starts(referee.starts().begin(), referee.starts().end());
    std::erase_if(starts, [&](const State& start) {
        return given[seat] ? start.at != *given[seat] : start.at == given[other_seat(seat)];
    });
    return starts;
}

}  // namespace racetrack::cli
