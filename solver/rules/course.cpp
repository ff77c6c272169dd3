#include "solver/rules/course.hpp"

#include <array>
#include <bit>

namespace racetrack {
namespace {

Gate line_gate(const Line& line) {
    return {.line = line, .bounds = line.bounds()};
}

std::vector<Gate> find_gates(const Track& track) {
    std::vector<Gate> gates;
    gates.reserve(track.checkpoint_lines.size() + 1);
    for (const Line& line : track.checkpoint_lines) gates.push_back(line_gate(line));

    std::array<Box, static_cast<std::size_t>(Cell::checkpoint_9) + 1> zones;
    const auto zone = [&](Cell cell) -> Box& { return zones[static_cast<std::size_t>(cell)]; };
    if (const Grid* grid = track.grid()) {
        track.road.nodes.for_each([&](Vec node) {
            if (const Cell cell = grid->at(node); cell != Cell::road) zone(cell).include(node);
        });
    }
    for (int number = 1; number <= 9; ++number) {
        const Cell cell = checkpoint_cell(number);
        if (!zone(cell).empty()) gates.push_back({.zone = cell, .bounds = zone(cell)});
    }
    gates.push_back(track.finish_line ? line_gate(*track.finish_line)
                                      : Gate{.zone = Cell::finish, .bounds = zone(Cell::finish)});
    return gates;
}

}  // namespace

Course::Course(const Track& track)
    : gates_(find_gates(track)),
      any_order_(track.rules.checkpoints == CheckpointOrder::any),
      laps_(track.rules.laps),
      stages_per_lap_(any_order_ ? Stage{1} << finish_index() : gates_.size()) {}

bool Course::is_due(Stage stage, int gate) const {
    if (stage == behind_the_line) return gate == finish_index();
    if (gate == finish_index()) return progress(stage) == stages_per_lap_ - 1;
    return any_order_ ? is_ahead(stage, gate) : progress(stage) == static_cast<Stage>(gate);
}

Stage Course::after(Stage stage, int gate) const {
    return is_due(stage, gate) ? stage + increment(gate) : stage;
}

std::optional<Stage> Course::before(Stage stage, int gate) const {
    if (stage < increment(gate) || !is_due(stage - increment(gate), gate)) return std::nullopt;
    return stage - increment(gate);
}

bool Course::is_ahead(Stage stage, int gate) const {
    if (stage == behind_the_line || gate == finish_index()) return true;
    return any_order_ ? (progress(stage) >> gate & 1) == 0
                      : progress(stage) <= static_cast<Stage>(gate);
}

std::vector<int> Course::gates_between(Stage from, Stage to) const {
    std::vector<int> passed;
    while (from != to) {
        const bool lap_ends = laps_done(from) < laps_done(to);
        for (int gate = 0; gate <= finish_index() && from != to; ++gate) {
            if (!is_due(from, gate) || (gate != finish_index() && !lap_ends && is_ahead(to, gate)))
                continue;
            passed.push_back(gate);
            from = after(from, gate);
        }
    }
    return passed;
}

int Course::laps_done(Stage stage) const {
    return stage == behind_the_line ? 0 : static_cast<int>((stage - first_stage) / stages_per_lap_);
}

int Course::gates_passed(Stage stage) const {
    if (stage == behind_the_line) return 0;
    const Stage in_lap = (stage - first_stage) % stages_per_lap_;
    return laps_done(stage) * static_cast<int>(gates_.size()) +
           (any_order_ ? std::popcount(in_lap) : static_cast<int>(in_lap));
}

Stage Course::stage_after_gates(int count) const {
    const auto per_lap = static_cast<int>(gates_.size());
    const int in_lap = count % per_lap;
    return first_stage + count / per_lap * stages_per_lap_ +
           (any_order_ ? (Stage{1} << in_lap) - 1 : in_lap);
}

}  // namespace racetrack
