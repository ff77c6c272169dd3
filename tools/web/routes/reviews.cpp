#include <fmt/core.h>

#include "solver/io/games/game_file.hpp"
#include "solver/track/printable.hpp"
#include "tools/json/race.hpp"
#include "tools/json/results.hpp"
#include "tools/json/review.hpp"
#include "tools/web/guards.hpp"
#include "tools/web/routes/routes.hpp"
#include "tools/web/routes/shapes.hpp"

namespace racetrack::web {
namespace {

using json::Value;

// Every pair of starts is a question, and is listed in the answer.
constexpr std::size_t most_duel_starts = 200;

void require_same_game(const SavedGame& saved, const Track& track) {
    if (saved.fingerprint != fingerprint(track)) {
        const std::string name = saved.track_name.empty() ? "" : ", " + in_quotes(saved.track_name);
        throw Refusal(fmt::format("this game belongs to another track{}; open that first", name),
                      422);
    }
    if (saved.rules != track.rules) {
        throw Refusal(fmt::format("this game was played under other rules ({}); set those first",
                                  to_string(saved.rules)),
                      422);
    }
}

Stats stats_of(std::string_view strategy, const SearchContext& context) {
    return {strategy, context.counters, context.seconds(), context.memory().peak()};
}

}  // namespace

HttpResponse open_game(const Call& call) {
    const Question question(call.request.body, {"track", "game"});
    const Track track = question.track();
    GameFile file = parse_game(question.text("game"), "game");
    std::vector<Finding> findings;
    Game game;
    Value players;
    if (const auto* saved = std::get_if<SavedGame>(&file)) {
        require_same_game(*saved, track);
        game = saved->game;
        if (saved->seating) {
            players =
                Value::array(saved->seating->players, [](const std::string& name) { return name; });
        }
    } else {
        game = settle(Referee(track), std::get<TypedGame>(std::move(file)), "game", findings);
    }
    return reply(Value::object({{"status", "ok"},
                                {"cars", Value::array(game.cars, of_nodes)},
                                {"players", players},
                                {"findings", json::of(findings)}}));
}

HttpResponse export_game(const Call& call) {
    const Question question(call.request.body, {"track", "cars"});
    return {200, type_of("game"),
            write_saved_game(make_saved_game(question.track(), question.game()))};
}

HttpResponse review_game(const Call& call) {
    const Question question(call.request.body, {"track", "cars", "seconds"});
    const Game game = question.game();
    const Track track = question.track();
    const auto context = call.job.context();
    if (question.has("seconds")) {
        const auto seconds = static_cast<double>(question.whole("seconds", 1, 1'000'000));
        context->allow_seconds(std::min(seconds, context->seconds_left().value()));
    }
    return reply(json::of(review(Referee(track), game, *context)));
}

HttpResponse analyze_track(const Call& call) {
    const Track track = Question(call.request.body, {"track"}).track();
    const auto context = call.job.context();
    const Analysis analysis = analyze(Referee(track), *context);
    return reply(json::of(analysis, stats_of("sweep", *context))
                     .set("path", json::of(analysis.line))
                     .set("corridor", of_nodes(analysis.corridor)));
}

HttpResponse solve_duel(const Call& call) {
    const Question question(call.request.body, {"track"});
    const auto searched = call.tables.find(question, call.job);
    const auto starts = searched->referee.starts();
    if (starts.size() < 2 || starts.size() > most_duel_starts) {
        throw Refusal(fmt::format("a duel needs 2 to {} starts, and the track has {}",
                                  most_duel_starts, starts.size()),
                      422);
    }
    const auto context = searched->context_for(call.job);
    Duel duel(searched->table, *context);
    const StartChoice choice = duel.choose_starts(starts, starts);
    const PlayedRace race = duel.play_out(choice);
    return reply(json::of(race, choice).set("stats", json::of(stats_of("duel", *context))));
}

}  // namespace racetrack::web
