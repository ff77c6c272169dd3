#include "solver/track/segment_index.hpp"

#include <numeric>
#include <utility>

namespace racetrack {

template <class Visit>
void SegmentIndex::for_each_bucket(const Segment& segment, Visit&& visit) const {
    const Box range = buckets_under(segment.bounds());
    const std::int64_t side = units_per_square << shift_;
    const auto [top, bottom] = std::minmax(segment.from.y, segment.to.y);
    const Point direction = segment.to - segment.from;
    for (int row = range.min.y; row <= range.max.y; ++row) {
        int left = range.min.x;
        int right = range.max.x;
        if (direction.y != 0) {
            const auto x_at = [&](std::int64_t y) {
                return segment.from.x +
                       (std::clamp(y, top, bottom) - segment.from.y) * direction.x / direction.y;
            };
            const std::int64_t enter = x_at(row * side);
            const std::int64_t leave = x_at((row + 1) * side);
            // One unit more on each side makes up for the division's rounding.
            left = std::max<int>(left, floor_div(std::min(enter, leave) - 1, side));
            right = std::min<int>(right, floor_div(std::max(enter, leave) + 1, side));
        }
        for (int column = left; column <= right; ++column) visit(index_of({column, row}));
    }
}

SegmentIndex::SegmentIndex(std::vector<Segment> segments) : segments_(std::move(segments)) {
    Box bounds;
    std::int64_t length = 0;
    for (const Segment& segment : segments_) {
        const Box box = segment.bounds();
        bounds.include(box.min);
        bounds.include(box.max);
        length += box.width() + box.height();
    }
    if (bounds.empty()) return;
    // The smallest buckets for which the index stays proportional to the number of segments.
    const std::int64_t count = std::ssize(segments_);
    while ((bounds.area() >> 2 * shift_) > 64 * count + 4096 ||
           (length >> shift_) > 8 * count + 4096) {
        ++shift_;
    }
    buckets_ = {{bounds.min.x >> shift_, bounds.min.y >> shift_},
                {bounds.max.x >> shift_, bounds.max.y >> shift_}};

    // A counting sort that fills each bucket from its end.
    first_.assign(buckets_.area() + 1, 0);
    for (const Segment& segment : segments_) {
        for_each_bucket(segment, [&](std::size_t bucket) { ++first_[bucket]; });
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    members_.resize(first_.back());
    for (auto i = static_cast<std::uint32_t>(segments_.size()); i-- > 0;) {
        for_each_bucket(segments_[i], [&](std::size_t bucket) { members_[--first_[bucket]] = i; });
    }
}

std::optional<Instant> SegmentIndex::first_contact(const Segment& path) const {
    std::optional<Instant> first;
    for_each_near(path.bounds(), [&](std::uint32_t index) {
        const auto contact = racetrack::first_contact(path, segments_[index]);
        if (contact && (!first || *contact < *first)) first = contact;
    });
    return first;
}

}  // namespace racetrack
