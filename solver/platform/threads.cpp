#include "solver/platform/threads.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <vector>

#include "solver/platform/machine.hpp"

namespace racetrack {

ParallelFor make_parallel_for(unsigned count) {
#ifdef __SANITIZE_THREAD__
    // The sanitizer cannot see how the prebuilt oneTBB hands work over, and would report all of it.
    return [count](const auto& work) {
        std::vector<std::future<void>> running;
        for (unsigned index = 0; index < count; ++index)
            running.push_back(std::async(std::launch::async, work, index));
        for (std::future<void>& part : running) part.get();
    };
#else
    tbb::task_arena arena(static_cast<int>(std::min(count, usable_threads())));
    return [count, arena](const auto& work) mutable {
        arena.execute([&] { tbb::parallel_for(0U, count, work, tbb::static_partitioner()); });
    };
#endif
}

}  // namespace racetrack
