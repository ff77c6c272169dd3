#include "tools/json/race.hpp"

#include "tools/json/results.hpp"

namespace racetrack::json {
namespace {

Value finite(int moves) {
    return moves == doomed ? Value() : Value(moves);
}

template <class Item>
Value of_optional(const std::optional<Item>& item) {
    return item ? of(*item) : Value();
}

Value with_status(std::optional<Limit> limit, std::string_view otherwise) {
    if (!limit) return Value::object({{"status", otherwise}});
    return Value::object({{"status", "limit"}, {"limit", to_string(*limit)}});
}

Value of_car(const Course& course, const State& car) {
    return of(car.at)
        .set("vx", car.velocity.x)
        .set("vy", car.velocity.y)
        .set("gates", course.gates_passed(car.stage))
        .set("behind_line", car.stage == Course::behind_the_line);
}

Value of_option(const MoveHint& option) {
    return Value::object({{"ax", option.acceleration.x},
                          {"ay", option.acceleration.y},
                          {"outcome", to_string(option.prospect)},
                          {"moves", option.moves}})
        .merge(of(option.verdict.next.at))
        .set("best", option.best)
        .set("race", of_optional(option.race));
}

Value of_pair(const StartPair& pair) {
    return Value::object({{"first", of(pair.first)}, {"second", of(pair.second)}})
        .merge(of(pair.assessment));
}

}  // namespace

Value of_seat(int seat) {
    return winner_name({.winner = seat});
}

Value of_block(const Block& block) {
    return Value::object({{"car", of_seat(block.seat)},
                          {"move", block.move},
                          {"kind", block.kind == Block::Kind::blocked ? "blocked" : "tactical"},
                          {"wanted", of(block.wanted)},
                          {"cost", finite(block.cost)}});
}

Value of(const Assessment& assessment) {
    const racetrack::Value& value = assessment.value;
    Value result = Value::object({{"winner", winner_name(value)},
                                  {"moves", value.winner ? Value(value.moves) : Value()},
                                  {"proved", assessment.proved()}});
    if (!assessment.proved()) {
        result.set("no_win_before", Value::array(assessment.no_win_before, finite));
    }
    return result;
}

Value of(const Hint& hint, const Referee& referee, const Position& position) {
    const Course& course = referee.course();
    return with_status(hint.limit, "ok")
        .set("options", Value::array(hint.options, of_option))
        .set("moves", hint.moves)
        .set("race", of_optional(hint.race))
        .set("to_move", of_seat(position.to_move))
        .set("car", of_car(course, position.mover()))
        .set("rival", position.rival() ? of_car(course, *position.rival()) : Value());
}

Value of(const PlayedRace& race, const StartChoice& starts) {
    return with_status(race.assessment.limit, "solved")
        .merge(of(race.assessment))
        .set("result_proved", !starts.pairs.empty() && starts.chosen.assessment.proved())
        .set("paths", Value::array(race.paths, [](const Path& path) { return of(path); }))
        .set("out", Value::array(race.is_out, [](bool is_out) { return is_out; }))
        .set("blocks", Value::array(race.blocks, of_block))
        .set("pairs", Value::array(starts.pairs, of_pair));
}

Value of_unfinished_hint(Limit limit) {
    return with_status(limit, "").set("options", Value::array()).set("moves", {}).set("race", {});
}

Value of_unfinished_duel(Limit limit, int no_win_before) {
    const Assessment nothing{.limit = limit, .no_win_before = {no_win_before, no_win_before}};
    return of(PlayedRace{nothing}, {}).set("winner", {});
}

}  // namespace racetrack::json
