// Works the losses back from the finish, under ever longer horizons, until a car is seen to win.
//
// Under a horizon of K moves, the round with j moves left needs only the states that the cars can
// reach in K - j moves. So a short horizon is cheap, and one pass settles every win within it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/race/losses.hpp"
#include "solver/race/value.hpp"
#include "solver/rules/position.hpp"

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

    /// The losses of `hero`, who can win in `moves`, with 0, 1, ... `moves` moves left.
    std::vector<Losses> rounds(Question question, int hero, int moves);

    /// The losses of a hero with no horizon. The cars drive alike, so they serve for both.
    const Losses& fixed_point();

    /// `losses` is for the hero's next move.
    bool wins(const Losses& losses, const Question& question, int hero) const;

private:
    void set_horizon(std::span<const Question> questions, int horizon);
    void find_arrivals(std::pmr::vector<int>& earliest, StateList& reached, bool must_finish) const;
    Losses round_with(int moves_left, const Losses& next);
    bool settle_wins(std::span<Question> questions, std::optional<int> enough);
    void mark_draws(std::span<Question> questions);

    SearchContext& context_;
    RaceGraph graph_;
    Retrograde retrograde_;
    int horizon_ = 0;
    /// By state: the first round in which a hero, or a rival, can be there.
    std::pmr::vector<int> hero_arrival_;
    std::pmr::vector<int> rival_arrival_;
    /// The states through which a hero can finish within the horizon.
    StateList corridor_;
    std::optional<Losses> fixed_point_;
};

}  // namespace racetrack
