// The rounds of one horizon, worked back from the finish.
//
// Under a horizon of K moves, the round with j moves left needs only the states that the cars can
// reach in K - j moves. So a short horizon is cheap, and one pass settles every win within it.
#pragma once

#include <optional>

#include "solver/race/retrograde.hpp"
#include "solver/race/value.hpp"

namespace racetrack {

/// A position, seen by the car whose win is in question.
struct Contest {
    StateId hero;
    StateId rival;
    bool is_heros_turn;
    int horizon = 0;
};

class Pass {
public:
    /// A horizon that is never reached: the pass goes on until its rounds repeat.
    static constexpr int endless = 1 << 30;

    /// Lists the hero's states. It goes on from `base`, which covers the contests. With `detour`,
    /// the hero keeps to states on lines that are at most so much slower than its best. A win is
    /// then still a win, as the rival keeps every move, but a loss proves nothing.
    Pass(RaceGraph& graph, SearchContext& context, std::span<const Contest> contests,
         std::shared_ptr<const Losses> base, std::optional<int> detour);

    /// Adds a round, unless the last was at the horizon or repeated the one before. The earlier
    /// ones are thinned out to save memory.
    bool advance(Retrograde& retrograde, std::size_t kept_bytes);
    int moves() const { return rounds_.back()->moves; }
    /// Of a round, on average.
    std::uint64_t columns() const;

    /// The longest horizon under which the rounds hold every state that the contest can lead to.
    int cover(const Contest& contest) const;
    /// The last round that was kept with fewer `moves`.
    std::shared_ptr<const Losses> round_before(int moves) const;
    /// Tightens the bounds of `seat`, which is the hero.
    void tell(const Contest& contest, int seat, Bounds& bounds) const;

private:
    /// By state: the most moves that the hero can have left when a car is there.
    using MostMoves = std::pmr::vector<int>;
    /// A racer, with the rounds that it takes part in.
    struct Span {
        StateId state;
        int fewest;
        int most;
    };
    struct Racers {
        explicit Racers(std::pmr::memory_resource* memory) : all(memory), near(memory) {}
        /// `moves` does not fall from call to call.
        void select(int moves, StateList& selected);

        std::pmr::vector<Span> all;
        int latest = 0;  ///< The last round in which one joins.
        std::pmr::vector<Span> near;
        int near_until = 0;
    };
    using Roots = std::vector<std::pair<StateId, int>>;

    MostMoves explore(const Roots& roots, bool is_hero, const MostMoves* allowed);
    void list_racers(const MostMoves& most_moves, int head_start, Racers& racers) const;
    std::size_t bytes() const;
    bool wins(const Losses& losses, const Contest& contest) const;

    RaceGraph& graph_;
    SearchContext& context_;
    bool is_complete_;
    int horizon_ = 0;
    std::vector<std::shared_ptr<const Losses>> rounds_;
    /// Their moves wait for the first round: many a pass is made only to be measured.
    Roots first_rivals_;
    MostMoves of_hero_;
    MostMoves of_rival_;
    Racers heroes_;
    Racers rivals_;
    /// The last round, and memory that the next may take.
    std::shared_ptr<Losses> last_;
    BitLines spare_;
    int spacing_ = 1;
    std::size_t largest_ = 0;
    bool has_repeated_ = false;
};

}  // namespace racetrack
