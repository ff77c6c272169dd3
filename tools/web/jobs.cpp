#include "tools/web/jobs.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "solver/engine/system.hpp"

namespace racetrack::web {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Keeps any limit within the clock's range.
constexpr double longest_seconds = 1e8;

}  // namespace

std::optional<Progress> Jobs::progress(const std::string& name) {
    const std::lock_guard lock(mutex_);
    for (Entry& entry : entries_) {
        if (entry.name == name && !entry.stop.stop_requested()) return entry.progress;
    }
    return std::nullopt;
}

bool Jobs::cancel(const std::string& name, std::uint64_t serial) {
    const std::lock_guard lock(mutex_);
    bool was_found = false;
    for (Entry& entry : entries_) {
        if (entry.name == name && entry.serial <= serial) was_found |= entry.stop.request_stop();
    }
    return was_found;
}

void Jobs::cancel_abandoned(int port) {
    const std::lock_guard lock(mutex_);
    if (entries_.empty()) return;
    // cpp-httplib shows a handler its client's port, but not its socket.
    const auto clients = clients_of(port);
    for (Entry& entry : entries_) {
        if (clients && !clients->contains(entry.client_port)) entry.stop.request_stop();
    }
}

void Jobs::cancel_all() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    for (Entry& entry : entries_) entry.stop.request_stop();
}

bool Jobs::run(const std::string& name, std::uint64_t serial, int client_port,
               const std::function<void(const Control&)>& work) {
    const auto deadline = Clock::now() + Seconds(std::min(*limits_.seconds, longest_seconds));
    std::unique_lock lock(mutex_);
    const auto job = entries_.insert(entries_.end(), {name, serial, client_port});
    if (is_closed_) job->stop.request_stop();
    for (Entry& other : entries_) {
        if (name.empty() || other.name != name || &other == &*job) continue;
        (other.serial <= serial ? other : *job).stop.request_stop();
    }
    const auto is_wanted = [](const Entry& entry) { return !entry.stop.stop_requested(); };
    if (std::cmp_greater(std::ranges::count_if(entries_, is_wanted), most_in_all_)) {
        entries_.erase(job);
        return false;
    }
    const std::stop_token stop = job->stop.get_token();
    const bool has_turn =
        has_room_.wait_until(lock, stop, deadline, [&] { return running_ < most_at_once; });
    if (!has_turn || stop.stop_requested()) {
        entries_.erase(job);
        throw LimitReached(stop.stop_requested() ? Limit::stopped : Limit::time);
    }
    job->progress.phase = "reading";
    ++running_;
    lock.unlock();

    const auto note = [this, job](const Progress& progress) {
        const std::lock_guard guard(mutex_);
        job->progress = progress;
    };
    std::exception_ptr fault;
    try {
        const Seconds left = deadline - Clock::now();
        work({{left.count(), limits_.memory_bytes, limits_.threads}, stop, note});
    } catch (...) {
        fault = std::current_exception();
    }
    lock.lock();
    entries_.erase(job);
    --running_;
    has_room_.notify_all();
    if (fault) std::rethrow_exception(fault);
    return true;
}

}  // namespace racetrack::web
