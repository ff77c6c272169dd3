// The work under way: its limits, its progress, and how it is stopped.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "solver/engine/engine.hpp"

namespace racetrack::web {

/// Safe to share between threads.
class Jobs {
public:
    /// More wait for their turn, so that the limit of one bounds the memory of all.
    static constexpr int most_at_once = 4;

    /// `limits` are those of each job, and have both seconds and memory.
    explicit Jobs(const SearchLimits& limits) : limits_(limits) {}

    /// Waits for its turn and does `work`, with the time that is left; throws `LimitReached` if the
    /// turn does not come. Of jobs that share a name, all but the one with the highest `serial` are
    /// stopped; of equals, the later goes on.
    void run(const std::string& name, std::uint64_t serial,
             const std::function<void(const Control&)>& work);
    /// Nothing unless a job of this name is under way.
    std::optional<Progress> progress(const std::string& name);
    /// Spares one with a higher `serial`. Whether any was stopped.
    bool cancel(const std::string& name, std::uint64_t serial);
    /// Also those yet to come.
    void cancel_all();

private:
    struct Entry {
        std::string name;
        std::uint64_t serial = 0;
        std::stop_source stop;
        Progress progress{.phase = "waiting"};
    };

    SearchLimits limits_;
    std::mutex mutex_;
    std::condition_variable_any has_room_;
    std::list<Entry> entries_;
    int running_ = 0;
    bool is_closed_ = false;
};

}  // namespace racetrack::web
