#include "tools/cli/game_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <set>

#include "solver/io/file_io.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/io/settings.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/bundled.hpp"
#include "tools/cli/fault_text.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli {
namespace {

/// `load`, with the flags that shaped the game's track. It may repeat, but not contradict them.
SourceOptions with_own_shape(SourceOptions load, const SavedGame& saved, const std::string& file) {
    const ShapeFlags asked = shape_flags(load);
    for (const auto& [name, value] : saved.flags) {
        try {
            set_load_option(load, name, value);
        } catch (const UsageError& fault) {
            throw InputError(file, "bad-game", fmt::format("track.flags: {}", fault.what()));
        }
        const ShapeFlags own = shape_flags(load);
        if (!own.contains(name)) {
            throw InputError(
                file, "bad-game",
                fmt::format("track.flags: {} does not belong here; remove it", in_quotes(name)));
        }
        if (asked.contains(name) && asked.at(name) != own.at(name)) {
            throw UsageError(
                fmt::format("the game was played with --{0} {1}, and keeps that; leave out --{0}",
                            name, own.at(name)));
        }
    }
    return load;
}

/// The same with the game's rules and start.
SourceOptions under_own_rules(SourceOptions load, const SavedGame& saved) {
    Rules asked = saved.rules;
    Rules kept = saved.rules;
    for (const auto& [name, value] : load.rules) set_rule(asked, *rule_options().find(name), value);
    load.rules.clear();
    for (const racetrack::Option& option : rule_options().all()) {
        const std::string own = options_of(kept).find(option.name)->get();
        if (options_of(asked).find(option.name)->get() != own) {
            throw UsageError(
                fmt::format("the game was played with {0}: {1}, and keeps its rules; leave out "
                            "--{0} {2}",
                            option.name, own, options_of(asked).find(option.name)->get()));
        }
        load.rules.emplace_back(option.name, own);
    }
    const Vec start = saved.game.cars.front().front();
    if (load.start && (saved.game.cars.size() == 2 || *load.start != start)) {
        throw UsageError(
            fmt::format("the game has its own start, {}; leave out --start", to_string(start)));
    }
    // The track's file need not have a start of its own.
    if (saved.starts.size() == 1 && !load.start) load.start = saved.starts.front();
    return load;
}

[[noreturn]] void refuse_other_track(const SavedGame& saved, const Draft& draft,
                                     const std::string& file) {
    const std::string name =
        saved.track_name.empty() ? "" : fmt::format(", {}", in_quotes(saved.track_name));
    throw InputError(
        file, "other-track",
        fmt::format("this game belongs to another track{}: the walls or gates of {} differ; name "
                    "the track as it was when the game was saved, with the same flags",
                    name, printable(draft.file)));
}

OpenTrack open_own_track(const TrackOptions& track, const SavedGame& saved, const std::string& file,
                         std::vector<Finding>& findings) {
    const SourceOptions load = under_own_rules(with_own_shape(track.load, saved, file), saved);
    Source source = read_source(or_bundled_track(track.file), load);
    const Draft& draft = source.draft;
    // Before the draft's errors, which the rules and starts of a stranger may have caused.
    const bool is_misread = source.underlay && draft.has_errors();
    if (draft.readable && !is_misread && fingerprint(draft.layout) != saved.fingerprint) {
        refuse_other_track(saved, draft, file);
    }
    // The track may have been converted since. The user is warned only of flags that they gave.
    const ShapeFlags asked = shape_flags(track.load);
    for (const auto& flag : saved.flags) {
        if (asked.contains(flag.first)) continue;
        std::erase_if(source.draft.findings, [&](const Finding& finding) {
            return finding.code == "option-ignored" &&
                   finding.message.starts_with(fmt::format("--{} ", flag.first));
        });
    }
    OpenTrack opened = open_track(std::move(source), load, track.picture);

    const auto as_set = [](const auto& nodes) { return std::set<Vec>(nodes.begin(), nodes.end()); };
    if (!load.start && as_set(opened.track.starts) != as_set(saved.starts)) {
        Layout layout = opened.track;
        layout.starts = saved.starts;
        opened.track = make_track(make_draft(std::move(layout), file));
        findings.push_back(
            {"own-starts", Severity::note, "the game keeps the starts that it was saved with"});
    }
    if (saved.rules != Rules{}) {
        findings.push_back(
            {"own-rules", Severity::note,
             "the game keeps the rules that it was saved with: " + to_string(saved.rules)});
    }
    return opened;
}

void warn_of_unplayed_moves(const Replay& played, bool two_cars, std::vector<Finding>& findings) {
    if (!played.is_legal()) return;
    for (const int seat : {0, 1}) {
        if (played.unplayed[seat] == 0) continue;
        std::string_view reason = "the other car's move is missing before";
        if (played.end.winner) reason = "the race was over";
        if (!played.end.cars[seat]) reason = "the car was out";
        const std::string_view car = seat == 0 ? " of the first car" : " of the second car";
        findings.push_back(
            {"unplayed-moves", Severity::warning,
             fmt::format("ignored the last {}{}: {}", counted(played.unplayed[seat], "move"),
                         two_cars ? car : "", reason)});
    }
}

}  // namespace

OpenGame open_game(const TrackOptions& track, const std::string& game_file) {
    if (game_file == "-" && track.file == "-") {
        throw UsageError("only one of the track and the game can come from standard input");
    }
    if (game_file == "-" && isatty(STDIN_FILENO) != 0) {
        log::note("type one x,y a line, then press Ctrl-D");
    }
    GameFile content =
        parse_game(read_file(game_file, limits::game_bytes), game_file, track.load.start);
    std::vector<Finding> findings;
    const auto* saved = std::get_if<SavedGame>(&content);
    OpenGame open{saved != nullptr ? open_own_track(track, *saved, game_file, findings)
                                   : track.open()};
    const Referee referee(open.opened.track);
    if (saved != nullptr) {
        open.game = saved->game;
        open.seating = saved->seating;
    } else {
        open.game = settle(referee, std::get<TypedGame>(std::move(content)), game_file, findings);
    }
    warn_of_unplayed_moves(replay(referee, open.game), open.game.cars.size() == 2, findings);
    log::findings(findings, game_file);
    open.opened.findings.insert(open.opened.findings.end(), findings.begin(), findings.end());
    return open;
}

void require_legal(const Referee& referee, const Replay& played, const std::string& game_file) {
    if (played.is_legal()) return;
    const int seat = played.bad_start ? played.bad_start->seat : played.plies.back().seat;
    std::string_view car = played.start.cars[1] ? "the first car" : "the car";
    if (seat == 1) car = "the second car";
    throw InputError(game_file, "illegal-game",
                     played.bad_start
                         ? fmt::format("{} {}", car, describe_fault(referee, *played.bad_start))
                         : fmt::format("move {} is illegal: {} {}", played.plies.back().move, car,
                                       describe_fault(referee, played.plies.back())));
}

}  // namespace racetrack::cli
