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
    /// Each job holds a thread, also while it waits, so only `most_in_all` are taken.
    Jobs(const SearchLimits& limits, std::size_t most_in_all)
        : limits_(limits), most_in_all_(most_in_all) {}

    /// Waits for its turn and does `work`, with the time that is left; throws `LimitReached` if the
    /// turn does not come. Of jobs that share a name, all but the one with the highest `serial` are
    /// stopped; of equals, the later goes on. False, at once, if there are too many jobs.
    bool run(const std::string& name, std::uint64_t serial, int client_port,
             const std::function<void(const Control&)>& work);
    /// Nothing unless a job of this name is under way.
    std::optional<Progress> progress(const std::string& name);
    /// Spares one with a higher `serial`. Whether any was stopped.
    bool cancel(const std::string& name, std::uint64_t serial);
    /// Stops those whose client has hung up on the server's `port`.
    void cancel_abandoned(int port);
    /// Also those yet to come.
    void cancel_all();

private:
    struct Entry {
        std::string name;
        std::uint64_t serial = 0;
        int client_port = 0;
        std::stop_source stop;
        Progress progress{.phase = "waiting"};
    };

    SearchLimits limits_;
    std::size_t most_in_all_;
    std::mutex mutex_;
    std::condition_variable_any has_room_;
    std::list<Entry> entries_;
    int running_ = 0;
    bool is_closed_ = false;
};

}  // namespace racetrack::web
