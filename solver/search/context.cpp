#include "solver/search/context.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>
#include <utility>

#include "solver/platform/machine.hpp"

namespace racetrack {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr double seconds_between_reports = 0.1;

std::size_t in_whole_pages(std::size_t bytes) {
    return (bytes + huge_page - 1) / huge_page * huge_page;
}

/// Large blocks come straight from the system, in huge pages where it has them: faulting in small
/// pages would take longer than the sweep that fills them.
void* map_huge_pages(std::size_t bytes) {
    void* mapped = mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return nullptr;
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) & (huge_page - 1);
    auto* aligned = static_cast<std::byte*>(mapped) + lead;
    if (lead != 0) munmap(mapped, lead);
    munmap(aligned + bytes, huge_page - lead);
#ifdef MADV_HUGEPAGE
    madvise(aligned, bytes, MADV_HUGEPAGE);
#endif
    return aligned;
}

}  // namespace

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
    void* memory = bytes >= huge_page
                       ? map_huge_pages(in_whole_pages(bytes))
                       : operator new(bytes, std::align_val_t{alignment}, std::nothrow);
    if (memory == nullptr) {
        refund(bytes);
        throw LimitReached(Limit::memory);
    }
    return memory;
}

void MemoryBudget::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
    refund(bytes);
    if (bytes >= huge_page) {
        munmap(memory, in_whole_pages(bytes));
    } else {
        operator delete(memory, std::align_val_t{alignment});
    }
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
    check();
    if (!listener_) return;
    const double now = seconds();
    if (now - last_report_ < seconds_between_reports) return;
    last_report_ = now;
    listener_({phase_, counters, now, memory_.used()});
}

}  // namespace racetrack
