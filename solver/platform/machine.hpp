// The machine, and what this process may use of it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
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

/// The memory that this process holds and no file backs. 0 where the system does not tell, and
/// under a sanitizer, whose own would count. A signal handler may call it.
std::size_t resident_bytes();
/// Raises SIGALRM at this interval, which is under a second; 0 ends that.
void tick_every(int milliseconds);

/// The ports of the clients that are connected to `port` of this process and have not hung up.
/// Nothing where the system does not tell.
std::optional<std::set<int>> clients_of(int port);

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
