// What a position of the two-car game is worth.
#pragma once

#include <array>
#include <optional>

#include "solver/search/context.hpp"

namespace racetrack {

/// The result when the winner hurries and the loser delays.
struct Value {
    std::optional<int> winner;  ///< A seat; nothing for a draw.
    int moves = 0;              ///< The winner's own, from this position on.

    /// Higher is better for `seat`: a quick win, a slow win, a draw, a slow loss, a quick loss.
    constexpr int score_for(int seat) const {
        constexpr int win = 1 << 30;
        if (!winner) return 0;
        return *winner == seat ? win - moves : moves - win;
    }

    friend constexpr bool operator==(const Value&, const Value&) = default;
};

/// "first", "second" or "draw".
constexpr std::string_view seat_name(std::optional<int> winner) {
    if (!winner) return "draw";
    return winner == 0 ? "first" : "second";
}

struct Assessment {
    /// Unless proved, an estimate from the two cars' solo times.
    Value value;
    /// What stopped the proof.
    std::optional<Limit> limit;
    /// Proved in any case: the seat cannot force a win in fewer of its own moves than this.
    /// `doomed` if it can never force one.
    std::array<int, 2> no_win_before{};

    bool proved() const { return !limit; }
};

}  // namespace racetrack
