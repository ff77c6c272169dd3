// The time limit of a whole request, of which a search is one part.
#pragma once

#include <chrono>
#include <optional>

#include "solver/search/context.hpp"

namespace racetrack {

/// The clock starts at construction. A signal handler may use it.
class Deadline {
public:
    explicit Deadline(std::optional<double> seconds) : limit_(seconds) {}

    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
    }
    std::optional<double> left() const {
        return limit_ ? std::optional(*limit_ - seconds()) : std::nullopt;
    }
    /// Puts off `overrun`, for time that the limit does not cover.
    void excuse(double seconds) { excused_ += seconds; }

    /// The limit or the stop that came so long ago that the work must now be dropped. Until then, a
    /// search that was cut short may unwind and tell what it has proved.
    std::optional<Limit> overrun(bool is_stopped) {
        const double now = seconds();
        if (is_stopped && !stopped_at_) stopped_at_ = now;
        const auto is_long_past = [&](std::optional<double> due) {
            return due && now > *due + excused_ + 0.5 + *due / 10;
        };
        if (is_long_past(stopped_at_)) return Limit::stopped;
        return is_long_past(limit_) ? std::optional(Limit::time) : std::nullopt;
    }

private:
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::optional<double> limit_;
    std::optional<double> stopped_at_;
    double excused_ = 0;
};

}  // namespace racetrack
