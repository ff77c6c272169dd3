// What the moves of a position lead to.
#include "solver/draw/palette.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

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
    return race_scene(open, cars, paper, caption);
}

}  // namespace racetrack
