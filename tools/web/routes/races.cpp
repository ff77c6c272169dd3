#include <fmt/core.h>

#include "solver/race/computer_player.hpp"
#include "tools/json/race.hpp"
#include "tools/json/results.hpp"
#include "tools/json/review.hpp"
#include "tools/web/guards.hpp"
#include "tools/web/routes/routes.hpp"

namespace racetrack::web {
namespace {

using json::Value;

// For one move or hint, once the track has been searched.
constexpr double think_seconds = 2;

/// The starts that the next car may pick, while not all have one.
std::vector<State> free_starts(const Referee& referee, const Game& game) {
    std::vector<State> starts(referee.starts().begin(), referee.starts().end());
    if (starts.size() < game.cars.size()) {
        throw Refusal("a race needs two starts, and the track has one; add another", 422);
    }
    if (game.cars.front().empty()) return starts;
    const Vec taken = game.cars.front().front();
    if (std::erase_if(starts, [&](const State& start) { return start.at == taken; }) == 0) {
        throw Refusal(fmt::format("{} is not a start of this track", to_string(taken)), 422);
    }
    return starts;
}

int seat_to_pick(const Game& game) {
    return game.cars.front().empty() ? 0 : 1;
}

/// For a question about the next move.
Replay under_way(const Referee& referee, const Game& game) {
    Replay played = replay(referee, game);
    if (!played.is_legal()) throw Refusal("the game is illegal; /api/position tells where", 422);
    if (played.end.is_over()) throw Refusal("the race is over, so there is no next move", 422);
    return played;
}

/// The time to think, within what the request has left.
double thinking_time(const SearchContext& context) {
    return std::min(think_seconds, context.seconds_left().value());
}

Value of_choice(const FinishTable& table, const State& end, const std::optional<Assessment>& race) {
    const int moves = table.moves(end);
    return Value::object({{"status", "ok"}})
        .merge(json::of(end.at))
        .set("moves_left", moves == doomed ? Value() : Value(moves))
        .set("race", race ? json::of(*race) : Value());
}

/// The lap that a car is on, and the numbers of the checkpoints that count next.
Value of_standing(const Course& course, const std::optional<State>& car) {
    if (!car) return {};
    Value due = Value::array();
    for (int gate = 0; gate < course.finish_index(); ++gate) {
        if (!course.is_due(car->stage, gate)) continue;
        const Gate& checkpoint = course.gates()[gate];
        due.push(checkpoint.line ? gate + 1 : checkpoint_number(checkpoint.zone));
    }
    return Value::object(
        {{"lap", course.laps_done(car->stage) + 1}, {"laps", course.laps()}, {"due", due}});
}

EngineStart pick_start(Engine& engine, const Referee& referee, const Game& game) {
    const std::vector<State> starts = free_starts(referee, game);
    if (game.cars.size() == 1) return engine.pick_alone(starts);
    if (seat_to_pick(game) == 0) return engine.pick_first(starts, starts);
    return engine.pick_second(referee.start_at(game.cars.front().front()), starts);
}

}  // namespace

HttpResponse draw_lots(const Call& call) {
    const Question question(call.request.body, {"seed"});
    return reply(Value::object({{"status", "ok"}, {"first", draw_lot(question.seed())}}));
}

HttpResponse tell_position(const Call& call) {
    const Question question(call.request.body, {"track", "cars"});
    const Game game = question.game(Question::Starts::open);
    const Track track = question.track();
    const Referee referee(track);
    if (game.cars.back().empty()) {
        const auto of_start = [](const State& start) { return json::of(start.at); };
        return reply(
            Value::object({{"status", "starting"},
                           {"to_move", json::of_seat(seat_to_pick(game))},
                           {"starts", Value::array(free_starts(referee, game), of_start)}}));
    }
    const Review seen = refereed(referee, game);
    Value result = json::of(seen);
    if (seen.status == GameStatus::unfinished) {
        const Position& now = seen.replay.end;
        result.set("next", json::of(look_at_moves(referee, now), referee, now));
        result.set("standings", Value::array(now.cars, [&](const std::optional<State>& car) {
                       return of_standing(referee.course(), car);
                   }));
    }
    return reply(result);
}

HttpResponse ask_engine(const Call& call) {
    const Question question(call.request.body, {"track", "cars", "level", "seed"});
    const Game game = question.game(Question::Starts::open);
    const auto level = static_cast<Level>(question.choice("level", level_names));
    const std::uint64_t seed = question.seed();
    const auto searched = call.tables.find(question, call.job);
    const Referee& referee = searched->referee;
    const auto context = searched->context_for(call.job);
    Duel duel(searched->table, *context);
    // As in `racetrack play`, each seat has luck of its own.
    const auto engine_in = [&](int seat) {
        if (level == Level::perfect && game.cars.size() == 2) duel.prepare();
        return Engine(duel, *context, level, seed + seat, thinking_time(*context));
    };
    if (game.cars.back().empty()) {
        Engine engine = engine_in(seat_to_pick(game));
        const EngineStart picked = pick_start(engine, referee, game);
        return reply(of_choice(searched->table, picked.start, picked.assessment));
    }
    const Replay played = under_way(referee, game);
    const EngineMove move =
        engine_in(played.end.to_move).move(played.end, static_cast<int>(played.plies.size()));
    if (!move.acceleration) throw Refusal("the car has no move that it survives", 422);
    const State end = referee.move(played.end.mover(), *move.acceleration).next;
    return reply(of_choice(searched->table, end, move.assessment));
}

HttpResponse give_hint(const Call& call) {
    const Question question(call.request.body, {"track", "cars", "race"});
    const Game game = question.game();
    const bool wants_race = question.flag("race");
    const auto searched = call.tables.find(question, call.job);
    const Position now = under_way(searched->referee, game).end;
    if (!wants_race) return reply(json::of(hint(searched->table, now), searched->referee, now));
    const auto context = searched->context_for(call.job);
    Duel duel(searched->table, *context);
    if (now.rival()) duel.prepare();
    context->allow_seconds(thinking_time(*context));
    return reply(json::of(hint(duel, now), searched->referee, now));
}

}  // namespace racetrack::web
