// The road on foot: its nodes, joined by the king's steps that touch no wall.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "solver/rules/course.hpp"
#include "solver/rules/walls.hpp"
#include "solver/search/context.hpp"

namespace racetrack::checking {

/// Numbers the road's nodes from 0, so that an array over them grows with the road, not its box.
using NodeId = std::uint32_t;
using Nodes = std::vector<NodeId>;

/// Opposite steps have numbers that add up to 7.
inline constexpr std::array<Vec, 8> king_steps{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

inline double magnitude(Vec v) {
    return std::sqrt(static_cast<double>(v.x) * v.x + static_cast<double>(v.y) * v.y);
}

/// Whether a walk may cross the finish line.
enum class AtLine { stop, cross };

class RoadMap {
public:
    /// The track and the context outlive it. Its charge covers the checks' arrays as well.
    RoadMap(const Track& track, const Walls& walls, SearchContext& context);

    const Track& track() const { return track_; }
    SearchContext& context() const { return context_; }
    std::size_t size() const { return nodes_.size(); }
    Vec at(NodeId node) const { return nodes_[node]; }
    bool has(Vec node) const { return track_.road.nodes.contains(node); }
    /// `node` is on the road.
    NodeId id(Vec node) const {
        const NodeSet& road = track_.road.nodes;
        const Word earlier = road.word(tile_of(node)) & (bit_in_tile(node) - 1);
        return first_in_tile_[road.index_of(tile_of(node))] + std::popcount(earlier);
    }

    /// Calls `visit(neighbour, number of the step)`.
    template <class Visit>
    void for_each_step(NodeId node, AtLine at_line, Visit&& visit) const {
        const Word steps = clear_[node] & (at_line == AtLine::stop ? ~across_[node] : 0xff);
        for_each_bit(steps, [&](int step) { visit(id(at(node) + king_steps[step]), step); });
    }

    /// Of two steps that cross each other in a gap of a thin wall, one is: cars cannot take both.
    bool is_pinched(NodeId from, NodeId to, int step) const;

    /// The nodes one step before the finish line, and one step past it.
    const Nodes& line_back() const { return line_back_; }
    const Nodes& line_front() const { return line_front_; }
    /// A zone's cells, or the nodes from which one step crosses a line forwards.
    Nodes approach_to(const Gate& gate) const;
    /// The one of `nodes`, which are some, that is nearest to their middle.
    NodeId middle_of(std::span<const NodeId> nodes) const;
    Point middle_of(const Gate& gate) const {
        return gate.line ? gate.line->middle() : to_point(at(middle_of(approach_to(gate))));
    }
    bool is_in_finish_zone(NodeId node) const {
        return track_.grid() != nullptr && track_.grid()->at(at(node)) == Cell::finish;
    }

private:
    const Track& track_;
    SearchContext& context_;
    Charge charge_;
    std::vector<Vec> nodes_;
    std::vector<NodeId> first_in_tile_;
    /// By node, a bit for each step: those that touch no wall, and those over the finish line.
    std::vector<std::uint8_t> clear_;
    std::vector<std::uint8_t> across_;
    Nodes line_back_;
    Nodes line_front_;
};

/// A breadth-first walk from some seeds. Clearing it costs only as much as it has reached.
class Flood {
public:
    explicit Flood(const RoadMap& map) : map_(map), steps_(map.size(), -1), tags_(map.size()) {}

    /// A seed, unless it is reached already. The nodes that it reaches first inherit its tag.
    void add(NodeId node, std::uint32_t tag = 0, int steps = 0) {
        if (has(node)) return;
        steps_[node] = steps;
        tags_[node] = tag;
        reached_.push_back(node);
    }

    /// Walks on to the nodes for which `admits(node, steps)`.
    template <class Admits>
    void spread(AtLine at_line, Admits&& admits) {
        for (; spent_ < reached_.size(); ++spent_) {
            if (spent_ % 65536 == 0) map_.context().poll();
            const NodeId from = reached_[spent_];
            map_.for_each_step(from, at_line, [&](NodeId to, int /*step*/) {
                if (!has(to) && admits(to, steps_[from] + 1))
                    add(to, tags_[from], steps_[from] + 1);
            });
        }
    }
    /// Walks on as far as the road goes, from some more seeds too.
    void fill(AtLine at_line, std::span<const NodeId> seeds = {}) {
        for (const NodeId seed : seeds) add(seed);
        spread(at_line, [](NodeId, int) { return true; });
    }
    /// Walks on, but neither over a finish line nor into a finish zone.
    void fill_up_to_finish() {
        spread(AtLine::stop, [&](NodeId node, int) { return !map_.is_in_finish_zone(node); });
    }
    void clear() {
        for (const NodeId node : reached_) steps_[node] = -1;
        reached_.clear();
        spent_ = 0;
    }

    bool has(NodeId node) const { return steps_[node] >= 0; }
    int steps(NodeId node) const { return steps_[node]; }
    std::uint32_t tag(NodeId node) const { return tags_[node]; }
    /// In the order reached.
    std::span<const NodeId> reached() const { return reached_; }

private:
    const RoadMap& map_;
    std::vector<int> steps_;
    std::vector<std::uint32_t> tags_;
    Nodes reached_;
    std::size_t spent_ = 0;
};

}  // namespace racetrack::checking
