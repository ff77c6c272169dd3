#include "tools/json/review.hpp"

#include "tools/json/race.hpp"
#include "tools/json/results.hpp"

namespace racetrack::json {
namespace {

Value if_finite(std::optional<int> moves) {
    return moves == doomed ? Value() : Value(moves);
}

Value of_move(const ReviewedMove& move) {
    const Ply& ply = move.ply;
    const State& from = ply.before.mover();
    const State& to = ply.turn.verdict.next;
    const auto of_choice = [&](Vec node) {
        const Vec change = node - from.at - from.velocity;
        return of(node).set("ax", change.x).set("ay", change.y);
    };
    Value entry = Value::object({{"move", ply.move}});
    entry.merge(of_choice(to.at))
        .set("grade", move.grade == Grade::none ? Value() : to_string(move.grade))
        .set("cost", if_finite(move.cost))
        .set("moves_left", if_finite(move.moves_left))
        .set("better", move.better ? of_choice(*move.better) : Value());
    if (move.race) entry.set("race", of(*move.race));
    return entry;
}

Value of_incident(const Incident& incident) {
    return Value::object({{"rule", incident.rule},
                          {"move", incident.move},
                          {"x", to_squares(incident.at.x)},
                          {"y", to_squares(incident.at.y)}});
}

Value of_car(const Review& review, int seat) {
    const ReviewedCar& car = review.cars[seat];
    Value annotations = Value::array();
    for (const ReviewedMove& move : review.moves) {
        if (move.ply.seat == seat && move.ply.acceleration) annotations.push(of_move(move));
    }
    Value whole = Value::object({{"status", to_string(car.status)},
                                 {"moves", car.moves},
                                 {"optimum", review.optimum},
                                 {"doomed_at", car.doomed_at},
                                 {"start_optimum", car.start_optimum},
                                 {"fault", car.incident ? of_incident(*car.incident) : Value()}});
    // What is set is moved, where a list of members would be copied.
    whole.set("annotations", std::move(annotations))
        .set("path", of(car.path))
        .set("best_path", of(car.best_line));
    return whole;
}

Value of_race(const Review& review) {
    Value thrown = Value::array();
    for (const ReviewedMove& move : review.moves) {
        if (move.thrown == Thrown::nothing) continue;
        thrown.push(Value::object({{"car", of_seat(move.ply.seat)},
                                   {"move", move.ply.move},
                                   {"was", move.thrown == Thrown::win ? "win" : "draw"}}));
    }
    const std::optional<int> winner = review.replay.end.winner;
    const Value no_winner = review.status == GameStatus::crashed ? Value("draw") : Value();
    return Value::object(
        {{"status", to_string(review.status)},
         {"winner", winner ? of_seat(*winner) : no_winner},
         {"moves", winner ? Value(review.cars[*winner].moves) : Value()},
         {"optimum", review.optimum},
         {"race", review.race ? of(*review.race) : Value()},
         {"thrown_away", std::move(thrown)},
         {"blocks", Value::array(review.blocks, of_block)},
         {"cars", Value::array().push(of_car(review, 0)).push(of_car(review, 1))}});
}

}  // namespace

Value of(const Review& review) {
    Value result = review.cars.size() == 1 ? of_car(review, 0) : of_race(review);
    result.set("proved", !review.limit);
    if (review.limit) result.set("limit", to_string(*review.limit));
    return result;
}

}  // namespace racetrack::json
