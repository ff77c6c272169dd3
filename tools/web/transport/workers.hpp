#pragma once

#include <httplib.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace racetrack::web {

/// The threads that answer. The library's own pool aborts or hangs if the system refuses it one.
class Workers : public httplib::TaskQueue {
public:
    /// Throws `std::system_error`.
    explicit Workers(std::size_t count) {
        while (threads_.size() < count)
            threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }

    /// Nothing in older versions of the library, and whether the job was taken in newer ones.
    using Taken = decltype(std::declval<httplib::TaskQueue&>().enqueue({}));
    Taken enqueue(std::function<void()> job) override {
        const std::lock_guard lock(mutex_);
        jobs_.push_back(std::move(job));
        has_job_.notify_one();
        return static_cast<Taken>(true);
    }

    /// Waits for the jobs in hand.
    void shutdown() override { threads_.clear(); }

private:
    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (has_job_.wait(lock, stop, [&] { return !jobs_.empty(); })) {
            const std::function<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            job();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any has_job_;
    std::deque<std::function<void()>> jobs_;
    /// Last, so that they end before what they use.
    std::vector<std::jthread> threads_;
};

}  // namespace racetrack::web
