// Short looks at the moves to come, for where there is no proof.
#pragma once

#include <boost/container/static_vector.hpp>
#include <deque>

#include "solver/graph/hash_map.hpp"
#include "solver/rules/position.hpp"
#include "solver/search/finish_table.hpp"

namespace racetrack {

/// Remembers the moves of each state that it meets. Those are few, so no budget counts them.
class LookAhead {
public:
    struct Step {
        Verdict verdict;
        int moves_left;  ///< Alone, after it.
    };
    /// Those that the car survives alone, each end once, fastest first.
    using Steps = boost::container::static_vector<Step, all_accelerations.size()>;

    explicit LookAhead(const FinishTable& table) : table_(table) {}

    const Steps& steps(const State& state);

    /// Whether the rival can force `victim` off every line to the finish within a few moves, and
    /// keep one itself.
    bool is_knocked_out(const State& victim, const State& rival, bool is_victims_turn);
    /// Whether the others could take all the nodes from which the car in `seat` can go on to
    /// finish, with one move each.
    bool can_be_shut_in(const Position& position, int seat);

private:
    bool loses_every_line(const State& victim, const State& rival, int moves);
    bool can_knock_out(const State& victim, const State& rival, int moves);
    bool can_take_all(std::span<const Step> wanted, std::vector<std::optional<State>>& rivals);

    const FinishTable& table_;
    std::deque<Steps> steps_;
    HashMap<State, const Steps*> known_{std::pmr::get_default_resource()};
};

}  // namespace racetrack
