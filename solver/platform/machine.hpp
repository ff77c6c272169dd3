// The machine, and what this process may use of it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>

namespace racetrack {

/// The least of the machine's memory, its container's limit and the limit on address space.
std::size_t usable_memory();
/// The cores that this process may run on, or fewer under its container's quota.
unsigned usable_threads();

/// What the control groups allow, as `proc` and `sys` in `root` tell it: bytes, and cores rounded
/// up. Without a limit, a huge number.
std::size_t container_memory(const std::filesystem::path& root = "/");
std::size_t container_cores(const std::filesystem::path& root = "/");

/// How many threads any `ulimit -v` leaves room for, beside a search.
std::size_t room_for_threads();
/// Under `ulimit -v`, keeps the libraries from starting threads for which there is no room.
void fit_threads_to_address_space();

/// Calls its argument with each number below some count, side by side, and waits for them all.
using ParallelFor = std::function<void(const std::function<void(unsigned)>&)>;

/// The threads start at the first call, and are kept for the next.
ParallelFor make_parallel_for(unsigned count);

/// Both are empty if the system does not tell.
std::string host_name();
std::filesystem::path program_path();

}  // namespace racetrack
