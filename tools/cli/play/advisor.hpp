// The searches of a game: the engines' choices and the hints, from one table.
#pragma once

#include <optional>

#include "solver/race/hint.hpp"
#include "tools/cli/play/match.hpp"
#include "tools/cli/search_options.hpp"

namespace racetrack::cli {

/// The first question makes the table, under the limits, and throws `LimitReached` if it cannot.
class Advisor {
public:
    /// `match` outlives this. Each answer may take `think_seconds`.
    Advisor(const Match& match, const SearchLimits& limits, double think_seconds);

    const Search& search() const { return search_; }
    std::stop_token stop() const { return search_.token(); }

    /// For the seat whose turn it is, by its own engine or, for a human, the perfect one.
    EngineStart start();
    EngineMove move();
    Hint hint();

private:
    Duel& duel();
    Engine engine();

    const Match& match_;
    std::optional<double> set_up_seconds_;
    double think_seconds_;
    Search search_;
    std::optional<FinishTable> table_;
    std::optional<Duel> duel_;
    bool is_prepared_ = false;
};

}  // namespace racetrack::cli
