// Asks "can this car force a finish within k moves?" for rising k, and finds draws by a fixed
// point.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "racetrack/duel/losses.hpp"
#include "racetrack/duel/value.hpp"
#include "racetrack/rules/race.hpp"

namespace racetrack {

/// A position with both cars on the track, and what is known of it so far.
struct Question {
    std::array<StateId, 2> cars;
    int to_move;
    std::array<int, 2> no_win_before;
    std::optional<Value> answer;
};

class Prover {
public:
    Prover(const FinishTable& table, SearchContext& context);

    Question ask(const Position& position) const;

    /// Answers the questions together, quickest wins first, and stops at the first win of
    /// `enough`. At a limit it throws, and the questions keep what was learnt.
    void answer(std::span<Question> questions, std::optional<int> enough);

    /// The losses of `hero`, who must finish within `moves`, after each number of its own moves.
    std::vector<Losses> rounds(const Question& question, int hero, int moves);

    /// The losses of a hero with all the time in the world. The cars drive alike, so it serves
    /// both.
    const Losses& fixed_point();

    /// `losses` is for the hero's next move.
    bool wins(const Losses& losses, const Question& question, int hero) const;

private:
    std::vector<Losses> solve_rounds(std::span<const Question* const> questions, int hero,
                                     int moves, bool keep);
    std::vector<StateList> hero_corridor(std::span<const Question* const> questions, int hero,
                                         int moves);
    void find_rival_arrivals(std::span<const Question* const> questions, int rival, int rounds);
    void mark_draws(std::span<Question> questions);
    bool try_for_wins(std::span<Question> questions, int hero, int moves);

    SearchContext& context_;
    RaceGraph graph_;
    Retrograde retrograde_;
    std::pmr::vector<int>
        earliest_;  ///< By state: the first round in which the rival can be there.
    std::optional<Losses> fixed_point_;
};

}  // namespace racetrack
