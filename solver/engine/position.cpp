// Cars put anywhere on a track.
#include <set>

#include "solver/engine/internal.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

void declare_car(Options& options, CarRequest& car, const std::string& whose) {
    const auto checkpoint = types::whole(1, limits::checkpoints);
    const Type<std::string> number{checkpoint, [parse = checkpoint.parse](std::string_view text) {
                                       return parse(text) ? std::optional(std::string(text))
                                                          : std::nullopt;
                                   }};
    options.add(car.node_option, car.at, types::node(), whose + " node");
    options.add(car.prefix + "velocity", car.velocity, types::node(), "Its last move (default 0,0)")
        .domain.placeholder = "VX,VY";
    options.add(car.prefix + "gates", car.gates,
                types::whole(0, limits::laps * (limits::checkpoints + 1)),
                "The checkpoints that it has passed, and one for each lap done (default 0)");
    options.add(car.prefix + "collected", car.collected,
                types::list(number, limits::checkpoints, "N,N..."),
                "Which checkpoints it has passed on this lap, if their order is free");
    options.add(car.prefix + "behind-line", car.behind_line, types::choice({"no", "yes"}, "yes|no"),
                "Whether it has yet to cross the line into lap 1, as by default only a car at rest "
                "on a start behind it has");
}

Stage stage_of_collected(const CarRequest& car, const Course& course) {
    const std::string option = car.prefix + "collected";
    const int per_lap = course.finish_index() + 1;
    Stage stage = course.stage_after_gates(car.gates.value_or(0) / per_lap * per_lap);
    for (const std::string& text : *car.collected) {
        const int number = *to_number<int>(text);
        int gate = 0;
        while (gate < course.finish_index() && course.number_of_checkpoint(gate) != number) ++gate;
        if (gate == course.finish_index())
            throw RequestError(fmt::format("the track has no checkpoint {}", number), {}, option);
        if (!course.is_due(stage, gate)) {
            const auto* fault = course.is_ahead(stage, gate)
                                    ? "not due yet, as this track's are passed in order"
                                    : "listed twice";
            throw RequestError(fmt::format("checkpoint {} is {}", number, fault), {}, option);
        }
        stage = course.after(stage, gate);
    }
    if (car.gates && *car.gates != course.gates_passed(stage)) {
        throw RequestError(
            fmt::format("this lists {}, but {}gates {} means {} on this lap", car.collected->size(),
                        car.prefix, *car.gates, counted(*car.gates % per_lap, "checkpoint")),
            {}, option);
    }
    return stage;
}

Stage stage_of(const CarRequest& car, const Referee& referee, const Engine& engine) {
    const Course& course = referee.course();
    const int per_lap = course.finish_index() + 1;
    const int gates = car.gates.value_or(0);
    if (const int all = course.laps() * per_lap; gates >= all) {
        throw RequestError(
            fmt::format("the race is over after {}; give 0 to {}", counted(all, "gate"), all - 1),
            {}, car.prefix + "gates");
    }
    if (car.behind_line.value_or(false)) {
        if (gates == 0 && !car.collected) return Course::behind_the_line;
        throw RequestError("a car behind the line has passed no gate",
                           {without(car.prefix + "behind-line")});
    }
    if (car.collected) return stage_of_collected(car, course);
    if (const int in_lap = gates % per_lap;
        course.any_order() && in_lap > 0 && in_lap < per_lap - 1) {
        engine.tell({{.code = "which-checkpoints",
                      .severity = Severity::warning,
                      .message = fmt::format("the checkpoints' order is free: the gates passed are "
                                             "taken to be the lowest {}; others can be named",
                                             counted(in_lap, "number")),
                      .cures = {{car.prefix + "collected"}}}});
    }
    if (gates > 0 || car.behind_line) return course.stage_after_gates(gates);

    const State waiting{*car.at, car.velocity.value_or(Vec{}), Course::behind_the_line};
    if (std::ranges::count(referee.starts(), waiting) > 0) return waiting.stage;
    if (std::ranges::count(referee.starts(), waiting.stage, &State::stage) > 0 &&
        referee.track().road.nodes.contains(*car.at) &&
        referee.start_at(*car.at).stage == waiting.stage) {
        engine.tell(
            {{.code = "which-lap",
              .severity = Severity::note,
              .message = fmt::format(
                  "the car at {} is taken to be on lap 1; say so if it has yet to cross the line",
                  to_string(*car.at)),
              .cures = {{car.prefix + "behind-line", "yes"}}}});
    }
    return Course::first_stage;
}

State state_of(const CarRequest& car, const Referee& referee, const Engine& engine) {
    if (!car.at) throw RequestError("say where the car is", {{car.node_option}});
    const State state{*car.at, car.velocity.value_or(Vec{}), stage_of(car, referee, engine)};
    if (const auto fault = state_fault(referee, state))
        throw RequestError(*fault, {}, car.node_option);
    return state;
}

}  // namespace

void PositionRequest::declare(Options& options) {
    options.section("The car to move");
    declare_car(options, car, "The car's");
    options.section("Rivals, which move next; repeat the options for each");
    Options of_rival;
    declare_car(of_rival, rival, "The rival's");
    const auto given = std::make_shared<std::set<std::string>>();
    for (Option option : of_rival.all()) {
        option.try_set = [this, given, name = option.name,
                          set = option.try_set](std::string_view text) {
            if (!given->insert(name).second) {
                earlier_rivals.push_back(std::exchange(rival, {rival.node_option, rival.prefix}));
                *given = {name};
            }
            return set(text);
        };
        option.is_repeated = true;
        options.add(std::move(option));
    }
}

OpenGame Engine::open(const PositionRequest& request) {
    const TrackHandle track = open(request.track);
    std::vector<State> cars{state_of(request.car, track->referee, *this)};
    std::vector<CarRequest> rivals = request.earlier_rivals;
    if (request.rival.is_given()) rivals.push_back(request.rival);
    if (rivals.size() >= limits::cars)
        throw RequestError("a race has eight cars at most", {}, "rival");
    for (const CarRequest& rival : rivals) {
        cars.push_back(state_of(rival, track->referee, *this));
        if (std::ranges::count(cars, cars.back().at, &State::at) > 1)
            throw RequestError("two cars cannot share the same node", {}, "rival");
    }
    return {track, Match::from_position(track->referee, cars)};
}

}  // namespace racetrack
