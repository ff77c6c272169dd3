// What a position of the two-car game is worth.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "solver/search/context.hpp"
#include "solver/track/limits.hpp"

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

/// "first" to "eighth", or "draw".
constexpr std::string_view seat_name(std::optional<int> winner) {
    constexpr std::array<std::string_view, limits::cars> names{
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"};
    return winner ? names[*winner] : "draw";
}

/// What is proved about a position, for each seat and in that seat's own moves.
struct Bounds {
    /// It cannot force a win in fewer. `doomed` if it can never force one.
    std::array<int, 2> no_win_before{};
    /// It can force one in so many. `doomed` if that is not known.
    std::array<int, 2> win_within{doomed, doomed};

    bool is_exact() const { return no_win_before == win_within; }
    std::optional<int> sure_winner() const {
        if (win_within[0] == win_within[1]) return std::nullopt;
        return win_within[0] < win_within[1] ? 0 : 1;
    }
    void add_win(int seat, int moves) {
        win_within[seat] = std::min(win_within[seat], moves);
        no_win_before[1 - seat] = doomed;
    }
    /// Of a choice that `seat` has between this and `other`.
    Bounds or_else(int seat, Bounds other) const {
        for (const auto bound : {&Bounds::no_win_before, &Bounds::win_within}) {
            (other.*bound)[seat] = std::min((other.*bound)[seat], (this->*bound)[seat]);
            (other.*bound)[1 - seat] = std::max((other.*bound)[1 - seat], (this->*bound)[1 - seat]);
        }
        return other;
    }
    /// With moves that each seat made before.
    Bounds after(std::array<int, 2> made) const {
        Bounds later = *this;
        for (const int seat : {0, 1}) {
            if (no_win_before[seat] != doomed) later.no_win_before[seat] += made[seat];
            if (win_within[seat] != doomed) later.win_within[seat] += made[seat];
        }
        return later;
    }
};

struct Assessment {
    /// Unless proved, an estimate: the quicker of the two wins that are not ruled out.
    Value value;
    /// What stopped the proof.
    std::optional<Limit> limit;
    Bounds bounds;

    bool proved() const { return !limit; }
    bool winner_proved() const { return proved() || bounds.sure_winner(); }
    Assessment after(std::array<int, 2> made) const {
        return {{value.winner, value.winner ? value.moves + made[*value.winner] : 0},
                limit,
                bounds.after(made)};
    }
};

/// What a lone car can expect under chance, with the best policy.
struct Odds {
    /// Nothing where a crash puts it out.
    std::optional<double> moves;
    /// Of a crash before the finish.
    double risk = 0;
};

/// How the prover goes about its work. No proved answer depends on it.
struct Effort {
    /// It gives up after so many lines of its matrices: a limit that is the same on every machine.
    std::uint64_t most_work = ~std::uint64_t{0};
    /// What the first pass may have in a round, on average. Fewer would cost hardly less.
    std::uint64_t first_columns = 600;
    /// A pass keeps so much of its rounds for the moves that follow, or six times the largest.
    std::size_t kept_bytes = std::size_t{64} << 20;
};

}  // namespace racetrack
