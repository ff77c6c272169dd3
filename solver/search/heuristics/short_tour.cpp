#include "solver/search/heuristics/short_tour.hpp"

#include <algorithm>

#include "solver/search/heuristic.hpp"
#include "solver/search/heuristics/axis_time.hpp"
#include "solver/search/sweep/forward.hpp"

namespace racetrack {
namespace {

Track with_only(const Referee& real, const std::vector<int>& kept) {
    Track track = real.track();
    track.checkpoint_lines.clear();
    for (int index = 0; index < real.course().finish_index(); ++index) {
        const Gate& gate = real.course().gates()[index];
        const bool is_kept = std::ranges::find(kept, index) != kept.end();
        if (gate.line && is_kept) track.checkpoint_lines.push_back(*gate.line);
        if (gate.line || is_kept) continue;
        Grid& grid = std::get<Grid>(track.shape);
        for_each_node(gate.bounds, [&](Vec cell) {
            if (grid.at(cell) == gate.zone) grid.set(cell, Cell::road);
        });
    }
    return track;
}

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

/// A race with checkpoints in any order, through only some of them. It is never the longer one.
class EasierRace {
public:
    /// `real` outlives this.
    EasierRace(const StateGraph& real, std::vector<int> kept)
        : real_(real), track_(with_only(real.referee(), kept)), referee_(track_) {
        std::ranges::sort(kept);
        const Course& course = real.referee().course();
        const Course& easier = referee_.course();
        projected_.push_back(Course::behind_the_line);
        for (Stage stage = Course::first_stage; stage < course.finished(); ++stage) {
            Stage projected = Course::first_stage;
            for (int gate = 0; gate < easier.finish_index(); ++gate) {
                if (!course.is_ahead(stage, kept[gate])) projected = easier.after(projected, gate);
            }
            projected_.push_back(projected);
        }
        projected_.push_back(easier.finished());
    }
    EasierRace(const EasierRace&) = delete;
    EasierRace& operator=(const EasierRace&) = delete;

    /// From the real race's roots.
    StateGraph graph() const {
        std::vector<State> roots(real_.roots().begin(), real_.roots().end());
        for (State& root : roots) root.stage = project(root.stage);
        return {referee_, std::move(roots)};
    }
    /// The stage here of a car that is at `stage` in the real race.
    Stage project(Stage stage) const { return projected_[stage]; }
    /// The moves of `line`, which is one of this race, as far as they are legal in the real one.
    Path replay(const Path& line) const {
        Path real{*std::ranges::find(real_.roots(), line.front(), [&](const State& root) {
            return State{root.at, root.velocity, project(root.stage), root.wait};
        })};
        for (std::size_t i = 1; i < line.size() && !real_.is_goal(real.back()); ++i) {
            const Verdict move = real_.referee().move(
                real.back(), referee_.acceleration_between(line[i - 1], line[i]).value());
            if (!move.survives()) break;
            real.push_back(move.next);
        }
        return real;
    }

private:
    const StateGraph& real_;
    Track track_;
    Referee referee_;
    std::vector<Stage> projected_;
};

struct ShortTour::Tour {
    Tour(const StateGraph& graph, const std::vector<int>& kept, SearchContext& context)
        : race(graph, kept), table(race.graph(), context, FinishTable::AtFinish::drive_on) {}

    EasierRace race;
    FinishTable table;
};

ShortTour::ShortTour(const StateGraph& graph, SearchContext& context, Until until)
    : referee_(graph.referee()) {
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
    set_up(context, [&] {
        tours_.push_back(std::make_shared<Tour>(graph, kept, context));
        // The others make a second tour, where both are small beside the whole race.
        if (kept.size() >= 4)
            tours_.push_back(
                std::make_shared<Tour>(graph, candidates(course, kept, line), context));
    });
}

int ShortTour::operator()(const State& state) const {
    if (tours_.empty()) return axis_time(referee_, state);
    int most = 0;
    for (const auto& tour : tours_)
        most = std::max(
            most, tour->table.moves({state.at, state.velocity, tour->race.project(state.stage)}));
    return most;
}

Word ShortTour::velocities_within(Vec tile, Vec block, Stage stage, int moves) const {
    Word velocities = ~Word{0};
    for (const auto& tour : tours_) {
        if (velocities != 0)
            velocities &=
                tour->table.velocities_within(tile, block, tour->race.project(stage), moves);
    }
    return velocities;
}

}  // namespace racetrack
