// Opening and saving games.
#include <fmt/ranges.h>

#include <set>

#include "solver/engine/internal.hpp"
#include "solver/io/file_io.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

[[noreturn]] void refuse_change(const std::string& name, const std::string& own) {
    throw RequestError(fmt::format("the game was played with {}: {}, and keeps that", name, own),
                       {without(name)});
}

/// `load`, with what shaped the game's track. It may repeat that, but not contradict it.
LoadOptions with_own_shape(LoadOptions load, const SavedGame& saved, const std::string& file) {
    const Settings asked = load.shape();
    Options options;
    load.declare(options);
    for (const auto& [name, value] : saved.flags) {
        const Option* option = options.find(name);
        if (option != nullptr && !option->try_set(value)) {
            throw InputError(file, "bad-game",
                             fmt::format("track.flags: {}: expected {}, not {}", name,
                                         option->domain.words, in_quotes(value)));
        }
        if (std::ranges::count(load.shape(), name, &Settings::value_type::first) == 0) {
            throw InputError(
                file, "bad-game",
                fmt::format("track.flags: {} does not belong here; remove it", in_quotes(name)));
        }
    }
    for (const auto& [name, value] : asked) {
        if (const std::string own = options.find(name)->get(); own != value)
            refuse_change(name, own);
    }
    return load;
}

/// The same with the game's rules and start.
LoadOptions under_own_rules(LoadOptions load, const SavedGame& saved) {
    Rules asked = saved.rules;
    const Options options = options_of(asked);
    for (const auto& [name, value] : load.rules) options.set(name, value);
    load.rules = settings_of(saved.rules);
    for (const auto& [name, own] : load.rules) {
        if (options.find(name)->get() != own) refuse_change(name, own);
    }
    const Vec start = saved.game.cars.front().front();
    if (load.start && (saved.game.cars.size() > 1 || *load.start != start)) {
        throw RequestError("the game has its own start, " + to_string(start), {without("start")});
    }
    // The track's file need not have a start of its own.
    if (saved.starts.size() == 1 && !load.start) load.start = saved.starts.front();
    return load;
}

void warn_of_unplayed_moves(const Match& match, std::span<const int> unplayed,
                            std::vector<Finding>& findings) {
    for (int seat = 0; seat < match.cars() && !match.illegality(); ++seat) {
        if (unplayed[seat] == 0) continue;
        const bool is_on_track = match.position().car(seat).has_value();
        std::string_view reason = "another car's move is missing before";
        if (match.is_over() || !is_on_track) reason = "the race was over";
        if (match.incident(seat)) reason = "the car was out";
        findings.push_back(
            {.code = "unplayed-moves",
             .severity = Severity::warning,
             .message = fmt::format("ignored the last {}{}: {}", counted(unplayed[seat], "move"),
                                    match.cars() > 1 ? " of " + name_of(match, seat) : "", reason),
             .cures = match.is_over() && is_on_track ? Cures{{"race-on"}} : Cures{}});
    }
}

/// Anyone can write other rules or starts into a saved game.
void tell_differences(const SavedGame& saved, const Layout& own, std::vector<Finding>& findings) {
    // Luck has no meaning under other rules.
    const Cures cures = saved.game.luck.empty() ? Cures{{"by-track"}} : Cures{};
    std::vector<std::string> rules;
    const Settings of_track = settings_of(own.rules);
    for (auto usual = of_track.begin(); const auto& [name, value] : settings_of(saved.rules)) {
        if (value != usual->second)
            rules.push_back(
                fmt::format("{}: {} where the track has {}", name, value, usual->second));
        ++usual;
    }
    if (!rules.empty()) {
        findings.push_back(
            {.code = "own-rules",
             .severity = Severity::note,
             .message = fmt::format("the game is judged by the rules that it was saved with, {}",
                                    fmt::join(rules, "; ")),
             .cures = cures});
    }
    std::vector<std::string> strange;
    for (const std::vector<Vec>& car : saved.game.cars) {
        if (std::ranges::count(own.starts, car.front()) == 0)
            strange.push_back(to_string(car.front()));
    }
    if (!strange.empty() && !own.starts.empty()) {
        findings.push_back(
            {.code = "own-starts",
             .severity = Severity::note,
             .message = fmt::format(
                 "the game keeps the starts that it was saved with; the track has none on {}",
                 either_of(strange)),
             .cures = cures});
    }
}

bool is_saved_game(const Input& input) try {
    return looks_like_saved_game(Text(bytes_of(input), input.file));
} catch (const InputError&) {
    return false;  // It is no text.
}

}  // namespace

void RaceOptions::declare(Options& options) {
    options.add("names", names, types::list(car_name_type(), limits::cars, "NAME,..."),
                "A name for each car");
    options
        .add("colours", colours, types::list(car_colour_type(), limits::cars, "COLOUR,..."),
             "A colour for each car")
        .alias = "colors";
    options.add("race-on", races_on, types::on_off(),
                "The loser of two cars drives on to the finish");
}

void RaceOptions::apply_to(Game& game) const {
    const auto apply = [&](const std::vector<std::string>& list, std::string Livery::* part,
                           const char* option) {
        if (list.empty()) return;
        if (list.size() != game.cars.size())
            throw RequestError(
                fmt::format("the game has {}; give as many", counted(game.cars.size(), "car")), {},
                option);
        game.liveries.resize(list.size());
        for (std::size_t seat = 0; seat < list.size(); ++seat)
            game.liveries[seat].*part = list[seat];
    };
    apply(names, &Livery::name, "names");
    for (const std::string& name : names) {
        if (!name.empty() && std::ranges::count(names, name) > 1)
            throw RequestError(in_quotes(name) + " is given twice; tell the cars apart", {},
                               "names");
    }
    apply(colours, &Livery::colour, "colours");
    game.races_on = (game.races_on || races_on) && game.cars.size() == 2;
}

void GameRequest::declare(Options& options) {
    race.declare(options);
    options.add("by-track", by_track, types::on_off(),
                "Judge a saved game by the track's rules and starts, and not by its own");
}

TrackHandle Engine::open_saved(const GameRequest& request, const SavedGame& saved,
                               std::vector<Finding>& findings) {
    const std::string& file = request.game.file;
    TrackRequest wanted = request.track;
    if (!wanted.input.bytes && wanted.input.file == "-") wanted.input.bytes = read_file("-");
    wanted.options = with_own_shape(wanted.options, saved, file);
    const LoadOptions own =
        request.by_track ? wanted.options : under_own_rules(wanted.options, saved);
    Reading reading = parse(wanted);
    if (!request.by_track) {
        tell_differences(saved, reading.draft.layout, findings);
        if (reading.draft.layout.rules != saved.rules || own.start != wanted.options.start)
            reading = parse({wanted.input, own});
    }
    const Draft& draft = reading.draft;
    if (draft.is_from_game && wanted.input.file != file) {
        findings.push_back({"two-games", Severity::warning,
                            fmt::format("only this game's moves count: {} is a game too, but "
                                        "gives just its track; open it by itself for its moves",
                                        printable(wanted.input.file))});
    }
    // Before the draft's errors, which the rules and starts of a stranger may have caused.
    const bool is_misread = reading.underlay && draft.has_errors();
    if (draft.readable && !is_misread && fingerprint(draft.layout) != saved.fingerprint) {
        const std::string name = saved.track_name.empty() ? "" : ", " + in_quotes(saved.track_name);
        throw InputError(
            file, "other-track",
            fmt::format(
                "this game belongs to another track{}: the walls or gates of {} differ; "
                "{}",
                name, printable(draft.file),
                saved.track_text.empty()
                    ? "open the track as it was when the game was saved, with the same options"
                    : "open the game by itself, as it carries its track"));
    }
    // The track may have been converted since. The user is warned only of options that they gave.
    std::erase_if(reading.findings,
                  [asked = request.track.options.shape()](const Finding& finding) {
                      return finding.code == "option-ignored" && !finding.cures.empty() &&
                             std::ranges::count(asked, finding.cures[0].option,
                                                &Settings::value_type::first) == 0;
                  });
    const TrackHandle track = open(std::move(reading), wanted.on_misread);
    const auto as_set = [](const auto& nodes) { return std::set<Vec>(nodes.begin(), nodes.end()); };
    const bool has_own_starts =
        !request.by_track && !own.start && as_set(track->track.starts) != as_set(saved.starts);
    return has_own_starts ? with_starts(track, saved.starts) : track;
}

OpenGame Engine::open(const GameRequest& request) {
    const auto& [file, bytes] = request.game;
    if (file.empty()) {
        const Input both{request.track.input.file, bytes_of(request.track.input)};
        if (!is_saved_game(both))
            throw RequestError("name the game after the track; only a saved game can stand alone");
        GameRequest alone = request;
        alone.game = alone.track.input = both;
        return open(alone);
    }
    if (!bytes && file == "-" && request.track.input.file == "-") {
        throw RequestError("only one of the track and the game can come from standard input");
    }
    GameFile content =
        parse_game(bytes_of(request.game, limits::game_bytes), file, request.track.options.start);
    std::vector<Finding> findings;
    auto* saved = std::get_if<SavedGame>(&content);
    Game& listed = saved != nullptr ? saved->game : std::get<TypedGame>(content).game;
    if (saved == nullptr && !listed.liveries.empty() && request.race.names.empty()) {
        findings.push_back({"car-names", Severity::note,
                            fmt::format("the line above the starts names the cars, the first {}; "
                                        "put # before it if it is a title",
                                        in_quotes(listed.liveries.front().name))});
    }
    request.race.apply_to(listed);
    const TrackHandle track =
        saved != nullptr ? open_saved(request, *saved, findings) : open(request.track);
    const Game game =
        saved != nullptr
            ? listed
            : settle(track->referee, std::get<TypedGame>(std::move(content)), file, findings);
    Match match = seat_players(track->referee, game, {});
    const std::vector<int> unplayed = match.replay(game);
    warn_of_unplayed_moves(match, unplayed, findings);
    tell(findings, file);
    return {track, std::move(match), saved != nullptr ? saved->seating : std::nullopt,
            file,  findings,         game};
}

std::string saved_game(const OpenTrack& open, Game game, std::optional<Seating> seating) {
    SavedGame saved = make_saved_game(open.track, std::move(game), std::move(seating));
    saved.flags = {open.shape.begin(), open.shape.end()};
    saved.track_text = text_to_carry(open.track);
    return write_saved_game(saved);
}

std::string move_list(const Game& game) {
    return write_move_list(game.cars.front());
}

void OpenGame::require_legal() const {
    const std::optional<Incident> fault = match.illegality();
    if (!fault) return;
    throw InputError(
        file, "illegal-game",
        fmt::format("{}{} {}",
                    fault->move > 0 ? fmt::format("move {} is illegal: ", fault->move) : "",
                    name_of(match, fault->seat), in_words(*fault, match.referee())));
}

void OpenGame::require_next_move() const {
    require_legal();
    if (!match.is_over()) return;
    throw InputError(
        file, "game-over",
        "the game is over, so there is no next move; a review rates those that were made");
}

}  // namespace racetrack
