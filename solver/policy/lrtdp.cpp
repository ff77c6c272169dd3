// Labelled real-time dynamic programming (Bonet and Geffner, 2003). It drives the best actions from
// a start and backs up what it meets. A state is solved once nothing that it leads to changes much.
#include <ranges>

#include "solver/policy/mdp.hpp"

namespace racetrack::policy {
namespace {

class Lrtdp {
public:
    Lrtdp(Mdp& mdp, std::pmr::memory_resource* memory, double residual)
        : mdp_(mdp), memory_(memory), residual_(residual) {}

    bool is_solved(Mdp::Id id) const { return mdp_.is_final(id) || solved_.contains(id); }

    void trial(Mdp::Id id) {
        // A restart would make a trial as long as a whole race with all its crashes.
        std::pmr::vector<Mdp::Id> visited(memory_);
        while (!is_solved(id) && (visited.empty() || visited.back() != Mdp::crashed)) {
            visited.push_back(id);
            id = mdp_.draw(id, mdp_.back_up(id), dice_);
        }
        while (!visited.empty() && check_solved(visited.back())) visited.pop_back();
    }

private:
    bool check_solved(Mdp::Id root) {
        std::pmr::vector<Mdp::Id> open({root}, memory_);
        std::pmr::vector<Mdp::Id> closed(memory_);
        HashMap<Mdp::Id, bool> seen(memory_);
        bool holds = true;
        while (!open.empty()) {
            const Mdp::Id id = open.back();
            open.pop_back();
            if (is_solved(id) || !seen.try_emplace(id, true).second) continue;
            closed.push_back(id);
            const auto [action, worth] = mdp_.look_ahead(id);
            if (worth.cost - mdp_.cost(id) > residual_) {
                holds = false;
                continue;
            }
            for (const Mdp::Transition& to : action) open.push_back(to.next);
        }
        for (const Mdp::Id id : std::views::reverse(closed)) {
            if (holds) solved_[id] = true;
            if (!holds) mdp_.back_up(id);
        }
        return holds;
    }

    Mdp& mdp_;
    std::pmr::memory_resource* memory_;
    double residual_;
    HashMap<Mdp::Id, bool> solved_{memory_};
    Dice dice_;  // NOLINT(cert-msc51-cpp): the same trials on every run.
};

}  // namespace

void run_lrtdp(Problem& problem, Mdp& mdp) {
    for (double residual = 0.1; !mdp.certify(); residual /= 10) {
        Lrtdp search(mdp, &problem.context.memory(), residual);
        for (const Mdp::Id start : mdp.starts()) {
            while (!search.is_solved(start)) search.trial(start);
        }
    }
}

}  // namespace racetrack::policy
