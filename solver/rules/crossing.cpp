#include "solver/rules/crossing.hpp"

#include <algorithm>
#include <utility>

#include "solver/rules/state.hpp"

namespace racetrack {
namespace {

/// The nodes that king's steps reach without crossing the finish line, one step at a time.
class Flood {
public:
    Flood(const Track& track, const Walls& walls)
        : track_(track), walls_(walls), reached_(track.road.nodes.room()) {}

    void add(Vec node) {
        if (reached_.insert(node)) edge_.push_back(node);
    }
    bool has(Vec node) const { return reached_.contains(node); }
    /// The nodes that the last step reached.
    const std::vector<Vec>& edge() const { return edge_; }

    void spread() {
        heed_limits();
        for (const Vec node : std::exchange(edge_, {})) {
            for (const Vec step : all_accelerations) {
                const Vec from = node - step;
                if (track_.road.nodes.contains(from) && !has(from) && walls_.is_clear(from, step) &&
                    !crossing(*track_.finish_line, from, step)) {
                    add(from);
                }
            }
        }
    }

private:
    const Track& track_;
    const Walls& walls_;
    NodeSet reached_;
    std::vector<Vec> edge_;
};

/// Floods from the back and the front ends of the legal king's steps forwards over the line.
std::pair<Flood, Flood> floods_from_the_line(const Track& track, const Walls& walls) {
    Flood back(track, walls);
    Flood front(track, walls);
    const Line& line = *track.finish_line;
    const Box near = line.bounds().grown(1);
    track.road.nodes.for_each_tile([&](Vec tile, Word bits) {
        if (!near.overlaps({tile * 8, tile * 8 + Vec{7, 7}})) return;
        for_each_bit(bits, [&](int index) {
            const Vec node = place_in_tile(tile, index);
            for (const Vec step : all_accelerations) {
                const auto across = crossing(line, node, step);
                if (!across || !across->forwards || !walls.is_clear(node, step)) continue;
                back.add(node);
                front.add(node + step);
            }
        });
    });
    return {std::move(back), std::move(front)};
}

}  // namespace

std::optional<Crossing> crossing(const Line& line, Vec from, Vec velocity) {
    const Segment move = line_of_move(from, velocity);
    const bool ends_ahead = line.is_ahead(move.to);
    if (line.is_ahead(move.from) == ends_ahead) return std::nullopt;
    const auto when = first_contact(move, line);
    if (!when) return std::nullopt;
    return Crossing{*when, ends_ahead};
}

std::vector<bool> behind_the_line(const Track& track, const Walls& walls,
                                  std::span<const Vec> nodes) {
    std::vector<bool> behind(nodes.size());
    if (!track.finish_line) return behind;
    auto [back, front] = floods_from_the_line(track, walls);

    // Both floods advance in step. A node is settled when the front's reaches it, which for
    // the usual start is at once.
    const std::vector<Vec> line_front = front.edge();
    std::vector<std::size_t> open(nodes.size());
    for (std::size_t i = 0; i < open.size(); ++i) open[i] = i;
    while (!front.edge().empty()) {
        std::erase_if(open, [&](std::size_t i) { return front.has(nodes[i]); });
        for (const std::size_t i : open) behind[i] = back.has(nodes[i]);
        if (open.empty()) break;
        const bool was_spreading = !back.edge().empty();
        back.spread();
        if (was_spreading && back.edge().empty()) {
            // The back's is complete, so the front's need not fill the road to settle the rest.
            if (std::ranges::none_of(line_front, [&](Vec at) { return back.has(at); })) break;
            std::erase_if(open, [&](std::size_t i) { return !back.has(nodes[i]); });
        }
        front.spread();
    }
    for (const std::size_t unreached : open) behind[unreached] = false;
    return behind;
}

bool steps_lead_round(const Track& track, const Walls& walls) {
    if (!track.finish_line) return false;
    auto [back, front] = floods_from_the_line(track, walls);
    while (!front.edge().empty()) front.spread();
    return std::ranges::any_of(back.edge(), [&](Vec node) { return front.has(node); });
}

}  // namespace racetrack
