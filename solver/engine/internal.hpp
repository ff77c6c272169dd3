// What the use cases share, and no front end needs.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "solver/draw/pictures.hpp"
#include "solver/engine/engine.hpp"
#include "solver/io/file_io.hpp"
#include "solver/policy/advice.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/strings.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {

/// The table and the prover of a track, for one request at a time. What was built is kept for the
/// next.
class Engine::Lease {
public:
    /// From the track's starts, unless there are other `roots`.
    Lease(Engine& engine, const TrackHandle& track, const Control& control,
          std::optional<std::vector<State>> roots = {});
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    SearchContext& context() const;
    /// These throw `LimitReached`.
    const FinishTable& table() const;
    Duel& duel() const;
    const Policy& policy() const;

private:
    Engine& engine_;
    std::shared_ptr<Workspace> workspace_;
};

inline Stats stats_of(std::string_view strategy, const SearchContext& context) {
    return {strategy, context.counters, context.seconds(), context.memory().peak()};
}

/// Reads the file, unless its bytes were given.
inline std::string bytes_of(const Input& input, std::size_t most_bytes = limits::file_bytes) {
    return input.bytes ? *input.bytes : read_file(input.file, most_bytes);
}

/// Adds a finding about `file`, and tells of it at once.
void add_finding(const Engine& engine, std::vector<Finding>& findings, const std::string& file,
                 Finding finding);

/// The limit that leaves no room to list this many moves or pairs, as text or as JSON.
std::optional<Limit> limit_on_listing(std::size_t count, const SearchContext& context);

/// A match for the cars of `game`, between these players, who are people where none is named.
Match seat_players(const Referee& referee, const Game& game,
                   const std::vector<std::string>& players, const RaceStarts& starts = {});

/// Chance is for one car.
inline bool has_dice(const Match& match) {
    return match.cars() == 1 && match.referee().rules().needs_dice();
}

inline std::string_view objective_name(bool counts_moves) {
    return counts_moves ? "expected-moves" : "finish-probability";
}

/// Each state's value and best move, as "csv" or "npy".
std::string policy_table(const Policy& policy, std::string_view type, SearchContext& context);

/// "#1d5fd6"
std::string in_hex(draw::Colour colour);
/// A car's line in its livery, with its crashes and what put it out.
draw::DrivenLine driven_line(const Match& match, int seat);
std::vector<draw::Contact> contacts_of(const std::vector<Incident>& crashes);

/// The track, with room for `line`.
draw::Sheet sheet_of(const Draft& draft, const Path& line, const draw::Medium& medium);
draw::Sheet sheet_of(const OpenTrack& open, const Path& line, const PrintedOn& paper);
/// Under the track's title, with its conditions after `caption`.
draw::Scene captioned(draw::Sheet sheet, const Origin& origin, const std::string& caption);
draw::Scene race_scene(const OpenTrack& open, std::span<const draw::DrivenLine> cars,
                       const PrintedOn& paper, const std::string& caption);

Json json_of(Vec node);
Json json_of(const State& state);
Json json_of(const Finding& finding);
Json json_of(const Stats& stats);
Json json_of(const Assessment& assessment);
Json json_of(const Block& block);
Json json_of(const Incident& incident);
Json json_of(const Odds& odds);
Json json_of(const Luck& luck);
Json json_of(const Hint& hint, const Course& course, const Position& position);
Json json_of(const Rules& rules);
Json json_of(const Match& match);
/// `status`, `winner`, the winner's `moves`, and each car's place and livery.
Json result_of(const Match& match);
/// Null for `doomed`.
Json json_of_moves(std::optional<int> moves);
/// To the microsecond.
Json json_of_seconds(double seconds);
/// Null for an empty text.
Json or_null(std::string_view words);
Json nodes_of(const std::vector<State>& cars);
/// The lines of a grid's `file` that are not its header.
Json grid_rows(std::string_view file, const Layout& layout);
/// `winner` and `moves`.
Json json_of(const Value& value);
/// The seat of each move, in the order played.
Json turns_of(const Match& match);
/// The failure at a limit, or else just a `status`.
Json status_of(std::optional<Limit> limit, std::string_view otherwise = "ok");
/// `status`, unless there is a limit or `keys` have their own; then `keys`, then what every result
/// says about its track.
Json reply(const Answer& answer, std::string_view status, Json keys);

template <class Range, class Convert>
Json list_of(const Range& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        heed_limits();
        list.push_back(convert(item));
    }
    return list;
}

template <class Item>
Json json_of(const std::vector<Item>& items) {
    return list_of(items, [](const Item& item) { return json_of(item); });
}

template <class Item>
Json json_of(const std::optional<Item>& item) {
    if constexpr (std::is_constructible_v<Json, Item>) {
        return item ? Json(*item) : Json();
    } else {
        return item ? json_of(*item) : Json();
    }
}

}  // namespace racetrack
