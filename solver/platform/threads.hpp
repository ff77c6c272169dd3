#pragma once

#include <functional>

namespace racetrack {

/// Calls its argument with each number below some count, side by side, and waits for them all.
using ParallelFor = std::function<void(const std::function<void(unsigned)>&)>;

/// The threads start at the first call, and are kept for the next.
ParallelFor make_parallel_for(unsigned count);

}  // namespace racetrack
