// How an outline's pen strokes hang together.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/track/draft.hpp"
#include "solver/track/segment_tree.hpp"

namespace racetrack {

/// The end of a stroke that touches no other piece of wall.
struct LooseEnd {
    Point at;
    Point outwards;  ///< The way that the pen would have gone on.
    std::uint32_t piece = 0;
    Part part;
};

/// The straight pieces of the walls. Throws `TangledWalls` if they lie in a pile, or once the
/// queries have taken too long.
class WallNetwork {
public:
    explicit WallNetwork(const Outline& outline);

    std::span<const Segment> pieces() const { return pieces_; }
    std::vector<LooseEnd> loose_ends() const;

    /// Calls `visit(piece, instant)` for each piece that `path` touches, with the first contact.
    template <class Visit>
    void for_each_contact(const Segment& path, Visit&& visit) const {
        search(
            tree_, [&](const Extent& extent) { return extent.touches(path); },
            [&](std::uint32_t piece) {
                if (const auto when = first_contact(path, pieces_[piece])) visit(piece, *when);
            });
    }

    /// `SegmentTree::search`, counted against the limit.
    template <class Wanted, class Visit>
    void search(const SegmentTree& tree, Wanted&& wanted, Visit&& visit) const {
        tree.search(
            [&](const Extent& extent) {
                count_step();
                return wanted(extent);
            },
            visit);
    }
    const SegmentTree& tree() const { return tree_; }

    /// Whether walls alone lead from a piece of `some` to a piece of `others`.
    bool joins(std::span<const std::uint32_t> some, std::span<const std::uint32_t> others) const;

private:
    void count_step() const;
    void refuse_piles() const;

    std::vector<Segment> pieces_;
    std::vector<LooseEnd> ends_;  ///< Loose or not.
    SegmentTree tree_;
    mutable std::int64_t steps_ = 0;
};

/// The point nearest to `when` along `segment`.
Point point_along(const Segment& segment, double when);

/// Whether `leg` crosses the ray from `origin` to the right. A ring round it does so an odd number
/// of times.
constexpr bool crosses_ray(const Segment& leg, Point origin) {
    return (leg.from.y > origin.y) != (leg.to.y > origin.y) &&
           (leg.side(origin) > 0) == (leg.to.y > leg.from.y);
}

/// In squares.
double length_of(const Segment& segment);

}  // namespace racetrack
