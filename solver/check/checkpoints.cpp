// The checkpoints that make the best line turn back.
#include <fmt/core.h>

#include <algorithm>

#include "solver/check/checks.hpp"
#include "solver/rules/crossing.hpp"

namespace racetrack::checking {
namespace {

/// A line that ends on the road, lengthened to the walls: a car may loop round its end.
Line from_wall_to_wall(const Line& line, const Referee& referee) {
    const Box bounds = referee.track().bounds();
    const double far = std::max(bounds.width(), bounds.height());
    const SegmentIndex& walls = referee.walls().pieces();
    const auto lengthened = [&](Point end) {
        if (end == line.middle() || walls.first_contact({line.middle(), end})) return end;
        return on_to_wall(walls, end, line.middle(), far);
    };
    return {{lengthened(line.from), lengthened(line.to)}};
}

/// A lap crosses a line as often backwards as forwards if that lies in a dead end, and more often
/// only if the race runs the other way.
void check_headings(const Referee& referee, const Path& lap, FindingList& found) {
    for (int number = 0; const Line& line : referee.track().checkpoint_lines) {
        ++number;
        const Line across = from_wall_to_wall(line, referee);
        int forwards = 0;
        for (std::size_t move = 1; move < lap.size(); ++move) {
            if (const auto met = crossing(across, lap[move - 1].at, lap[move].velocity))
                forwards += met->forwards ? 1 : -1;
        }
        if (forwards >= 0) continue;
        found.add("checkpoint-backwards", line.middle(),
                  fmt::format("checkpoint {} at {} faces against the race, so cars must turn round "
                              "to pass it; reverse its direction",
                              number, to_string(line.middle())));
    }
}

/// A node's progress is its steps from the start less those to the finish. It gains two a step
/// along the road, and none round a loop or in a dead end, so only turning back loses much.
void check_order(const RoadMap& map, const Course& course, const Route& route, FindingList& found) {
    constexpr std::size_t turning_moves = 3;
    if (course.any_order() || route.checkpoints.size() < 2) return;
    // A lap may begin by driving through a finish zone, and it ends in one.
    const auto is_in_zone = [&](NodeId node) { return map.is_in_finish_zone(node); };
    const auto& nodes = route.nodes;
    const auto first_gate = std::make_reverse_iterator(nodes.begin() + route.checkpoints.front());
    const auto last = std::find_if_not(nodes.rbegin(), nodes.rend(), is_in_zone);
    if (last == nodes.rend()) return;
    Flood from_start(map);
    Flood to_finish(map);
    from_start.add(*std::find_if(first_gate, nodes.rend(), is_in_zone).base());
    to_finish.add(*last);
    from_start.fill_up_to_finish();
    to_finish.fill_up_to_finish();

    const Path& lap = route.lap;
    const auto gain = [&](std::size_t from, std::size_t to) {
        const NodeId a = map.id(lap[from].at);
        const NodeId b = map.id(lap[to].at);
        if (!from_start.has(a) || !from_start.has(b) || !to_finish.has(a) || !to_finish.has(b))
            return 0;
        return from_start.steps(b) - from_start.steps(a) + to_finish.steps(a) - to_finish.steps(b);
    };
    std::size_t passed = 0;  // The move that passed the last checkpoint.
    int steps = 0;           // Since then.
    for (std::size_t move = 1; move + 1 < lap.size(); ++move) {
        steps += king_length(lap[move].velocity);
        const int gate = course.gates_passed(lap[move - 1].stage);
        if (course.gates_passed(lap[move].stage) == gate) continue;
        // Where roads cross twice, a sound lap may lose progress too, but without turning round.
        const bool turns_round = gain(passed - std::min(passed, turning_moves), passed) > 0 ||
                                 gain(move, std::min(move + turning_moves, lap.size() - 2)) > 0;
        if (passed > 0 && -gain(passed, move) >= steps && turns_round) {
            const Point at = map.middle_of(course.gates()[gate]);
            found.add("checkpoint-order", at,
                      fmt::format("checkpoint {} at {} comes before checkpoint {} on the road, so "
                                  "cars must turn back for it; put them in the order of the race",
                                  course.number_of_checkpoint(gate), to_string(at),
                                  course.number_of_checkpoint(gate - 1)));
        }
        passed = move;
        steps = 0;
    }
}

}  // namespace

void check_checkpoints(const RoadMap& map, const Referee& referee, const Route& route,
                       FindingList& found) {
    check_headings(referee, route.lap, found);
    check_order(map, referee.course(), route, found);
}

}  // namespace racetrack::checking
