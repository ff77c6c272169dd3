#include "tools/cli/signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>

#include "solver/engine/system.hpp"
#include "tools/cli/console.hpp"

namespace racetrack::cli {
namespace {

// Not counted, so that even the smallest limit lets a small track be read and answered.
constexpr std::size_t spare_bytes = std::size_t{4} << 20;
constexpr double least_watched_bytes = 32 << 20;

pthread_t writing_thread;
/// By `Limit`: for standard error, and for standard output.
std::array<std::pair<std::string, std::string>, 3> last_words;
std::atomic<Watch*> current_watch = nullptr;
std::atomic<bool> is_report_due = false;
std::atomic<std::stop_source*> current_stop = nullptr;
std::atomic<std::chrono::steady_clock::time_point> first_signal;
// A shell has its background jobs ignore Ctrl-C. It may then stop a search, but ends nothing.
std::array<bool, NSIG> was_ignored{};

void say(int stream, std::string_view text) {
    [[maybe_unused]] const auto written = write(stream, text.data(), text.size());
}

/// That thread holds signals back while it writes, and the system then picks another.
bool passes_to_writing_thread(int signal) {
    if (pthread_equal(pthread_self(), writing_thread) != 0) return false;
    pthread_kill(writing_thread, signal);
    return true;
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
    if (!passes_to_writing_thread(signal)) end_at(Limit::stopped);
}

}  // namespace

void catch_interrupts(bool wants_json) {
    writing_thread = pthread_self();
    for (const Limit limit : {Limit::time, Limit::memory, Limit::stopped}) {
        const std::string message = limit == Limit::stopped ? "interrupted" : advice_at(limit);
        last_words[static_cast<int>(limit)] = {"racetrack: error: " + message + '\n',
                                               wants_json ? to_line(failure(limit, message)) : ""};
    }
    is_report_due = true;
    for (const int signal : {SIGINT, SIGTERM})
        was_ignored[signal] = std::signal(signal, on_signal) == SIG_IGN;
}

void end_at(Limit limit) {
    const auto& [message, report] = last_words[static_cast<int>(limit)];
    say(STDERR_FILENO, message);
    if (is_report_due.exchange(false)) say(STDOUT_FILENO, report);
    _exit(static_cast<int>(Exit::limit));
}

void note_result() {
    current_watch = nullptr;
    is_report_due = false;
}

Interruption::Interruption() {
    current_stop = &stop_;
}

Interruption::~Interruption() {
    current_stop = nullptr;
}

Watch::Watch(const Control& wanted)
    : limits_(wanted.resolved().limits),
      deadline_(limits_.seconds),
      bytes_at_first_(resident_bytes()) {
    current_watch = this;
    std::signal(SIGALRM, on_tick);
    tick_every(10);
}

Watch::~Watch() {
    current_watch = nullptr;
    tick_every(0);
}

std::size_t Watch::bytes_taken() const {
    return std::max(resident_bytes(), bytes_at_first_) - bytes_at_first_;
}

Control Watch::rest() const {
    const std::size_t allowed = *limits_.memory_bytes;
    const std::size_t counted = std::max(bytes_taken(), spare_bytes) - spare_bytes;
    return {{deadline_.left(), allowed - std::min(allowed, counted), limits_.threads}};
}

void Watch::on_tick(int signal) {
    if (passes_to_writing_thread(signal)) return;
    Watch* watch = current_watch;
    if (watch == nullptr) return;
    const int interrupted_errno = errno;
    const std::stop_source* stop = current_stop;
    if (const auto limit = watch->deadline_.overrun(stop != nullptr && stop->stop_requested()))
        end_at(*limit);
    // The heap holds somewhat more than a search has asked of it.
    const auto allowed = static_cast<double>(*watch->limits_.memory_bytes);
    if (watch->bytes_taken() > std::max(1.1 * allowed + 2 * spare_bytes, least_watched_bytes))
        end_at(Limit::memory);
    errno = interrupted_errno;
}

Watch::Pause::Pause()
    : watch_(current_watch.exchange(nullptr)),
      began_(watch_ != nullptr ? watch_->deadline_.seconds() : 0) {}

Watch::Pause::~Pause() {
    if (watch_ != nullptr) watch_->deadline_.excuse(watch_->deadline_.seconds() - began_);
    current_watch = watch_;
}

}  // namespace racetrack::cli
