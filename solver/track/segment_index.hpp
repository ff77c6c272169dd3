#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/track/geometry.hpp"

namespace racetrack {

/// Finds the segments near a place: each is listed in every square bucket that it touches.
class SegmentIndex {
public:
    SegmentIndex() = default;
    explicit SegmentIndex(std::vector<Segment> segments);

    std::span<const Segment> segments() const { return segments_; }

    /// Calls `visit(index)` for each segment that has a point in `box`, and for some others. A
    /// segment may be visited more than once.
    template <class Visit>
    void for_each_near(const Box& box, Visit&& visit) const {
        const Box range = buckets_under(box);
        if (range.empty()) return;
        for (int y = range.min.y; y <= range.max.y; ++y) {
            const std::uint32_t end = first_[index_of({range.max.x, y}) + 1];
            for (std::uint32_t i = first_[index_of({range.min.x, y})]; i < end; ++i) {
                visit(members_[i]);
            }
        }
    }

    /// The first instant at which `path` touches any segment.
    std::optional<Instant> first_contact(const Segment& path) const;

private:
    Box buckets_under(const Box& box) const {
        return {{std::max(box.min.x >> shift_, buckets_.min.x),
                 std::max(box.min.y >> shift_, buckets_.min.y)},
                {std::min(box.max.x >> shift_, buckets_.max.x),
                 std::min(box.max.y >> shift_, buckets_.max.y)}};
    }
    std::size_t index_of(Vec bucket) const {
        const Vec offset = bucket - buckets_.min;
        return static_cast<std::size_t>(offset.y) * buckets_.width() + offset.x;
    }
    template <class Visit>
    void for_each_bucket(const Segment& segment, Visit&& visit) const;

    std::vector<Segment> segments_;
    int shift_ = 2;  ///< A bucket's side is 2^shift_ squares.
    Box buckets_;
    std::vector<std::uint32_t> first_;  ///< Each bucket's start in `members_`, and the last's end.
    std::vector<std::uint32_t> members_;
};

}  // namespace racetrack
