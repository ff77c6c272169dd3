// Seating the players of a game, and the computer's moves.
#include <random>

#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

constexpr Level usual_level = Level::medium;
constexpr std::string_view any_engine = "engine";

// Short enough to type again.
std::uint64_t fresh_seed() {
    return std::random_device()() % 1'000'000;
}

/// As a `Seating` names them: those of the request, or else of the game that it resumes.
std::vector<std::string> players_of(const PlayRequest& request, const OpenGame* resumed,
                                    const Engine& engine) {
    const std::string level(
        level_names[static_cast<std::size_t>(request.level.value_or(usual_level))]);
    std::vector<std::string> players = request.players;
    if (players.empty() && resumed != nullptr && resumed->seating) {
        players = resumed->seating->players;
        for (std::string& name : players) {
            if (name == human) continue;
            if (!find_level(name)) {
                throw InputError(
                    resumed->file, "bad-game",
                    fmt::format("the player {} is unknown; name the players", in_quotes(name)),
                    {{"players"}});
            }
            if (request.level) name = any_engine;
        }
    } else if (players.empty()) {
        players = {std::string(human), std::string(any_engine)};
        if (resumed != nullptr) players.resize(resumed->match.cars());
    }
    if (request.level && std::ranges::count(players, any_engine) == 0) {
        engine.tell({{.code = "option-ignored",
                      .severity = Severity::warning,
                      .message = "level has no effect: no player is \"engine\"",
                      .cures = {without("level")}}});
    }
    std::ranges::replace(players, any_engine, level);
    return players;
}

}  // namespace

Match seat_players(const Referee& referee, std::size_t cars,
                   const std::vector<std::string>& players, const RaceStarts& starts) {
    if (!players.empty() && players.size() != cars) {
        throw RequestError(
            fmt::format("the game has {}; name as many", cars == 1 ? "one car" : "two cars"), {},
            "players");
    }
    std::vector<Entrant> entrants(cars);
    for (std::size_t seat = 0; seat < cars; ++seat) {
        entrants[seat] = {players.empty() || players[seat] == human, starts.given.at(seat)};
    }
    return {referee, std::move(entrants)};
}

void PlayRequest::declare(Options& options) {
    const std::vector<std::string> levels(level_names.begin(), level_names.end());
    std::vector<std::string> names{std::string(human), std::string(any_engine)};
    names.insert(names.end(), levels.begin(), levels.end());
    options.add("players", players, types::list(types::word(names), 2, "WHO[,WHO]"),
                "One player or two: human, engine or a level (default human,engine)");
    options.add(
        "level", level, types::choice(levels, "LEVEL"),
        fmt::format("How an engine plays, by default {}", levels[static_cast<int>(usual_level)]));
    options.add("seed", seed, types::seed(),
                "Decides the lot and the engines' luck (default: a new one)");
    options.add("no-lot", no_lot, types::on_off(), "Let the players go in the order given");
    starts.declare(options);
}

OpenGame Engine::open(const PlayRequest& request) {
    RaceStarts starts = request.starts;
    const bool has_starts = starts.given[0] || starts.given[1];
    if (request.resumed) {
        if (has_starts)
            throw RequestError("a resumed game has its starts",
                               {without("first"), without("second")});
        OpenGame game = open(GameRequest{request.track, *request.resumed});
        game.require_legal();
        const std::uint64_t seed =
            request.seed.value_or(game.seating ? game.seating->seed : fresh_seed());
        game.seating = {players_of(request, &game, *this), seed};
        game.match = seat_players(game.track->referee, game.match.cars(), game.seating->players);
        game.match.replay(game.listed);
        return game;
    }
    Seating seating{players_of(request, nullptr, *this), request.seed.value_or(fresh_seed())};
    std::vector<std::string>& players = seating.players;
    const bool is_race = players.size() > 1;
    if (!is_race && has_starts)
        throw RequestError("first and second are for two cars; one has a start", {{"start"}});
    const std::optional<int> lot =
        is_race && !request.no_lot ? std::optional(draw_lot(seating.seed)) : std::nullopt;
    if (lot == 1) std::swap(players[0], players[1]);

    TrackRequest wanted = request.track;
    if (is_race)
        starts.take_start(wanted.options, players[0] != human && players[1] == human ? 1 : 0);
    const TrackHandle track = is_race ? starts.added_to(open(wanted)) : open(wanted);
    return {.track = track,
            .match = seat_players(track->referee, players.size(), players, starts),
            .seating = seating,
            .lot = lot};
}

Json json_of(const OpenGame& game) {
    const Match& match = game.match;
    Json keys =
        merged(result_of(match),
               {{"match", json_of(match)}, {"paths", Json::array()}, {"out", Json::array()}});
    for (int seat = 0; seat < match.cars(); ++seat) {
        keys["paths"].push_back(json_of(match.path(seat)));
        keys["out"].push_back(match.status_of(seat) == GameStatus::crashed);
    }
    if (game.seating)
        keys.update({{"players", game.seating->players}, {"seed", game.seating->seed}});
    return reply({game.track, game.findings}, "", std::move(keys));
}

MoveResult Engine::run(const MoveRequest& request, const Control& control) {
    const OpenGame& game = request.game;
    game.require_next_move();
    const Lease lease(*this, game.track, control);
    MoveResult result{{game.track}};
    result.limit = limit_of([&] {
        Duel& duel = lease.duel();
        // Only perfect play looks at the rival's plans.
        if (game.match.cars() > 1 && request.level == Level::perfect) duel.prepare();
        lease.context().allow_seconds(request.think_seconds);
        result.choice = choose(duel, game.match, request.level, request.seed);
        result.moves_left = duel.table().moves(result.choice->to);
    });
    result.stats = stats_of("duel", lease.context());
    return result;
}

Json json_of(const MoveResult& result) {
    if (!result.choice) return failure(*result.limit, LimitReached(*result.limit).what());
    return reply(
        result, "ok",
        merged(json_of(result.choice->to.at), {{"moves_left", json_of_moves(result.moves_left)},
                                               {"race", json_of(result.choice->assessment)}}));
}

}  // namespace racetrack
