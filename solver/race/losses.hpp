// One round of "can the hero finish in time, whatever the rival does?", for all pairs at once.
//
// The answer is a bit matrix: a column for each hero state that could finish in time alone, a row
// for each rival state, a bit where the rival stops the hero. Few rival states stop anything, so
// only their rows exist, and going back a round looks only at their predecessors. No bound on what
// a rival can reach is needed: doomed rivals and rivals a lap behind are rows like any other.
#pragma once

#include <optional>

#include "solver/race/race_graph.hpp"

namespace racetrack {

/// Sorted.
using StateList = std::pmr::vector<StateId>;

/// The hero is to move.
struct Losses {
    /// With no rows.
    explicit Losses(StateList hero_states)
        : heroes(std::move(hero_states)),
          rivals(heroes.get_allocator()),
          bits(heroes.get_allocator()) {}

    std::size_t width() const { return (heroes.size() + 63) / 64; }
    bool hero_wins(StateId hero, StateId rival) const;

    StateList heroes;
    StateList rivals;
    std::pmr::vector<Word> bits;

    friend bool operator==(const Losses&, const Losses&) = default;
};

/// Works out each round from the one after it.
class Retrograde {
public:
    Retrograde(const RaceGraph& graph, SearchContext& context);

    /// Each of `heroes` can finish at once, or has a successor in `next`. Rivals whose `earliest`
    /// round is after `round` are left out.
    Losses step_back(const Losses& next, StateList heroes, std::span<const int> earliest,
                     int round);

    /// Words of matrix worked through so far.
    std::uint64_t work() const { return work_; }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Stoppable {
        std::uint32_t column;
        std::uint32_t word;  ///< In `before_`.
        std::uint32_t options = 0;
    };

    void index(const Losses& next, bool present);
    void list_options(const Losses& next, const Losses& now);
    void list_rivals(const Losses& next, std::span<const int> earliest, int round);
    void answer_moves(const Losses& next, StateId rival, Word* row) const;
    void add_rows(const Losses& next, std::span<const StateId> rivals, Losses& now);

    const RaceGraph& graph_;
    SearchContext& context_;
    std::pmr::vector<std::uint32_t> column_of_;  ///< In the next round, by state.
    std::pmr::vector<std::uint32_t> row_of_;
    std::pmr::vector<Stoppable> stoppable_;
    std::pmr::vector<std::uint32_t> option_words_;  ///< In `after_`, hero after hero.
    StateList only_options_;
    std::pmr::vector<Word> marked_;
    StateList candidates_;
    std::pmr::vector<Word> after_;
    std::pmr::vector<Word> before_;
    std::uint64_t work_ = 0;
};

}  // namespace racetrack
