// Everything that a track's author should know: its faults, its weak points and its figures.
#pragma once

#include <optional>
#include <vector>

#include "solver/race/duel.hpp"
#include "solver/search/context.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

struct CheckOptions {
    static constexpr int most_cars = 64;

    /// How many cars should find room side by side, and a start each: 1 to `most_cars`.
    int cars = 2;
    /// The memory that the two-car proof may take, or 0 for no proof. Its time grows with its
    /// memory, but unlike a time limit this gives the same answer on a busy machine.
    std::size_t duel_bytes = std::size_t{8} << 20;
};

/// A place where the road has room for so many cars side by side.
struct Neck {
    Point at;
    /// 0 if it holds no node, so that cars must fly through.
    int lanes = 0;
};

/// A part of the best line that turns one way.
struct Bend {
    Vec at;  ///< Where it is slowest.
    int degrees = 0;
    bool is_sharp = false;
};

/// Why a summary lacks the full result of two cars.
enum class NoDuel { one_start, many_starts, not_asked, limit };

struct TrackSummary {
    static constexpr std::size_t most_duel_starts = 64;

    /// An optimal line. Length, narrowest place and bends are those of its first lap.
    Path line;
    double length = 0;     ///< In squares.
    double top_speed = 0;  ///< In squares a move.
    /// Nothing on open ground.
    std::optional<Neck> narrowest;
    std::vector<Bend> bends;
    /// The starts that two perfect players choose, and who wins. Only if that much is proved.
    std::optional<StartPair> race;
    /// Nothing if the winner's moves are proved as well.
    std::optional<NoDuel> no_duel;

    int moves() const { return static_cast<int>(line.size()) - 1; }
};

struct CheckReport {
    /// The draft's own and the new ones: errors, then warnings, then notes.
    std::vector<Finding> findings;
    /// Only for a valid track.
    std::optional<TrackSummary> summary;
    /// What cut the check short. The findings are then true, but there may be more.
    std::optional<Limit> limit;

    /// Nothing if a limit left it open.
    std::optional<bool> is_valid() const;
};

/// `draft` is validated, as those of `io/` are, and may have errors. It throws at no limit.
CheckReport check(const Draft& draft, const CheckOptions& options, SearchContext& context);

}  // namespace racetrack
