#include "solver/search/sweep/space.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <future>

#include "solver/platform/machine.hpp"

namespace racetrack::sweep {
namespace {

constexpr unsigned most_parts = 64;  // `Exchange` has six bits for a part.
/// A smaller layer is over before another thread could join in.
constexpr std::size_t messages_worth_sharing = 400;

#ifdef __SANITIZE_THREAD__
/// The sanitizer cannot see how the prebuilt oneTBB hands work over, and would report all of it.
void run_on_plain_threads(unsigned parts, const std::function<void(unsigned)>& work) {
    std::vector<std::future<void>> running;
    for (unsigned part = 0; part < parts; ++part)
        running.push_back(std::async(std::launch::async, work, part));
    for (std::future<void>& part : running) part.get();
}
#endif

}  // namespace

struct Space::Threads {
    tbb::task_arena arena;
};

Space::Space(const StateGraph& state_graph, SearchContext& search_context)
    : graph(state_graph),
      context(search_context),
      tiling(graph.referee().track().road.nodes, &context.memory()),
      blocks(graph.velocities().grown(8)),
      kernels(choose_kernels(graph.referee().rules().diagonal_steering)),
      parts_(std::clamp<std::size_t>(
          tiling.size(), 1, context.on_expansion ? 1 : std::min(context.threads(), most_parts))),
      owners_(tiling.size(), &context.memory()),
      block_of_id_(blocks.size(), &context.memory()) {
    // Dealing tiles round in turn gives each part its share of every stretch of road.
    for (TileId id = 0; id < owners_.size(); ++id) owners_[id] = id % parts_;
    for (BlockId id = 0; id < block_of_id_.size(); ++id) block_of_id_[id] = blocks.block(id);
}

Space::~Space() = default;

void Space::for_each_part(std::size_t messages, const std::function<void(unsigned)>& work) {
    if (parts_ == 1 || messages < messages_worth_sharing) {
        for (unsigned part = 0; part < parts_; ++part) work(part);
        return;
    }
#ifdef __SANITIZE_THREAD__
    run_on_plain_threads(parts_, work);
#else
    if (!threads_) {
        threads_ = std::make_unique<Threads>();
        threads_->arena.initialize(static_cast<int>(std::min(parts_, usable_threads())));
    }
    threads_->arena.execute(
        [&] { tbb::parallel_for(0U, parts_, work, tbb::static_partitioner()); });
#endif
}

}  // namespace racetrack::sweep
