#include "solver/track/segment_tree.hpp"

namespace racetrack {

void Extent::include(const Extent& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
}

bool Extent::touches(const Segment& segment) const {
    if (!overlaps(of(segment))) return false;
    const auto [least, most] = std::minmax({segment.side(min), segment.side({min.x, max.y}),
                                            segment.side(max), segment.side({max.x, min.y})});
    return least <= 0 && most >= 0;
}

SegmentTree::SegmentTree(std::vector<Segment> segments, const char* too_dense)
    : segments_(std::move(segments)), too_dense_(too_dense) {
    std::vector<Branch> leaves(segments_.size());
    for (std::uint32_t i = 0; i < leaves.size(); ++i) leaves[i] = {Extent::of(segments_[i]), 1, i};
    branches_.reserve(2 * leaves.size());
    if (!leaves.empty()) grow(leaves);
}

void SegmentTree::grow(std::span<Branch> leaves) {
    if (leaves.size() == 1) {
        branches_.push_back(leaves.front());
        return;
    }
    const auto middle = [](const Branch& leaf) { return leaf.extent.min + leaf.extent.max; };
    Extent all = leaves.front().extent;
    Extent middles{middle(leaves.front()), middle(leaves.front())};
    for (const Branch& leaf : leaves) {
        all.include(leaf.extent);
        middles.include({middle(leaf), middle(leaf)});
    }
    branches_.push_back({all, static_cast<std::uint32_t>(2 * leaves.size() - 1)});

    const Point spread = middles.max - middles.min;
    const auto axis = spread.x >= spread.y ? &Point::x : &Point::y;
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + half, std::greater{},
                             [&](const Branch& leaf) { return middle(leaf).*axis; });
    grow(leaves.first(half));
    grow(leaves.subspan(half));
}

}  // namespace racetrack
