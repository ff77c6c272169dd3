// Large blocks come straight from the system, in huge pages where it has them: faulting in small
// pages would take longer than the sweep that fills them.
#pragma once

#include <cstddef>

namespace racetrack {

/// Null if there is no room.
void* allocate_memory(std::size_t bytes, std::size_t alignment);
void free_memory(void* memory, std::size_t bytes, std::size_t alignment);

}  // namespace racetrack
