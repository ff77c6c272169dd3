#include "solver/search/heuristics/short_tour.hpp"

#include <algorithm>

#include "solver/search/heuristic.hpp"
#include "solver/search/sweep/forward.hpp"

namespace racetrack {
namespace {

int distance_from(const Path& line, const Box& box) {
    int nearest = doomed;
    for (const State& state : line) {
        const Vec gap{std::max({0, box.min.x - state.at.x, state.at.x - box.max.x}),
                      std::max({0, box.min.y - state.at.y, state.at.y - box.max.y})};
        nearest = std::min(nearest, king_length(gap));
    }
    return nearest;
}

/// Each checkpoint left out halves the table, and blunts it. With four, it costs about a tenth of
/// an unguided sweep. But less than half of them says too little about the race.
int checkpoints_to_keep(int count) {
    return std::max(count / 2, count - 4);
}

/// The checkpoints that are not `kept`, the most promising first. `line` is one of the real race.
std::vector<int> candidates(const Course& course, const std::vector<int>& kept, const Path& line) {
    std::vector<int> gates;
    for (int gate = 0; gate < course.finish_index(); ++gate) {
        if (std::ranges::find(kept, gate) == kept.end()) gates.push_back(gate);
    }
    const Stage last = line.back().stage;
    std::ranges::sort(gates, std::greater(), [&](int gate) {
        const bool is_missed = last != course.finished() && course.is_ahead(last, gate);
        return std::tuple(is_missed, distance_from(line, course.gates()[gate].bounds), gate);
    });
    return gates;
}

}  // namespace

ShortTour::ShortTour(const StateGraph& graph, SearchContext& context, Until until)
    : axis_(graph.referee()) {
    const Course& course = graph.referee().course();
    if (!suits(course) || graph.roots().empty()) return;

    std::vector<int> kept;
    Path line{graph.roots().front()};
    for (int left = checkpoints_to_keep(course.finish_index()) - 1; left > 0; --left) {
        std::vector<int> gates = candidates(course, kept, line);
        // A trial costs half as much for each checkpoint that is yet to come.
        gates.resize(std::min(left, 4));
        std::pair<std::size_t, int> longest{0, gates.front()};
        kept.emplace_back();
        for (const int gate : gates) {
            kept.back() = gate;
            const EasierRace race(graph, kept);
            const StateGraph easier = race.graph();
            sweep::Space space(easier, context);
            const std::optional<Path> best = sweep::find_line(space);
            if (!best || best->size() <= longest.first) continue;
            longest = {best->size(), gate};
            line = race.replay(*best);
            if (until == Until::optimal_line && graph.is_goal(line.back())) {
                optimal_line_ = std::move(line);
                return;
            }
        }
        kept.back() = longest.second;
    }
    kept.push_back(candidates(course, kept, line).front());
    tours_.emplace_back(graph, kept, context);
    // The others make a second tour, where both are small beside the whole race.
    if (kept.size() >= 4) tours_.emplace_back(graph, candidates(course, kept, line), context);
}

int ShortTour::operator()(const State& state) const {
    if (tours_.empty()) return axis_(state);
    int most = 0;
    for (const auto& [race, table] : tours_)
        most = std::max(most, table.moves({state.at, state.velocity, race.project(state.stage)}));
    return most;
}

Word ShortTour::velocities_within(Vec tile, Vec block, Stage stage, int moves) const {
    Word velocities = ~Word{0};
    for (const auto& [race, table] : tours_) {
        if (velocities != 0)
            velocities &= table.velocities_within(tile, block, race.project(stage), moves);
    }
    return velocities;
}

}  // namespace racetrack
