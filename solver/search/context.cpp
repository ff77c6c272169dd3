#include "solver/search/context.hpp"

#include <utility>

#include "solver/platform/machine.hpp"
#include "solver/platform/pages.hpp"

namespace racetrack {

std::string_view to_string(Limit limit) {
    if (limit == Limit::time) return "time";
    if (limit == Limit::gave_up) return "gave-up";
    return limit == Limit::memory ? "memory" : "stopped";
}

const char* LimitReached::what() const noexcept {
    if (limit_ == Limit::gave_up) return "the strategy found no line";
    if (limit_ == Limit::time) return "the time limit was reached";
    return limit_ == Limit::memory ? "the memory limit was reached" : "the search was stopped";
}

void MemoryBudget::charge(std::size_t bytes) {
    const std::size_t used = used_ += bytes;
    if (used > limit_) {
        refund(bytes);
        throw LimitReached(Limit::memory);
    }
    std::size_t peak = peak_;
    while (peak < used && !peak_.compare_exchange_weak(peak, used)) {
    }
}

void* MemoryBudget::do_allocate(std::size_t bytes, std::size_t alignment) {
    charge(bytes);
    void* memory = allocate_memory(bytes, alignment);
    if (memory == nullptr) {
        refund(bytes);
        throw LimitReached(Limit::memory);
    }
    return memory;
}

void MemoryBudget::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
    refund(bytes);
    free_memory(memory, bytes, alignment);
}

SearchContext::SearchContext(SearchLimits limits, std::stop_token stop, Listener listener)
    : time_limit_(limits.seconds),
      memory_(limits.memory_bytes ? *limits.memory_bytes : usable_memory() / 4 * 3),
      threads_(limits.threads != 0 ? limits.threads : usable_threads()),
      stop_(std::move(stop)),
      listener_(std::move(listener)) {}

double SearchContext::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

void SearchContext::check() const {
    if (stop_.stop_requested()) throw LimitReached(Limit::stopped);
    if (time_limit_ && seconds() >= *time_limit_) throw LimitReached(Limit::time);
}

void SearchContext::poll() {
    constexpr double seconds_between_reports = 0.1;
    check();
    if (!listener_) return;
    const double now = seconds();
    if (now - last_report_ < seconds_between_reports) return;
    last_report_ = now;
    listener_({phase_, counters, now, memory_.used()});
}

}  // namespace racetrack
