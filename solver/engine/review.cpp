// A game, with each move rated.
#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

Json json_of_fortune(const Fortune& fortune) {
    return {{"by_choice", fortune.by_choice}, {"by_luck", fortune.by_luck}};
}

Json json_of_move(const ReviewedMove& move) {
    const State& from = move.ply.before.mover();
    const auto of_choice = [&](Vec node) {
        const Vec change = node - from.at - from.velocity;
        return Json{{"x", node.x}, {"y", node.y}, {"ax", change.x}, {"ay", change.y}};
    };
    Json json = merged(merged({{"move", move.ply.move}}, of_choice(move.ply.turn.target)),
                       {{"grade", move.grade == Grade::none ? Json() : Json(to_string(move.grade))},
                        {"cost", json_of_moves(move.cost)},
                        {"moves_left", json_of_moves(move.moves_left)},
                        {"better", move.better ? of_choice(*move.better) : Json()}});
    if (move.loss > 0)
        json.update(
            {{"loss", json_of_moves(move.loss)}, {"better_line", json_of(move.better_line)}});
    if (move.ply.turn.luck != Luck{}) json["luck"] = json_of(move.ply.turn.luck);
    if (move.fortune)
        json.update(merged({{"odds", json_of(move.odds)}}, json_of_fortune(*move.fortune)));
    if (move.ply.is_missed()) json["missed"] = true;
    return move.race ? merged(std::move(json), {{"race", json_of(*move.race)}}) : json;
}

Json json_of_car(const ReviewResult& result, int seat) {
    const Review& review = result.review;
    const Match& match = *review.match;
    const ReviewedCar& car = review.cars[seat];
    Json json{
        {"status", to_string(match.status_of(seat))},
        {"moves", match.moves_of(seat)},
        {"optimum", json_of(review.optimum)},
        {"doomed_at", json_of(car.doomed_at)},
        {"start_optimum", json_of(car.start_optimum)},
        {"fault", json_of(match.incident(seat))},
        {"crashes", json_of(match.crashes(seat))},
        {"name", name_of(match, seat)},
        {"place", json_of(match.place(seat))},
        {"result", result_in_words(review, seat)},
        {"lost_at", json_of(car.lost_at)},
        {"costliest",
         list_of(car.costliest, [&](std::size_t index) { return review.moves[index].ply.move; })},
        {"annotations", Json::array()},
        {"path", Json::array()},
        {"best_path", json_of(car.best_line)}};
    if (car.odds) json.update(merged({{"odds", json_of(car.odds)}}, json_of_fortune(car.fortune)));
    if (!result.lists_moves) return json;
    for (const ReviewedMove& move : review.moves) {
        heed_limits();
        if (move.ply.seat == seat && move.ply.acceleration)
            json["annotations"].push_back(json_of_move(move));
    }
    json["path"] = json_of(match.path(seat));
    return json;
}

Json json_of_race(const ReviewResult& result) {
    const Review& review = result.review;
    const Match& match = *review.match;
    Json thrown = Json::array();
    for (const ReviewedMove& move : review.moves) {
        if (move.thrown == Thrown::nothing) continue;
        thrown.push_back({{"car", seat_name(move.ply.seat)},
                          {"move", move.ply.move},
                          {"was", move.thrown == Thrown::win ? "win" : "draw"}});
    }
    Json json = merged(result_of(match), {{"optimum", json_of(review.optimum)},
                                          {"race", json_of(review.race)},
                                          {"thrown_away", std::move(thrown)},
                                          {"blocks", json_of(review.blocks)},
                                          {"cars", Json::array()}});
    // Scripts know this kind of draw by that word.
    if (match.status() == GameStatus::draw && match.is_over() && !match.has_finisher())
        json["status"] = "crashed";
    for (int seat = 0; seat < match.cars(); ++seat)
        json["cars"].push_back(json_of_car(result, seat));
    return json;
}

draw::DrivenLine reviewed_line(const Review& review, int seat) {
    draw::DrivenLine line = driven_line(*review.match, seat);
    line.best = review.cars[seat].best_line;
    for (const ReviewedMove& move : review.moves) {
        if (move.ply.seat != seat || !move.better || move.ply.move >= std::ssize(line.path))
            continue;
        std::string label = fmt::format("{}{}", move.ply.move, symbol_of(move.grade));
        if (move.grade == Grade::mistake) label += fmt::format(" +{}", move.loss);
        // A move that ends the line has the cross for its mark.
        line.mistakes.push_back(
            {move.ply.move, move.ply.turn.survives() ? label : "", *move.better});
    }
    return line;
}

}  // namespace

ReviewResult Engine::run(const ReviewRequest& request, const Control& control) {
    const OpenGame& game = request.game;
    const Lease lease(*this, game.track, control);
    // The review's own copy of a long game may outweigh its search.
    constexpr std::size_t free_plies = 5000;
    constexpr std::size_t bytes_a_ply =
        sizeof(Ply) + sizeof(ReviewedMove) + 4 * sizeof(std::optional<State>);
    Charge copy(lease.context().memory());
    if (const std::size_t plies = game.match.plies().size(); plies > free_plies)
        copy.raise_to(plies * bytes_a_ply);
    Review review(game.match);
    const auto limit = limit_of([&] {
        if (has_dice(game.match)) return rate(review, lease.policy());
        if (!request.solves_race) return rate(review, lease.table());
        rate(review, lease.duel(), lease.context(), ReviewRequest::position_seconds);
    });
    if (limit) review.limit = limit;
    std::vector<Finding> findings = game.findings;
    const auto no_room = limit_on_listing(review.moves.size(), lease.context());
    if (no_room) {
        review.limit = review.limit.value_or(*no_room);
        add_finding(*this, findings, game.file,
                    {"moves-not-listed", Severity::note,
                     "the limits leave no room to list " + counted(review.moves.size(), "move")});
        review.moves.clear();
        review.blocks.clear();
        for (ReviewedCar& car : review.cars) car.costliest.clear();
    }
    ReviewResult result{
        {game.track, std::move(findings), review.limit, stats_of("duel", lease.context())},
        std::move(review),
        !no_room};
    if (game.match.cars() > 1) note_ignored_chance(result);
    return result;
}

Json json_of(const ReviewResult& result) {
    const Review& review = result.review;
    const Match& match = *review.match;
    Json keys = merged(match.cars() == 1 ? json_of_car(result, 0) : json_of_race(result),
                       {{"match", json_of(match)},
                        {"turns", result.lists_moves ? turns_of(match) : Json::array()},
                        {"proved", !review.limit}});
    return reply(result, "", std::move(keys));
}

std::string headline(const ReviewResult& result) {
    const Match& match = *result.review.match;
    const bool is_alone = match.cars() == 1;
    const int seat = match.winner().value_or(0);
    const int moves = match.moves_of(seat);
    switch (match.status()) {
        case GameStatus::illegal:
            if (match.illegality()->move == 0) return "illegal start";
            return fmt::format("illegal at move {}", match.illegality()->move);
        case GameStatus::crashed:
            return fmt::format("crashed on move {}", moves);
        case GameStatus::draw:
            if (match.has_finisher())
                return "a draw, both cars finished in " + counted(moves, "move");
            if (match.is_over())
                return match.cars() == 2 ? "a draw, both cars are out" : "a draw, all cars are out";
            return "a draw, the position has come up three times";
        case GameStatus::unfinished:
            return "unfinished after " +
                   counted(match.plies().empty() ? 0 : match.plies().back().move, "move");
        case GameStatus::finished:
            break;
    }
    if (!match.winner()) return "the first place is shared";
    if (!is_alone) return fmt::format("{} won in {}", name_of(match, seat), counted(moves, "move"));
    std::string text = "finished in " + counted(moves, "move");
    const std::optional<int> optimum = result.review.optimum;
    if (!optimum) return text;
    if (optimum == moves) return text + ", which is optimal";
    return fmt::format("{}, {} more than the optimum", text, moves - *optimum);
}

draw::Scene scene_of(const ReviewResult& result, const PrintedOn& paper) {
    std::vector<draw::DrivenLine> lines(result.review.cars.size());
    for (int seat = 0; seat < std::ssize(lines); ++seat)
        lines[seat] = reviewed_line(result.review, seat);
    return race_scene(*result.track, lines, paper, headline(result));
}

}  // namespace racetrack
