// What every search runs under: limits, a stop token, counters and a listener.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory_resource>
#include <optional>
#include <stop_token>
#include <string_view>

#include "solver/rules/state.hpp"

namespace racetrack {

struct SearchLimits {
    std::optional<double> seconds;
    /// By default, three quarters of what the machine or its container has.
    std::optional<std::size_t> memory_bytes;
    /// 0 for all that the machine has. Threads never change an answer.
    unsigned threads = 0;
};

/// A search gives up if its own method, which proves nothing, finds no line.
enum class Limit { time, memory, stopped, gave_up };

/// "time", "memory", "stopped" or "gave-up".
std::string_view to_string(Limit limit);

/// Unwinds a search that may not go on.
class LimitReached : public std::exception {
public:
    explicit LimitReached(Limit limit) : limit_(limit) {}
    Limit limit() const { return limit_; }
    const char* what() const noexcept override;

private:
    Limit limit_;
};

/// Does `work`, and tells which limit cut it short, if any did.
template <class Work>
std::optional<Limit> limit_of(Work&& work) {
    try {
        work();
        return std::nullopt;
    } catch (const LimitReached& reached) {
        return reached.limit();
    } catch (const std::bad_alloc&) {
        return Limit::memory;
    }
}

struct Counters {
    std::uint64_t expanded = 0;   ///< States whose moves were tried.
    std::uint64_t generated = 0;  ///< Legal moves that the search made.
    int depth = 0;                ///< No line of this many moves or fewer finishes.
    double setup_seconds = 0;     ///< Spent on building a heuristic.
    /// Between the bounds on a policy's value, once both are known.
    std::optional<double> gap;
};

struct Progress {
    std::string_view phase;
    Counters counters;
    double seconds = 0;
    std::size_t bytes = 0;
};

/// Counts what a search allocates, and throws `LimitReached` rather than exceed its limit.
class MemoryBudget : public std::pmr::memory_resource {
public:
    explicit MemoryBudget(std::size_t limit) : limit_(limit) {}

    std::size_t limit() const { return limit_; }
    std::size_t used() const { return used_; }
    std::size_t peak() const { return peak_; }

    /// For memory that a library allocates by itself.
    void charge(std::size_t bytes);
    void refund(std::size_t bytes) { used_ -= bytes; }

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::size_t limit_;
    std::atomic<std::size_t> used_ = 0;
    std::atomic<std::size_t> peak_ = 0;
};

/// Holds an estimate of foreign memory against a budget for as long as it lives.
class Charge {
public:
    explicit Charge(MemoryBudget& budget) : budget_(&budget) {}
    Charge(const Charge&) = delete;
    Charge& operator=(const Charge&) = delete;
    ~Charge() { budget_->refund(bytes_); }

    void raise_to(std::size_t bytes) {
        if (bytes <= bytes_) return;
        budget_->charge(bytes - bytes_);
        bytes_ = bytes;
    }

private:
    MemoryBudget* budget_;
    std::size_t bytes_ = 0;
};

/// The clock starts at construction. It must outlive whatever a search built under it.
class SearchContext {
public:
    /// Called from the searching thread, at most ten times a second.
    using Listener = std::function<void(const Progress&)>;

    explicit SearchContext(SearchLimits limits = {}, std::stop_token stop = {},
                           Listener listener = {});

    /// For the next question to what was built under this: all but the memory begins anew.
    void restart(const SearchLimits& limits, std::stop_token stop, Listener listener) {
        started_ = std::chrono::steady_clock::now();
        time_limit_ = limits.seconds;
        stop_ = std::move(stop);
        listener_ = std::move(listener);
        last_report_ = 0;
        counters = {};
    }

    Counters counters;
    /// If set, hears where each expanded state is. That is slow, and the sweep then uses one
    /// thread.
    std::function<void(Vec)> on_expansion;

    MemoryBudget& memory() { return memory_; }
    const MemoryBudget& memory() const { return memory_; }
    unsigned threads() const { return threads_; }
    double seconds() const;

    /// Until the time limit, if there is one; negative once it has passed.
    std::optional<double> seconds_left() const {
        return time_limit_ ? std::optional(*time_limit_ - seconds()) : std::nullopt;
    }
    /// Replaces the time limit by one that ends `from_now` seconds from now, or by none.
    void allow_seconds(std::optional<double> from_now) {
        time_limit_ = from_now ? std::optional(seconds() + *from_now) : std::nullopt;
    }

    /// Names the work for the listener. `phase` is a literal.
    void begin(std::string_view phase) { phase_ = phase; }
    /// Throws `LimitReached` if time is up or a stop was asked for. Any thread may call it.
    void check() const;
    /// `check`, and tells the listener.
    void poll();
    /// Counts one expanded state, and polls now and then.
    void count_expansion(const State& state) {
        if (on_expansion) on_expansion(state.at);
        if (++counters.expanded % 4096 == 0) poll();
    }

private:
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    std::optional<double> time_limit_;
    MemoryBudget memory_;
    unsigned threads_;
    std::stop_token stop_;
    Listener listener_;
    std::string_view phase_ = "searching";
    double last_report_ = 0;
};

}  // namespace racetrack
