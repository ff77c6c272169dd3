// Cars put anywhere on a track, and what their moves lead to.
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

/// The table has room for its roots' velocities, which may be far too high for the track. So a lone
/// car without a move to look up needs none.
std::vector<State> roots_for(const Referee& referee, const Position& position) {
    const auto goes_on = [](const MoveHint& option) {
        return option.verdict.survives() && option.prospect != Prospect::finish;
    };
    std::vector<State> roots;
    if (!position.has_rivals() && !referee.rules().needs_dice() &&
        std::ranges::none_of(look_at_moves(referee, position).options, goes_on))
        return roots;
    for (const std::optional<State>& car : position.cars) {
        if (car) roots.push_back(*car);
    }
    return roots;
}

draw::Target target_of(const MoveHint& option) {
    namespace palette = draw::palette;
    const std::string moves = option.moves ? std::to_string(*option.moves) : "";
    if (option.odds && option.prospect == Prospect::ok && !option.best)
        return {option.target, fmt::format("{:.0f}", 100 * option.odds->risk), palette::faint_ink,
                "risk of a crash, in 100"};
    if (option.is_advised)
        return {option.target, moves, palette::start, option.best ? "best" : "advised, not proved"};
    if (option.prospect == Prospect::ok)
        return {option.target, moves, palette::faint_ink, "moves to the finish, alone"};
    if (option.prospect == Prospect::dooms)
        return {option.target, "!", palette::cars[1], "no line finishes"};
    return {option.target, "×", palette::red_pen, "a crash, or another car"};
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

HintResult Engine::run(const HintRequest& request, const Control& control) {
    const OpenGame& game = request.game;
    game.require_next_move();
    const Position& position = game.match.position();
    const Lease lease(*this, game.track, control,
                      request.is_one_of_many
                          ? std::nullopt
                          : std::optional(roots_for(game.track->referee, position)));
    HintResult result{{game.track, game.findings}, position};
    if (position.cars.size() > 1) note_ignored_chance(result);
    result.limit = limit_of([&] {
        if (has_dice(game.match)) {
            result.hint = hint(lease.policy(), position);
            return;
        }
        if (!request.solves_race || position.cars.size() > 2 || !position.has_rivals()) {
            result.hint = hint(lease.table(), position);
            return;
        }
        lease.duel().prepare();
        if (request.think_seconds) lease.context().allow_seconds(request.think_seconds);
        result.hint = hint(lease.duel(), position);
    });
    for (int seat = 0; seat < game.match.cars(); ++seat)
        result.cars.push_back(driven_line(game.match, seat));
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
        const Vec to = option.target;
        return Json{{"ax", option.acceleration.x},
                    {"ay", option.acceleration.y},
                    {"outcome", to_string(option.prospect)},
                    {"moves", json_of(option.moves)},
                    {"x", to.x},
                    {"y", to.y},
                    {"best", option.is_advised},
                    {"proved", option.best},
                    {"odds", json_of(option.odds)},
                    {"race", json_of(option.race)}};
    };
    Json rivals = Json::array();
    const auto seats = static_cast<int>(position.cars.size());
    for (int step = 1; step < seats; ++step) {
        if (const auto& car = position.cars[(position.to_move + step) % seats])
            rivals.push_back(of_car(*car));
    }
    return {{"options", list_of(hint.options, of_option)},
            {"line", json_of(hint.line)},
            {"odds", json_of(hint.odds)},
            {"moves", json_of(hint.moves)},
            {"race", json_of(hint.race)},
            {"to_move", seat_name(position.to_move)},
            {"car", of_car(position.mover())},
            {"rival", rivals.empty() ? Json() : rivals.front()},
            {"rivals", rivals}};
}

Json json_of(const HintResult& result) {
    return reply(result, "ok",
                 result.hint
                     ? json_of(*result.hint, result.track->referee.course(), result.position)
                     : Json{{"options", Json::array()}, {"moves", nullptr}, {"race", nullptr}});
}

draw::Scene scene_of(const HintResult& result, const PrintedOn& paper) {
    const OpenTrack& open = *result.track;
    const Hint& hint = result.hint.value();
    std::vector<draw::DrivenLine> cars = result.cars;
    draw::DrivenLine& mover = cars[result.position.to_move];
    mover.best = hint.line;
    // A car that is far too fast would shrink the track to nothing.
    const Box near = open.track.bounds().grown(12);
    for (const MoveHint& option : hint.options) {
        if (option.prospect != Prospect::illegal && near.contains(option.target))
            mover.targets.push_back(target_of(option));
    }
    std::string caption =
        hint.moves ? counted(*hint.moves, "move") + " to the finish" : "no line finishes";
    if (hint.odds) caption = in_words(*hint.odds);
    if (hint.race)
        caption = in_words(*hint.race) + (hint.race->winner_proved() ? "" : ", not proved");
    return captioned(draw::race_sheet(open.track, cars, {paper, open.underlay}), open, caption);
}

}  // namespace racetrack
