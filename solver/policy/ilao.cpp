// Improved LAO* (Hansen and Zilberstein, 2001). Each pass goes depth first along the best actions,
// expands the states at their tips, and backs up the others on its way back.
#include "solver/policy/mdp.hpp"

namespace racetrack::policy {

void run_ilao(Problem& problem, Mdp& mdp) {
    constexpr int passes_between_bounds = 8;
    std::pmr::memory_resource* memory = &problem.context.memory();
    std::pmr::vector<Mdp::Action> best(memory);
    std::pmr::vector<int> last_pass(memory);
    // Each open state, with the outcomes that are yet to be followed.
    std::pmr::vector<std::pair<Mdp::Id, Mdp::Action>> open(memory);
    for (int pass = 1; pass % passes_between_bounds != 0 || !mdp.certify(); ++pass) {
        const auto enter = [&](Mdp::Id id) {
            best.resize(mdp.size());
            last_pass.resize(mdp.size());
            if (!mdp.is_final(id) && std::exchange(last_pass[id], pass) != pass)
                open.emplace_back(id, best[id]);
        };
        for (const Mdp::Id start : mdp.starts()) {
            for (enter(start); !open.empty();) {
                auto& [id, left] = open.back();
                if (left.empty()) {
                    best[id] = mdp.back_up(id);
                    open.pop_back();
                } else {
                    enter(std::exchange(left, left.subspan(1)).front().next);
                }
            }
        }
    }
}

}  // namespace racetrack::policy
