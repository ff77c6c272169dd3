#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include "solver/track/geometry.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {

/// Walls past `limits::wall_contacts` or `limits::road_steps`. `what` is a message for the user.
class TangledWalls : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A rectangle of points, its border included.
struct Extent {
    Point min;
    Point max;

    static constexpr Extent of(const Segment& s) { return {s.least(), s.most()}; }
    constexpr bool overlaps(const Extent& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y;
    }
    void include(const Extent& other);
    bool touches(const Segment& segment) const;
};

/// Nested rectangles around segments. `SegmentIndex` is quicker for moves between nodes; this
/// stays quick when thousands of pieces share one square, or a query is long and slanted.
class SegmentTree {
public:
    /// With `too_dense`, that is thrown as `TangledWalls` once the searches have together looked
    /// at `limits::road_steps` rectangles.
    explicit SegmentTree(std::vector<Segment> segments, const char* too_dense = nullptr);

    const std::vector<Segment>& segments() const { return segments_; }

    /// Calls `visit(index)` once for each segment whose rectangles are all `wanted`, roughly from
    /// right to left.
    template <class Wanted, class Visit>
    void search(Wanted&& wanted, Visit&& visit) const {
        for (std::size_t i = 0; i < branches_.size();) {
            if (++steps_ > limits::road_steps && too_dense_ != nullptr) {
                throw TangledWalls(too_dense_);
            }
            const Branch& branch = branches_[i];
            if (!wanted(branch.extent)) {
                i += branch.size;
                continue;
            }
            if (branch.size == 1) visit(branch.segment);
            ++i;
        }
    }

    /// Calls `visit(index, instant)` for each segment that `path` touches, with the first contact.
    template <class Visit>
    void for_each_contact(const Segment& path, Visit&& visit) const {
        const auto is_on_path = [&](const Extent& extent) { return extent.touches(path); };
        search(is_on_path, [&](std::uint32_t index) {
            if (const auto when = first_contact(path, segments_[index])) visit(index, *when);
        });
    }

private:
    struct Branch {
        Extent extent;
        std::uint32_t size = 1;  ///< Itself and all within it, which follow it directly.
        std::uint32_t segment = 0;
    };

    void grow(std::span<Branch> leaves);

    std::vector<Segment> segments_;
    std::vector<Branch> branches_;
    const char* too_dense_;
    mutable std::int64_t steps_ = 0;
};

}  // namespace racetrack
