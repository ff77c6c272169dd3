#include "tools/web/jobs.hpp"

#include <algorithm>

namespace racetrack::web {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Keeps any limit within the clock's range.
constexpr double longest_seconds = 1e8;

}  // namespace

std::optional<Progress> Jobs::progress(const std::string& name) {
    const std::lock_guard lock(mutex_);
    for (const auto& entry : entries_) {
        if (entry->name == name && !entry->stop.stop_requested()) return entry->progress;
    }
    return std::nullopt;
}

bool Jobs::cancel(const std::string& name, std::uint64_t serial) {
    const std::lock_guard lock(mutex_);
    bool was_found = false;
    for (const auto& entry : entries_) {
        if (entry->name == name && entry->serial <= serial) was_found |= entry->stop.request_stop();
    }
    return was_found;
}

void Jobs::cancel_all() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    for (const auto& entry : entries_) entry->stop.request_stop();
}

Job::Job(Jobs& jobs, const std::string& name, std::uint64_t serial)
    : jobs_(jobs),
      entry_(std::make_shared<Jobs::Entry>(Jobs::Entry{name, serial})),
      deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                   Seconds(std::min(*jobs.limits_.seconds, longest_seconds)))) {
    std::unique_lock lock(jobs.mutex_);
    if (jobs.is_closed_) entry_->stop.request_stop();
    for (const auto& other : jobs.entries_) {
        if (name.empty() || other->name != name) continue;
        (other->serial <= serial ? other : entry_)->stop.request_stop();
    }
    jobs.entries_.push_back(entry_);
    const bool has_turn = jobs.has_room_.wait_until(lock, entry_->stop.get_token(), deadline_, [&] {
        return jobs.running_ < Jobs::most_at_once;
    });
    if (!has_turn || entry_->stop.stop_requested()) {
        jobs.entries_.remove(entry_);
        throw LimitReached(entry_->stop.stop_requested() ? Limit::stopped : Limit::time);
    }
    entry_->progress.phase = "reading";
    ++jobs.running_;
}

Job::~Job() {
    const std::lock_guard lock(jobs_.mutex_);
    jobs_.entries_.remove(entry_);
    --jobs_.running_;
    jobs_.has_room_.notify_all();
}

Control Job::control() const {
    Control control{jobs_.limits_, entry_->stop.get_token(), [this](const Progress& progress) {
                        const std::lock_guard lock(jobs_.mutex_);
                        entry_->progress = progress;
                    }};
    control.limits.seconds = Seconds(deadline_ - Clock::now()).count();
    return control;
}

}  // namespace racetrack::web
