#include "tools/cli/signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>

#include "tools/cli/console.hpp"

namespace racetrack::cli {
namespace {

pthread_t writing_thread;
std::string interrupt_report;
std::atomic<bool> is_report_due = false;
std::atomic<std::stop_source*> current_stop = nullptr;
std::atomic<std::chrono::steady_clock::time_point> first_signal;
// A shell has its background jobs ignore Ctrl-C. It may then stop a search, but ends nothing.
std::array<bool, NSIG> was_ignored{};

void say(int stream, std::string_view text) {
    [[maybe_unused]] const auto written = write(stream, text.data(), text.size());
}

void on_signal(int signal) {
    if (std::stop_source* stop = current_stop) {
        const auto now = std::chrono::steady_clock::now();
        // Without callbacks on the token, this is a few atomic operations, and safe here.
        if (stop->request_stop()) first_signal = now;
        // A wrapper may pass one key press on twice.
        if (now - first_signal.load() < std::chrono::seconds(1)) return;
    } else if (was_ignored[signal]) {
        return;
    }
    // That thread holds signals back while it writes, and the system then picks another.
    if (pthread_equal(pthread_self(), writing_thread) == 0) {
        pthread_kill(writing_thread, signal);
        return;
    }
    say(STDERR_FILENO, "racetrack: error: interrupted\n");
    if (is_report_due.exchange(false)) say(STDOUT_FILENO, interrupt_report);
    _exit(static_cast<int>(Exit::limit));
}

}  // namespace

void catch_interrupts(std::string json_report) {
    writing_thread = pthread_self();
    interrupt_report = std::move(json_report);
    is_report_due = true;
    for (const int signal : {SIGINT, SIGTERM})
        was_ignored[signal] = std::signal(signal, on_signal) == SIG_IGN;
}

void drop_interrupt_report() {
    is_report_due = false;
}

Interruption::Interruption() {
    current_stop = &stop_;
}

Interruption::~Interruption() {
    current_stop = nullptr;
}

}  // namespace racetrack::cli
