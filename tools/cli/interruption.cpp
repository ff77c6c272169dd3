#include "tools/cli/interruption.hpp"

#include <atomic>
#include <cstdint>
#include <ctime>

#include "tools/cli/process.hpp"

namespace racetrack::cli {
namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM};

std::atomic<std::stop_source*> current_stop = nullptr;
std::atomic<std::int64_t> first_signal_ms = 0;

// Without callbacks on the token, `request_stop` is a few atomic operations, and safe here.
void on_signal(int number) {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const std::int64_t ms = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
    std::stop_source* stop = current_stop;
    if (stop == nullptr) return;
    if (!stop->stop_requested()) {
        first_signal_ms = ms;
        stop->request_stop();
    } else if (ms - first_signal_ms > 1000) {  // A wrapper may pass one key press on twice.
        process::end_interrupted(number);
    }
}

}  // namespace

Interruption::Interruption() : outer_(current_stop.exchange(&stop_)) {
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < stop_signals.size(); ++i) {
        sigaction(stop_signals[i], &action, &before_[i]);
    }
}

Interruption::~Interruption() {
    for (std::size_t i = 0; i < stop_signals.size(); ++i) {
        sigaction(stop_signals[i], &before_[i], nullptr);
    }
    current_stop = outer_;
    if (outer_ != nullptr && stop_.stop_requested()) outer_->request_stop();
}

}  // namespace racetrack::cli
