#include "solver/engine/bench/comparison.hpp"

#include "solver/engine/internal.hpp"

namespace racetrack::bench {
namespace {

int claim(const Row& row) {
    return row.moves.value_or(doomed);
}

std::string claim_in_words(int moves) {
    return moves == doomed ? "no line" : counted(moves, "move");
}

const Row* best_proof(const Trial& trial) {
    const Row* best = nullptr;
    for (const Row& row : trial.rows) {
        if (row.is_proof() && (best == nullptr || claim(row) < claim(*best))) best = &row;
    }
    return best;
}

/// Whether one policy's lower bound is above the other's upper, by more than rounding.
bool is_above(const Row& row, const Row& other) {
    return !row.brackets.empty() && !other.brackets.empty() &&
           row.brackets.back().lower > other.brackets.back().upper * (1 + 1e-12) + 1e-12;
}

}  // namespace

Timing Timing::of(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    return {(seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2,
            seconds.back() - seconds.front()};
}

std::string_view to_string(Ending ending) {
    constexpr std::array names{"solved", "unsolvable", "limit", "illegal", "died", "skipped"};
    return names.at(static_cast<std::size_t>(ending));
}

std::string Row::outcome() const {
    if (!limit) return std::string(to_string(ending));
    return *limit == Limit::gave_up ? "gave up" : fmt::format("{} limit", to_string(*limit));
}

std::optional<int> Trial::optimum() const {
    if (expected || is_for_policies) return expected;
    const Row* proof = best_proof(*this);
    return proof != nullptr ? std::optional(claim(*proof)) : std::nullopt;
}

std::optional<int> Trial::gap(const Row& row) const {
    const int least = optimum().value_or(doomed);
    return row.moves && least != doomed ? std::optional(*row.moves - least) : std::nullopt;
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
        for (const Row& other : rows) {
            if (!is_above(row, other)) continue;
            add(fmt::format("proved at least {}, but {} at most {}", row.brackets.back().lower,
                            other.contender->name, other.brackets.back().upper));
        }
        if (!row.has_answer() || !least) continue;
        if (row.contender->strategy->is_exact ? claim(row) == *least : claim(row) >= *least) {
            continue;
        }
        add(fmt::format(
            "found {}, but {} {}", claim_in_words(claim(row)),
            expected ? "the expectation is" : best_proof(*this)->contender->name + " found",
            claim_in_words(*least)));
    }
    return found;
}

std::string conclusion(const Comparison& comparison) {
    const std::size_t faults = comparison.faults.size();
    const char* soundness = comparison.request.is_for_policies()
                                ? "no contradiction"
                                : "no illegal line and no contradiction";
    std::size_t rows = 0;
    std::size_t answers = 0;
    std::size_t expected = 0;
    std::size_t confirmed = 0;
    for (const Trial& trial : comparison.trials) {
        rows += trial.rows.size() - std::ranges::count(trial.rows, Ending::skipped, &Row::ending);
        answers += std::ranges::count_if(trial.rows, &Row::has_answer);
        if (!trial.expected) continue;
        ++expected;
        const auto confirms = [&](const Row& row) {
            return row.is_proof() && claim(row) == trial.expected;
        };
        confirmed += std::ranges::any_of(trial.rows, confirms);
    }
    return fmt::format("{}{} of {} gave an answer, with {}.{}\n",
                       comparison.stop.stop_requested() ? "Interrupted. " : "", answers,
                       counted(rows, "run"), faults > 0 ? counted(faults, "fault") : soundness,
                       expected > 0 ? fmt::format(" Proved {} of {}.", confirmed,
                                                  counted(expected, "expected value"))
                                    : "");
}

}  // namespace racetrack::bench
