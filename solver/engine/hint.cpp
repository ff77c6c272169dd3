// Cars put anywhere on a track, and what their moves lead to.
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

/// The table has room for its roots' velocities, which may be far too high for the track. So a lone
/// car without a move to look up needs none.
std::vector<State> roots_for(const Referee& referee, const Position& position) {
    if (position.rival()) return {position.mover(), *position.rival()};
    const Hint seen = look_at_moves(referee, position);
    if (std::ranges::count(seen.options, Prospect::ok, &MoveHint::prospect) == 0) return {};
    return {position.mover()};
}

}  // namespace

void PositionRequest::declare(Options& options) {
    options.section("The car to move");
    declare_car(options, car, "The car's");
    options.section("A rival, which moves next");
    declare_car(options, rival, "The rival's");
}

OpenGame Engine::open(const PositionRequest& request) {
    const TrackHandle track = open(request.track);
    std::vector<State> cars{state_of(request.car, track->referee, *this)};
    if (request.rival.is_given()) {
        cars.push_back(state_of(request.rival, track->referee, *this));
        if (cars[0].at == cars[1].at)
            throw RequestError("two cars cannot share the same node", {}, "rival");
    }
    return {track, Match::from_position(track->referee, cars)};
}

HintResult Engine::run(const HintRequest& request, const Control& control) {
    const OpenGame& game = request.game;
    game.require_next_move();
    const Position& position = game.match.position();
    const Lease lease(*this, game.track, control,
                      request.is_one_of_many
                          ? std::nullopt
                          : std::optional(roots_for(game.track->referee, position)));
    HintResult result{{game.track, game.findings}, position};
    result.limit = limit_of([&] {
        if (!request.solves_race || !position.rival()) {
            result.hint = hint(lease.table(), position);
            return;
        }
        lease.duel().prepare();
        if (request.think_seconds) lease.context().allow_seconds(request.think_seconds);
        result.hint = hint(lease.duel(), position);
    });
    if (result.hint) result.limit = result.hint->limit;
    result.stats = stats_of("duel", lease.context());
    return result;
}

Json json_of(const Hint& hint, const Course& course, const Position& position) {
    const auto of_car = [&](const State& car) {
        return merged(json_of(car), {{"gates", course.gates_passed(car.stage)},
                                     {"behind_line", car.stage == Course::behind_the_line}});
    };
    const auto of_option = [](const MoveHint& option) {
        const Vec to = option.verdict.next.at;
        return Json{{"ax", option.acceleration.x},
                    {"ay", option.acceleration.y},
                    {"outcome", to_string(option.prospect)},
                    {"moves", json_of(option.moves)},
                    {"x", to.x},
                    {"y", to.y},
                    {"best", option.best},
                    {"race", json_of(option.race)}};
    };
    return {{"options", list_of(hint.options, of_option)},
            {"moves", json_of(hint.moves)},
            {"race", json_of(hint.race)},
            {"to_move", seat_name(position.to_move)},
            {"car", of_car(position.mover())},
            {"rival", position.rival() ? of_car(*position.rival()) : Json()}};
}

Json json_of(const HintResult& result) {
    return reply(result, "ok",
                 result.hint
                     ? json_of(*result.hint, result.track->referee.course(), result.position)
                     : Json{{"options", Json::array()}, {"moves", nullptr}, {"race", nullptr}});
}

}  // namespace racetrack
