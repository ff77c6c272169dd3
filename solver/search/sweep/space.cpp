#include "solver/search/sweep/space.hpp"

#include <algorithm>

namespace racetrack::sweep {
namespace {

constexpr unsigned most_parts = 64;  // `Exchange` has six bits for a part.
/// A smaller layer is over before another thread could join in.
constexpr std::size_t messages_worth_sharing = 400;

}  // namespace

Space::Space(const StateGraph& state_graph, SearchContext& search_context)
    : graph(state_graph),
      context(search_context),
      tiling(graph.referee().track().road.nodes, &context.memory()),
      blocks(graph.velocities().grown(8)),
      kernels(choose_kernels(graph.velocity_changes().size())),
      has_moving_root(std::ranges::any_of(
          graph.roots(), [](const State& root) { return root.velocity != Vec{}; })),
      parts_(std::clamp<std::size_t>(
          tiling.size(), 1, context.on_expansion ? 1 : std::min(context.threads(), most_parts))),
      owners_(tiling.size(), &context.memory()),
      block_of_id_(blocks.size(), &context.memory()),
      in_parallel_(make_parallel_for(parts_)) {
    // Dealing tiles round in turn gives each part its share of every stretch of road.
    for (TileId id = 0; id < owners_.size(); ++id) owners_[id] = id % parts_;
    for (BlockId id = 0; id < block_of_id_.size(); ++id) block_of_id_[id] = blocks.block(id);
}

void Space::for_each_part(std::size_t messages, const std::function<void(unsigned)>& work) {
    if (parts_ == 1 || messages < messages_worth_sharing) {
        for (unsigned part = 0; part < parts_; ++part) work(part);
    } else {
        in_parallel_(work);
    }
}

}  // namespace racetrack::sweep
