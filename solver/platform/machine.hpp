// What this process may use of the machine.
#pragma once

#include <cstddef>

namespace racetrack {

/// The least of the machine's memory, its container's limit and the limit on address space.
std::size_t usable_memory();

unsigned usable_threads();

}  // namespace racetrack
