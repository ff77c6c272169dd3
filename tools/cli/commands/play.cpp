#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <random>

#include "solver/track/printable.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/game_file.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/play/session.hpp"
#include "tools/cli/save_option.hpp"
#include "tools/cli/values.hpp"

namespace racetrack::cli {
namespace {

constexpr Level usual_level = Level::medium;

std::vector<std::string_view> player_names() {
    std::vector<std::string_view> names{"human", "engine"};
    names.insert(names.end(), level_names.begin(), level_names.end());
    return names;
}

std::vector<std::string> parse_players(std::string_view text) {
    std::vector<std::string> names;
    for (const std::string_view item : split_at_commas(text)) {
        names.push_back(parse_choice(item, player_names()));
    }
    if (names.size() > 2) throw UsageError("expected one player or two, such as human,engine");
    return names;
}

// Short enough to type again.
std::uint64_t fresh_seed() {
    return std::random_device()() % 1'000'000;
}

struct Play {
    TrackOptions track;
    RaceStarts starts;
    std::vector<std::string> names;
    std::optional<Level> level;
    std::optional<std::uint64_t> seed;
    bool no_lot = false;
    std::string resumed_file;
    SaveOption save;
    PlaySettings settings;

    void declare(Options& options) {
        options.value("--players", "WHO[,WHO]",
                      "One player or two: human, engine or a level (default human,engine)", names,
                      parse_players);
        options.value("--level", "LEVEL",
                      fmt::format("How an engine plays: {} (default {})", either_of(level_names),
                                  to_string(usual_level)),
                      level, [](auto text) { return find_level(parse_choice(text, level_names)); });
        options.value("--seed", "N", "Decides the lot and the engines' luck (default: a new one)",
                      seed, parse_seed);
        options.flag("--no-lot", "Let the players go in the order given", no_lot);
        starts.declare(options);
        options.flag("--hints", "Show a hint at every turn", settings.always_hint);
        options.value("--think", "SECONDS", "Time for each engine move or hint (default 1)",
                      settings.think_seconds, parse_positive);
        save.declare(options, "the moves");
        options.value("--resume", "GAME", "Go on with a saved or typed game", resumed_file,
                      parse_file_name);
        track.declare(options);
        declare_search_options(options, settings.limits,
                               {.time_limit = "For the first search, of the whole track"});
    }

    std::vector<Player> named_players(std::size_t usual_count) const {
        std::vector<Player> players{std::nullopt, level.value_or(usual_level)};
        players.resize(names.empty() ? usual_count : names.size());
        std::ranges::transform(names, players.begin(), [&](const std::string& name) {
            return name == "engine" ? level.value_or(usual_level) : find_level(name);
        });
        return players;
    }

    std::vector<Player> resumed_players(const OpenGame& open) const {
        const std::size_t cars = open.game.cars.size();
        std::vector<Player> players = named_players(cars);
        if (players.size() != cars) {
            throw UsageError(fmt::format("the game has {}; name as many with --players",
                                         cars == 1 ? "one car" : "two cars"));
        }
        if (!names.empty() || !open.seating || open.seating->players.size() != cars) return players;
        std::ranges::transform(
            open.seating->players, players.begin(), [&](const std::string& name) {
                const Player player = find_level(name);
                if (!player && name != "human") {
                    throw InputError(resumed_file, "bad-game",
                                     fmt::format("the player {} is unknown; name the players with "
                                                 "--players",
                                                 in_quotes(name)));
                }
                return player && level ? level : player;
            });
        return players;
    }

    /// A player who is named by a level keeps it.
    void warn_of_unused_level(const std::vector<Player>& players) const {
        const bool is_used = names.empty() ? std::ranges::count(players, level) > 0
                                           : std::ranges::count(names, "engine") > 0;
        if (level && !is_used) log::warning("--level has no effect: no player is \"engine\"");
    }

    Exit resume(Console& console) const {
        if (starts.given[0] || starts.given[1]) {
            throw UsageError("a resumed game has its starts; leave out --first and --second");
        }
        const OpenGame open = open_game(track, resumed_file);
        const Referee referee(open.opened.track);
        const Replay played = replay(referee, open.game);
        require_legal(referee, played, resumed_file);
        const std::vector<Player> players = resumed_players(open);
        warn_of_unused_level(players);
        Match match(referee, players,
                    seed.value_or(open.seating ? open.seating->seed : fresh_seed()), {});
        for (int seat = 0; seat < match.cars(); ++seat) match.pick(*played.start.cars[seat]);
        for (const Ply& ply : played.plies) match.move(ply.acceleration);
        return Session(match, open.opened, console, settings)
            .run(fmt::format("Going on with {}.", printable(resumed_file)));
    }

    Exit begin(Console& console) {
        std::vector<Player> players = named_players(2);
        warn_of_unused_level(players);
        const bool is_race = players.size() == 2;
        const std::uint64_t own_seed = seed.value_or(fresh_seed());
        const int first = is_race && !no_lot ? draw_lot(own_seed) : 0;
        if (first == 1) std::swap(players[0], players[1]);
        if (!is_race && (starts.given[0] || starts.given[1])) {
            throw UsageError("--first and --second are for two cars; for one, use --start");
        }
        const int own_seat = is_race && players[0] && !players[1] ? 1 : 0;
        const OpenTrack opened = is_race ? starts.open(track, own_seat) : track.open();
        const Referee referee(opened.track);
        Match match(referee, players, own_seed, starts);
        std::string news = fmt::format("Seed {}.", own_seed);
        if (is_race && !no_lot) {
            news += fmt::format(" By lot, player {} goes first, as {}.", first + 1, who(match, 0));
        }
        return Session(match, opened, console, settings).run(news);
    }

    Exit run(Console& console) {
        const bool engines_only = !names.empty() && std::ranges::count(names, "human") == 0;
        if ((track.file == "-" || resumed_file == "-") && !engines_only) {
            throw UsageError(
                "the moves come from standard input, so the track and a resumed game "
                "must be files");
        }
        save.check({track.file});
        settings.save_path = save.path();
        return resumed_file.empty() ? begin(console) : resume(console);
    }
};

}  // namespace

Command play_command() {
    return make_command<Play>(
        "play", "Race in the terminal, against the engine or a friend",
        {"racetrack play tracks/classic.json --level easy",
         "racetrack play tracks/oval.track --players human --hints",
         "racetrack play tracks/classic.json --players perfect,hard --seed 7 --save game.json"});
}

}  // namespace racetrack::cli
