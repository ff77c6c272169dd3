#include "tools/cli/bench/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "solver/track/printable.hpp"
#include "tools/cli/wording.hpp"

namespace racetrack::cli::bench {
namespace {

int claim(const Row& row) {
    return row.moves.value_or(no_line);
}

std::string in_words(int moves) {
    return moves == no_line ? "no line" : counted(moves, "move");
}

const Row* best_proof(const Trial& trial) {
    const Row* best = nullptr;
    for (const Row& row : trial.rows) {
        if (!row.has_answer() || !row.contender->strategy->is_exact) continue;
        if (best == nullptr || claim(row) < claim(*best)) best = &row;
    }
    return best;
}

}  // namespace

Timing Timing::of(std::vector<double> seconds) {
    if (seconds.empty()) return {};
    std::ranges::sort(seconds);
    return {(seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2,
            seconds.back() - seconds.front()};
}

std::string_view to_string(Ending ending) {
    constexpr std::array names{"solved", "unsolvable", "limit", "illegal", "died"};
    return names.at(static_cast<std::size_t>(ending));
}

std::string Row::outcome() const {
    if (!limit) return std::string(to_string(ending));
    return *limit == Limit::gave_up ? "gave up" : fmt::format("{} limit", to_string(*limit));
}

std::optional<int> Trial::optimum() const {
    if (expected) return expected;
    const Row* proof = best_proof(*this);
    return proof != nullptr ? std::optional(claim(*proof)) : std::nullopt;
}

std::optional<int> Trial::gap(const Row& row) const {
    const int least = optimum().value_or(no_line);
    return row.moves && least != no_line ? std::optional(*row.moves - least) : std::nullopt;
}

std::vector<std::string> Trial::faults() const {
    std::vector<std::string> found;
    const std::optional<int> least = optimum();
    for (const Row& row : rows) {
        const auto add = [&](const std::string& fault) {
            found.push_back(fmt::format("{}: {} {}", printable(file), row.contender->name, fault));
        };
        if (row.ending == Ending::illegal) add("gave a line that the referee rejects");
        if (!row.is_steady) add("changed its answer between repeats");
        if (!row.has_answer() || !least) continue;
        if (row.contender->strategy->is_exact ? claim(row) == *least : claim(row) >= *least) {
            continue;
        }
        add(fmt::format("found {}, but {} {}", in_words(claim(row)),
                        expected ? "--expect says" : best_proof(*this)->contender->name + " found",
                        in_words(*least)));
    }
    return found;
}

}  // namespace racetrack::cli::bench
