// The decision process as a textbook has it: states, actions, and outcomes with probabilities.
// States are numbered as they are met, and their actions listed when first asked for.
#pragma once

#include "solver/graph/arena.hpp"
#include "solver/graph/hash_map.hpp"
#include "solver/policy/iteration.hpp"

namespace racetrack::policy {

class Mdp : public Sweeper {
public:
    using Id = std::uint32_t;
    static constexpr Id finished = 0;
    /// Where each crash leads that does not stop the car. Under `restart`, its one action costs
    /// nothing and draws a start; so it is also where the race begins.
    static constexpr Id crashed = 1;

    struct Transition {
        Id next;
        bool crashes;
        bool is_likely;  ///< Its probability is that of the chosen move, and not of slip or a gust.
    };
    using Action = std::span<const Transition>;

    /// With the table's moves as costs, or 1 as the probability of failing.
    explicit Mdp(Problem& problem);

    std::span<const Id> starts() const { return starts_; }
    double cost(Id id) const { return worths_[id].cost; }
    /// The race is over, or cannot be won.
    bool is_final(Id id) const { return id == finished || cost(id) == never; }
    bool is_expanded(Id id) const { return id == crashed || !actions_[id].empty(); }
    /// Lists the actions of all states.
    void expand_all();
    /// Gives the cost `never` to each state from which no policy finishes for certain.
    void mark_dead_ends();

    /// The best action by the costs in hand, and what the state is worth by it.
    std::pair<Action, Worth> look_ahead(Id id, double step = 1);
    /// Takes that for its cost, and returns the action.
    Action back_up(Id id);
    Id draw(Id id, Action action, Dice& dice) const;

    /// For costs that are never too high. Tightens the bounds by the states that the best actions
    /// lead to, and is true once they have met.
    bool certify();

    Change sweep(double step, bool only_lowers) override;
    void change_each(const std::function<void(double&)>& visit) override;
    std::optional<Worth> find(const State& state) const override;
    std::optional<Vec> proved_move(const State& state) const override;
    std::size_t size() const override { return states_.size(); }
    void for_each(const std::function<void(const State&)>& visit) const override;

private:
    Id id_of(const State& state);
    void expand(Id id);
    std::pair<Action, Worth> best_action(Id id, double step) const;
    template <class Visit>
    void for_each_action(Id id, Visit&& visit) const;

    Problem& problem_;
    std::pmr::memory_resource* memory_ = &problem_.context.memory();
    /// Every action has as many.
    std::size_t outcomes_;
    std::array<double, 2> probabilities_;
    Arena arena_{memory_};
    HashMap<State, Id> ids_{memory_};
    std::pmr::vector<State> states_{2, memory_};
    std::pmr::vector<Worth> worths_{{{0, 0}, {1, 1}}, memory_};
    /// One after the other.
    std::pmr::vector<Action> actions_{2, memory_};
    std::vector<Id> starts_;
    std::vector<Transition> restart_;
};

/// Each leaves the costs in `mdp`, and the bounds in the problem. They throw `LimitReached`.
void run_lrtdp(Problem& problem, Mdp& mdp);
void run_ilao(Problem& problem, Mdp& mdp);

}  // namespace racetrack::policy
