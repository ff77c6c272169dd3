#include "tools/cli/process.hpp"

#include <oneapi/tbb/global_control.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>
#include <thread>
#include <utility>

#include "tools/cli/command.hpp"

namespace racetrack::cli::process {
namespace {

pthread_t writing_thread;
std::string report;
std::atomic<bool> is_report_due = false;

void say(int stream, std::string_view text) {
    [[maybe_unused]] const auto written = write(stream, text.data(), text.size());
}

}  // namespace

void catch_interrupts(std::string json_report) {
    writing_thread = pthread_self();
    report = std::move(json_report);
    is_report_due = true;
    for (const int signal : {SIGINT, SIGTERM}) {
        // A shell has its background jobs ignore Ctrl-C.
        if (std::signal(signal, end_interrupted) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

void drop_interrupt_report() {
    is_report_due = false;
}

void end_interrupted(int signal) {
    // That thread holds signals back while it writes, and the system then picks another.
    if (pthread_equal(pthread_self(), writing_thread) == 0) {
        pthread_kill(writing_thread, signal);
        return;
    }
    say(STDERR_FILENO, "racetrack: error: interrupted\n");
    if (is_report_due.exchange(false)) say(STDOUT_FILENO, report);
    _exit(static_cast<int>(Exit::limit));
}

std::size_t room_for_threads() {
    // A thread's stack and heap take up to 128 MiB of addresses, and a search leaves a quarter
    // free.
    constexpr rlim_t bytes_for_a_thread = rlim_t{4 * 128} << 20;
    rlimit space{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    return 1 + space.rlim_cur / bytes_for_a_thread;
}

void fit_threads_to_address_space() {
    const std::size_t threads = room_for_threads();
    if (threads >= std::thread::hardware_concurrency()) return;
    // Never destroyed: lifting the cap would start the threads.
    static const auto* const cap =
        new tbb::global_control(tbb::global_control::max_allowed_parallelism, threads);
    static_cast<void>(cap);
}

}  // namespace racetrack::cli::process
