#include "tools/cli/car_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "solver/race/hint.hpp"
#include "solver/track/limits.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/values.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli {
namespace {

std::vector<int> parse_checkpoints(std::string_view text) {
    std::vector<int> numbers;
    for (const std::string_view item : split_at_commas(text)) {
        numbers.push_back(static_cast<int>(parse_whole(item, 1, limits::checkpoints)));
    }
    return numbers;
}

}  // namespace

void CarOptions::declare(Options& options, const std::string& whose) {
    options.value(node_flag_, "X,Y", whose + " node", at_, parse_node);
    options.value(prefix_ + "velocity", "VX,VY", "Its last move (default 0,0)", velocity_,
                  parse_node);
    options.value(prefix_ + "gates", "N",
                  "The checkpoints that it has passed, and one for each lap done (default 0)",
                  gates_, [](auto text) {
                      constexpr int most = limits::laps * (limits::checkpoints + 1);
                      return static_cast<int>(parse_whole(text, 0, most));
                  });
    options.value(prefix_ + "collected", "N,N...",
                  "Which checkpoints it has passed on this lap, if their order is free", collected_,
                  parse_checkpoints);
    options.value(prefix_ + "behind-line", "yes|no",
                  "Whether it has yet to cross the line into lap 1 (default: only at rest on a "
                  "start behind the line)",
                  behind_line_, [](auto text) {
                      constexpr std::array<std::string_view, 2> answers{"yes", "no"};
                      return parse_choice(text, answers) == "yes";
                  });
}

Stage CarOptions::stage_of_collected(const Course& course) const {
    const int per_lap = course.finish_index() + 1;
    Stage stage = course.stage_after_gates(gates_.value_or(0) / per_lap * per_lap);
    for (const int number : *collected_) {
        int gate = 0;
        while (gate < course.finish_index() && course.number_of_checkpoint(gate) != number) ++gate;
        if (gate == course.finish_index()) {
            throw UsageError(
                fmt::format("{}collected: the track has no checkpoint {}", prefix_, number));
        }
        if (!course.is_due(stage, gate)) {
            throw UsageError(fmt::format("{}collected: checkpoint {} is {}", prefix_, number,
                                         course.is_ahead(stage, gate)
                                             ? "not due yet, as this track's are passed in order"
                                             : "listed twice"));
        }
        stage = course.after(stage, gate);
    }
    if (gates_ && *gates_ != course.gates_passed(stage)) {
        throw UsageError(
            fmt::format("{0}gates {1} means {2} on this lap, but {0}collected lists {3}", prefix_,
                        *gates_, counted(*gates_ % per_lap, "checkpoint"), collected_->size()));
    }
    return stage;
}

Stage CarOptions::stage(const Referee& referee) const {
    const Course& course = referee.course();
    const int per_lap = course.finish_index() + 1;
    const int gates = gates_.value_or(0);
    if (gates >= course.laps() * per_lap) {
        throw UsageError(fmt::format("{}gates: the race is over after {}; give 0 to {}", prefix_,
                                     counted(course.laps() * per_lap, "gate"),
                                     course.laps() * per_lap - 1));
    }
    if (behind_line_.value_or(false)) {
        if (gates == 0 && !collected_) return Course::behind_the_line;
        throw UsageError(fmt::format(
            "a car behind the line has passed no gate; leave out {}behind-line", prefix_));
    }
    if (collected_) return stage_of_collected(course);
    if (const int in_lap = gates % per_lap;
        course.any_order() && in_lap > 0 && in_lap < per_lap - 1) {
        log::warning(
            fmt::format("the checkpoints' order is free: {0}gates is taken to mean the "
                        "lowest {1}; name others with {0}collected",
                        prefix_, counted(in_lap, "number")));
    }
    if (gates > 0 || behind_line_) return course.stage_after_gates(gates);

    const State waiting{*at_, velocity_.value_or(Vec{}), Course::behind_the_line};
    if (std::ranges::find(referee.starts(), waiting) != referee.starts().end())
        return waiting.stage;
    if (std::ranges::count(referee.starts(), waiting.stage, &State::stage) > 0 &&
        referee.track().road.nodes.contains(*at_) &&
        referee.start_at(*at_).stage == waiting.stage) {
        log::note(
            fmt::format("the car at {} is taken to be on lap 1; if it has yet to cross the "
                        "line, add {}behind-line yes",
                        to_string(*at_), prefix_));
    }
    return Course::first_stage;
}

State CarOptions::state(const Referee& referee) const {
    if (!at_) throw UsageError(fmt::format("say where the car is, with {} X,Y", node_flag_));
    const State car{*at_, velocity_.value_or(Vec{}), stage(referee)};
    if (const auto fault = state_fault(referee, car)) {
        throw UsageError(fmt::format("{} {}: {}", node_flag_, to_string(car.at), *fault));
    }
    return car;
}

}  // namespace racetrack::cli
