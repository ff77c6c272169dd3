// Opening and saving games.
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

std::string the_car(const Match& match, int seat) {
    return match.cars() == 1 ? "the car" : fmt::format("the {} car", seat_name(seat));
}

void warn_of_unplayed_moves(const Match& match, const Game& game, std::vector<Finding>& findings) {
    for (int seat = 0; seat < match.cars() && !match.illegality(); ++seat) {
        const auto unplayed = std::ssize(game.cars[seat]) - 1 - match.moves_of(seat);
        if (unplayed == 0) continue;
        std::string_view reason = "the other car's move is missing before";
        if (match.is_over()) reason = "the race was over";
        if (match.incident(seat)) reason = "the car was out";
        findings.push_back(
            {"unplayed-moves", Severity::warning,
             fmt::format("ignored the last {}{}: {}", counted(unplayed, "move"),
                         match.cars() > 1 ? " of " + the_car(match, seat) : "", reason)});
    }
}

}  // namespace

TrackHandle Engine::open_saved(const TrackRequest& request, const SavedGame& saved,
                               const std::string& file, std::vector<Finding>& findings) {
    const LoadOptions load = under_own_rules(with_own_shape(request.options, saved, file), saved);
    Reading reading = parse({request.input, load});
    const Draft& draft = reading.draft;
    // Before the draft's errors, which the rules and starts of a stranger may have caused.
    const bool is_misread = reading.underlay && draft.has_errors();
    if (draft.readable && !is_misread && fingerprint(draft.layout) != saved.fingerprint) {
        const std::string name = saved.track_name.empty() ? "" : ", " + in_quotes(saved.track_name);
        throw InputError(
            file, "other-track",
            fmt::format("this game belongs to another track{}: the walls or gates of {} differ; "
                        "open the track as it was when the game was saved, with the same options",
                        name, printable(draft.file)));
    }
    // The track may have been converted since. The user is warned only of options that they gave.
    std::erase_if(reading.findings, [asked = request.options.shape()](const Finding& finding) {
        return finding.code == "option-ignored" && !finding.cures.empty() &&
               std::ranges::count(asked, finding.cures[0].option, &Settings::value_type::first) ==
                   0;
    });
    TrackHandle track = open(std::move(reading), request.on_misread);
    const auto as_set = [](const auto& nodes) { return std::set<Vec>(nodes.begin(), nodes.end()); };
    if (!load.start && as_set(track->track.starts) != as_set(saved.starts)) {
        track = with_starts(track, saved.starts);
        findings.push_back(
            {"own-starts", Severity::note, "the game keeps the starts that it was saved with"});
    }
    if (saved.rules != Rules{}) {
        findings.push_back(
            {"own-rules", Severity::note,
             "the game keeps the rules that it was saved with: " + to_string(saved.rules)});
    }
    return track;
}

OpenGame Engine::open(const GameRequest& request) {
    const auto& [file, bytes] = request.game;
    if (file == "-" && request.track.input.file == "-") {
        throw RequestError("only one of the track and the game can come from standard input");
    }
    GameFile content = parse_game(bytes ? *bytes : read_file(file, limits::game_bytes), file,
                                  request.track.options.start);
    std::vector<Finding> findings;
    const auto* saved = std::get_if<SavedGame>(&content);
    const TrackHandle track =
        saved != nullptr ? open_saved(request.track, *saved, file, findings) : open(request.track);
    const Game game =
        saved != nullptr
            ? saved->game
            : settle(track->referee, std::get<TypedGame>(std::move(content)), file, findings);
    Match match = replay(track->referee, game);
    warn_of_unplayed_moves(match, game, findings);
    tell(findings, file);
    return {track, std::move(match), saved != nullptr ? saved->seating : std::nullopt,
            file,  findings,         game};
}

std::string saved_game(const OpenTrack& open, Game game, std::optional<Seating> seating) {
    SavedGame saved = make_saved_game(open.track, std::move(game), std::move(seating));
    saved.flags = {open.shape.begin(), open.shape.end()};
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
                    the_car(match, fault->seat), in_words(*fault, match.referee())));
}

void OpenGame::require_next_move() const {
    require_legal();
    if (!match.is_over()) return;
    throw InputError(
        file, "game-over",
        "the game is over, so there is no next move; a review rates those that were made");
}

std::string in_words(const Incident& incident, const Referee& referee) {
    const std::string at = to_string(incident.at);
    const std::string change =
        fmt::format("changes the velocity from {} to {}, but ", to_string(incident.velocity_before),
                    to_string(incident.velocity));
    switch (incident.kind) {
        case Fault::wall:
            return "hits the wall at " + at;
        case Fault::wrong_way:
            return "crosses the finish line backwards at " + at;
        case Fault::collision:
            return "lands on the other car at " + at;
        case Fault::stuck:
            return "has no legal move";
        case Fault::start_taken:
            return "starts on the other car at " + at;
        case Fault::acceleration:
            return change + "each part may change by 1 at most";
        case Fault::steering:
            return change + "steering: 5 lets only one part change";
        case Fault::standstill:
            return "stands still, which standstill: no forbids";
        case Fault::speed_cap:
            return fmt::format("has velocity {}, above max-speed: {}", to_string(incident.velocity),
                               referee.rules().max_speed.value_or(0));
        case Fault::none:
        case Fault::start:
            break;
    }
    constexpr std::size_t most_listed = 6;
    const std::vector<Vec>& starts = referee.track().starts;
    std::string list;
    for (std::size_t i = 0; i < std::min(most_listed, starts.size()); ++i)
        list += ' ' + to_string(starts[i]);
    return fmt::format("starts on {}, which is not a start (the track has{}{})", at, list,
                       starts.size() > most_listed ? " and more" : "");
}

}  // namespace racetrack
