// Value iteration that is done in dozens of sweeps, and not in thousands.
//
// - Sweeps go against the road and along it by turns, so that one carries news round a whole lap,
//   for the cars that drive on and for those that drive the wrong way.
// - A car keeps its risk of a crash beside its cost, which then says how it depends on the cost of
//   a restart. That one is solved for after each sweep.
// - The loop of a car at rest that slips is solved in closed form.
// - Costs start too high. From below, they would creep up by the length of the shortest loop.
#pragma once

#include "solver/policy/iteration.hpp"
#include "solver/policy/sites.hpp"

namespace racetrack::policy {

/// For expected moves, the problem has no dead ends.
class RoadSweeper : public Sweeper {
public:
    explicit RoadSweeper(Problem& problem);

    Change sweep(double step, bool only_lowers) override;
    void change_each(const std::function<void(double&)>& visit) override;
    std::optional<Worth> find(const State& state) const override;
    std::size_t size() const override { return sites_.sites.back().first_car; }
    void for_each(const std::function<void(const State&)>& visit) const override;

private:
    /// What each velocity is worth from the site in hand, against a crash there.
    struct Plane {
        Plane(std::size_t cells, std::pmr::memory_resource* memory)
            : costs(cells, memory), risks(cells, 1, memory) {}

        std::pmr::vector<double> costs;
        std::pmr::vector<float> risks;
    };
    struct Backups;

    template <bool Diagonal, bool Wind>
    Change sweep_sites(double step, bool only_lowers);
    void solve_for_restart();

    Problem& problem_;
    Sites sites_;
    /// A car's whole cost is its own, and its risk times this. It is 0 but under `restart`.
    double restart_ = 0;
    int sweeps_ = 0;
    Plane driven_;
    /// Under wind: of choosing a velocity, as far as `chosen_at_` names the site in hand.
    Plane chosen_;
    std::pmr::vector<Sites::Index> chosen_at_;
};

}  // namespace racetrack::policy
