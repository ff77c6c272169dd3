// Seating the players of a game, and the computer's moves.
#include <random>

#include "solver/engine/grade/agent.hpp"
#include "solver/engine/internal.hpp"
#include "solver/track/limits.hpp"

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
            if (name == human || name == grade::agent_player) continue;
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
        Rules asked;
        for (const auto& [name, value] : request.track.options.rules)
            options_of(asked).set(name, value);
        if (asked.needs_dice()) players.pop_back();
        const std::size_t named = std::max(request.race.names.size(), request.race.colours.size());
        if (resumed != nullptr) {
            players.resize(resumed->match.cars(),
                           std::string(resumed->match.cars() > 2 ? human : any_engine));
            if (players.size() > 2) players[1] = human;
        } else if (named > 0) {
            players.assign(named, std::string(human));
        }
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

Match seat_players(const Referee& referee, const Game& game,
                   const std::vector<std::string>& players, const RaceStarts& starts) {
    std::vector<Entrant> entrants = entrants_of(game);
    if (!players.empty() && players.size() != entrants.size()) {
        throw RequestError(
            fmt::format("the game has {}; name as many", counted(entrants.size(), "car")), {},
            "players");
    }
    for (std::size_t seat = 0; seat < entrants.size(); ++seat) {
        entrants[seat].is_person = players.empty() || players[seat] == human;
        if (seat < starts.given.size()) entrants[seat].start = starts.given[seat];
    }
    return {referee, std::move(entrants), game.races_on};
}

void PlayRequest::declare(Options& options) {
    const std::vector<std::string> levels(level_names.begin(), level_names.end());
    std::vector<std::string> names{std::string(human), std::string(any_engine)};
    names.insert(names.end(), levels.begin(), levels.end());
    names.emplace_back(grade::agent_player);
    options.add("players", players, types::list(types::word(names), limits::cars, "WHO,..."),
                "One to eight players: human, engine, a level or agent (default human,engine)");
    options.add(
        "level", level, types::choice(levels, "LEVEL"),
        fmt::format("How an engine plays, by default {}", levels[static_cast<int>(usual_level)]));
    options.add("seed", seed, types::seed(),
                "Decides the lot and the engines' luck (default: a new one)");
    options.add("no-lot", no_lot, types::on_off(), "Let the players go in the order given");
    options.add("blocks", blocks, types::on_off(),
                "A beaten perfect engine delays the winner, and does not drive on");
    race.declare(options);
    starts.declare(options);
}

OpenGame Engine::open(const PlayRequest& request) {
    RaceStarts starts = request.starts;
    const bool has_starts = starts.given[0] || starts.given[1];
    if (request.resumed) {
        if (has_starts || !starts.more.empty())
            throw RequestError("a resumed game has its starts",
                               {without("first"), without("second"), without("add-start")});
        OpenGame game = open(GameRequest{request.track, *request.resumed, request.race});
        game.require_legal();
        const std::uint64_t seed =
            request.seed.value_or(game.seating ? game.seating->seed : fresh_seed());
        game.seating = {players_of(request, &game, *this), seed,
                        request.blocks || (game.seating && game.seating->blocks)};
        game.match = seat_players(game.track->referee, game.listed, game.seating->players);
        game.match.replay(game.listed);
        return game;
    }
    Seating seating{players_of(request, nullptr, *this), request.seed.value_or(fresh_seed()),
                    request.blocks};
    std::vector<std::string>& players = seating.players;
    const bool is_race = players.size() > 1;
    if (!is_race && has_starts)
        throw RequestError("first and second are for a race; one car has a start", {{"start"}});
    Game game{std::vector<std::vector<Vec>>(players.size())};
    request.race.apply_to(game);
    std::vector<int> lot;
    if (is_race && !request.no_lot) lot = draw_lot(seating.seed, static_cast<int>(players.size()));
    const auto seat_by_lot = [&](auto& list) {
        const auto given = list;
        for (std::size_t seat = 0; seat < std::min(lot.size(), list.size()); ++seat)
            list[seat] = given[lot[seat]];
    };
    seat_by_lot(players);
    seat_by_lot(game.liveries);

    TrackRequest wanted = request.track;
    if (is_race)
        starts.take_start(wanted.options, players[0] != human && players[1] == human ? 1 : 0);
    const TrackHandle track = starts.added_to(open(wanted), players.size());
    if (is_race && track->track.rules.needs_dice())
        throw RequestError("slip, wind and a restart are for one car", {{"players", "human"}});
    return {.track = track,
            .match = seat_players(track->referee, game, players, starts),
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
        if (has_dice(game.match)) {
            const Policy& policy = lease.policy();
            // It would drive for ever.
            if (game.match.has_begun() && policy.counts_moves() &&
                policy.is_hopeless(game.match.position().mover()))
                throw InputError(game.track->file, "no-policy",
                                 "from here no policy finishes for certain, so the engine has no "
                                 "move to choose");
            result.choice = choose(policy, game.match, request.level, request.seed);
            return;
        }
        Duel& duel = lease.duel();
        // Only perfect play looks at the rival's plans.
        if (game.match.cars() == 2 && request.level == Level::perfect) duel.prepare();
        lease.context().allow_seconds(request.think_seconds);
        result.choice = choose(duel, game.match, request.level, request.seed, request.loser);
        result.moves_left = duel.table().moves(result.choice->to);
    });
    result.stats = stats_of("duel", lease.context());
    return result;
}

Json json_of(const MoveResult& result) {
    if (!result.choice) return status_of(result.limit);
    return reply(result, "ok",
                 merged(json_of(result.choice->target),
                        {{"sacrifice", json_of_moves(result.choice->sacrifice)},
                         {"moves_left", json_of_moves(result.moves_left)},
                         {"race", json_of(result.choice->assessment)}}));
}

}  // namespace racetrack
