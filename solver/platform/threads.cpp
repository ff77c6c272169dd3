// Running side by side, through oneTBB.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <sched.h>

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

#include "solver/platform/machine.hpp"

namespace racetrack {

void fit_threads_to_address_space() {
    const std::size_t threads = room_for_threads();
    if (threads >= std::thread::hardware_concurrency()) return;
    // Never destroyed: lifting the cap would start the threads.
    [[maybe_unused]] static const auto* const cap =
        new tbb::global_control(tbb::global_control::max_allowed_parallelism, threads);
}

unsigned usable_threads() {
    static const std::size_t quota = container_cores();
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return std::min<std::size_t>(CPU_COUNT(&allowed), quota);
    }
    return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, quota);
}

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
