#include "solver/platform/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

namespace racetrack {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

std::size_t read_limit(const std::filesystem::path& file) {
    std::size_t bytes = 0;
    return std::ifstream(file) >> bytes ? bytes : unlimited;
}

/// A control group's limit binds all the groups below it.
std::size_t container_memory() {
    const std::filesystem::path root = "/sys/fs/cgroup";
    std::size_t least = std::min(read_limit(root / "memory.max"),
                                 read_limit(root / "memory/memory.limit_in_bytes"));
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (!line.starts_with("0::")) continue;
        for (auto group = std::filesystem::path(line.substr(3)).relative_path(); !group.empty();
             group = group.parent_path()) {
            least = std::min(least, read_limit(root / group / "memory.max"));
        }
    }
    return least;
}

std::size_t measure_memory() {
    std::size_t least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0) {
        least = std::min<std::size_t>(least, space.rlim_cur);
    }
    return std::min(least, container_memory());
}

}  // namespace

std::size_t usable_memory() {
    static const std::size_t bytes = measure_memory();
    return bytes;
}

unsigned usable_threads() {
#ifdef CPU_COUNT
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace racetrack
