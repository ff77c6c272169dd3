#include "solver/platform/isolate.hpp"

#include <malloc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <system_error>

namespace racetrack {
namespace {

using End = Isolated::End;

constexpr int exit_after_throw = 70;
constexpr int exit_out_of_memory = 71;

[[noreturn]] void be_child(const std::function<std::string()>& work, pid_t parent, int pipe) {
    // The parent answers Ctrl-C, and no child outlives it.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    // If the machine runs out of memory, this is the process to end.
    std::ofstream("/proc/self/oom_score_adj") << 1000;

    std::string answer;
    int code = 0;
    try {
        answer = work();
    } catch (const std::bad_alloc&) {
        _exit(exit_out_of_memory);
    } catch (const std::exception& fault) {
        answer = fault.what();
        code = exit_after_throw;
    } catch (...) {
        _exit(1);
    }
    for (std::string_view rest = answer; !rest.empty();) {
        const ssize_t written = write(pipe, rest.data(), rest.size());
        if (written < 0) _exit(1);
        rest.remove_prefix(written);
    }
    _exit(code);
}

Isolated listen(int pipe, double seconds, const std::stop_token& stop) {
    const auto started = std::chrono::steady_clock::now();
    std::string text;
    while (!stop.stop_requested()) {
        pollfd watched{pipe, POLLIN, 0};
        if (poll(&watched, 1, 100) > 0) {
            std::array<char, 16384> buffer{};
            const ssize_t count = read(pipe, buffer.data(), buffer.size());
            if (count == 0) return {End::returned, text};
            if (count > 0) text.append(buffer.data(), count);
        } else if (std::chrono::steady_clock::now() - started >
                   std::chrono::duration<double>(seconds)) {
            return {End::overdue};
        }
    }
    return {End::stopped};
}

std::size_t status_bytes(std::string_view key) {
    std::ifstream status("/proc/self/status");
    std::size_t kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == key) status >> kilobytes;
    }
    return kilobytes * 1024;
}

}  // namespace

Isolated isolate(const std::function<std::string()>& work, double seconds,
                 const std::stop_token& stop) {
    const auto failure = [] { return "no process: " + std::generic_category().message(errno); };
    // Ignored, as a launcher may leave it, it would lose the child's status.
    std::signal(SIGCHLD, SIG_DFL);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return {End::died, failure()};
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0) be_child(work, parent, ends[1]);
    close(ends[1]);
    Isolated result = child < 0 ? Isolated{End::died, failure()} : listen(ends[0], seconds, stop);
    close(ends[0]);
    if (child < 0) return result;

    if (result.end != End::returned) kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (result.end != End::returned || status == 0) return result;
    if (stop.stop_requested()) return {End::stopped};
    if (WIFSIGNALED(status)) return {End::died, strsignal(WTERMSIG(status))};
    if (WEXITSTATUS(status) == exit_out_of_memory) return {End::out_of_memory};
    if (WEXITSTATUS(status) == exit_after_throw) return {End::died, result.text};
    return {End::died, "exit code " + std::to_string(WEXITSTATUS(status))};
}

MemoryWatch::MemoryWatch() {
    // Freed pages would be used again unseen, and the old peak is not this work's.
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
    resident_at_first_ = status_bytes("VmRSS:");
}

std::size_t MemoryWatch::peak_bytes() const {
    return std::max(status_bytes("VmHWM:"), resident_at_first_) - resident_at_first_;
}

}  // namespace racetrack
