#include "solver/search/heuristics/easier_race.hpp"

#include <algorithm>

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
        for (int y = gate.bounds.min.y; y <= gate.bounds.max.y; ++y) {
            for (int x = gate.bounds.min.x; x <= gate.bounds.max.x; ++x) {
                if (grid.at({x, y}) == gate.zone) grid.set({x, y}, Cell::road);
            }
        }
    }
    return track;
}

}  // namespace

EasierRace::EasierRace(const StateGraph& real, std::vector<int> kept)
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

StateGraph EasierRace::graph() const {
    std::vector<State> roots(real_.roots().begin(), real_.roots().end());
    for (State& root : roots) root.stage = project(root.stage);
    return {referee_, std::move(roots)};
}

Path EasierRace::replay(const Path& line) const {
    Path real{*std::ranges::find(real_.roots(), line.front(), [&](const State& root) {
        return State{root.at, root.velocity, project(root.stage)};
    })};
    for (const State& state : std::span(line).subspan(1)) {
        const Verdict move =
            real_.referee().drive(real.back().at, state.velocity, real.back().stage);
        if (!move.survives()) break;
        real.push_back(move.next);
    }
    return real;
}

}  // namespace racetrack
