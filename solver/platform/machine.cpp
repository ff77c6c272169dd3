#include "solver/platform/machine.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <limits>
#include <vector>

namespace racetrack {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// The first number of `file` over its second, or over `period`, rounded up. For no limit, a file
/// says "max" or -1.
std::size_t read_limit(const fs::path& file, long long period = 1) {
    std::ifstream words(file);
    long long amount = 0;
    if (!(words >> amount) || amount <= 0) return unlimited;
    if (long long second = 0; words >> second) period = second;
    return period > 0 ? (amount - 1) / period + 1 : unlimited;
}

/// The least `limit_in(folder)` of this process's control group and of those above it, which all
/// bind. Version 1 has a tree for each controller, and version 2 one without a name.
template <class Limit>
std::size_t least_limit(const fs::path& root, const std::string& controller, Limit limit_in) {
    fs::path folder = root / "sys/fs/cgroup" / controller;
    std::size_t least = limit_in(folder);
    std::ifstream lines(root / "proc/self/cgroup");
    for (std::string id, names, group; std::getline(lines, id, ':') &&
                                       std::getline(lines, names, ':') &&
                                       std::getline(lines, group);) {
        if ((',' + names + ',').find(',' + controller + ',') == std::string::npos) continue;
        for (const fs::path& name : fs::path(group).relative_path()) {
            // A container may see only the lower end of the tree.
            if (std::error_code fault; fs::exists(folder / name, fault)) folder /= name;
            least = std::min(least, limit_in(folder));
        }
    }
    return least;
}

std::size_t address_space() {
    rlimit space{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    return space.rlim_cur;
}

/// `end` is `getsockname` or `getpeername`. 0 for what is no IPv4 socket.
int port_at(int (*end)(int, sockaddr*, socklen_t*), int descriptor) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    const bool is_known = end(descriptor, reinterpret_cast<sockaddr*>(&address), &size) == 0;
    return is_known && address.sin_family == AF_INET ? ntohs(address.sin_port) : 0;
}

}  // namespace

std::size_t container_memory(const fs::path& root) {
    const auto bytes_in = [](const fs::path& group) {
        return std::min(read_limit(group / "memory.max"),
                        read_limit(group / "memory.limit_in_bytes"));
    };
    return std::min(least_limit(root, "", bytes_in), least_limit(root, "memory", bytes_in));
}

std::size_t container_cores(const fs::path& root) {
    const auto cores_in = [](const fs::path& group) {
        long long period = 0;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
        return std::min(read_limit(group / "cpu.max"),
                        read_limit(group / "cpu.cfs_quota_us", period));
    };
    return std::min(least_limit(root, "", cores_in), least_limit(root, "cpu", cores_in));
}

std::size_t usable_memory() {
    static const std::size_t bytes =
        std::min({static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE),
                  address_space(), container_memory()});
    return bytes;
}

std::size_t resident_bytes() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return 0;
#else
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    std::array<char, 128> text{};
    const auto length = read(file, text.data(), text.size());
    close(file);
    std::array<std::size_t, 3> pages{};  // All, resident, and resident from files.
    const char* next = text.data();
    const char* const end = next + std::max<ssize_t>(length, 0);
    for (std::size_t& count : pages) {
        if (next < end) next = std::from_chars(next, end, count).ptr + 1;
    }
    return (pages[1] - pages[2]) * getpagesize();
#endif
}

void tick_every(int milliseconds) {
    const timeval interval{0, milliseconds * 1000L};
    const itimerval timer{interval, interval};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

std::optional<std::set<int>> clients_of(int port) {
    std::set<int> clients;
    std::error_code fault;
    for (fs::directory_iterator entry("/proc/self/fd", fault), end; !fault && entry != end;
         entry.increment(fault)) {
        pollfd hang_up{std::stoi(entry->path().filename()), POLLRDHUP, 0};
        if (port_at(getsockname, hang_up.fd) == port && poll(&hang_up, 1, 0) <= 0)
            clients.insert(port_at(getpeername, hang_up.fd));
    }
    return fault ? std::nullopt : std::optional(clients);
}

std::size_t room_for_threads() {
    // A thread's stack and heap take up to 128 MiB of addresses, and a search leaves a quarter
    // free.
    constexpr std::size_t bytes_for_a_thread = std::size_t{4 * 128} << 20;
    return 1 + address_space() / bytes_for_a_thread;
}

std::string host_name() {
    utsname names{};
    uname(&names);
    return names.nodename;
}

fs::path program_path() {
    std::error_code fault;
    return fs::read_symlink("/proc/self/exe", fault);
}

}  // namespace racetrack
