#include "solver/io/validation/wall_network.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solver/track/arrangement.hpp"

namespace racetrack {
namespace {

std::vector<LooseEnd> ends_of(const Outline& outline, std::span<const Segment> pieces) {
    std::vector<LooseEnd> ends;
    std::uint32_t next = 0;
    for (std::size_t index = 0; index < outline.walls.size(); ++index) {
        const Polyline& wall = outline.walls[index];
        if (wall.empty()) continue;
        const std::uint32_t first = next;
        for (std::size_t i = 1; i < wall.size(); ++i) next += wall[i - 1] != wall[i] ? 1 : 0;
        next = std::max(next, first + 1);
        if (wall.front() == wall.back()) continue;
        const std::uint32_t last = next - 1;
        ends.push_back({wall.front(),
                        wall.front() - pieces[first].to,
                        first,
                        {Part::Kind::wall_front, index}});
        ends.push_back(
            {wall.back(), wall.back() - pieces[last].from, last, {Part::Kind::wall_back, index}});
    }
    return ends;
}

}  // namespace

WallNetwork::WallNetwork(const Outline& outline)
    : pieces_(outline.pieces()), ends_(ends_of(outline, pieces_)), tree_(pieces_) {
    refuse_piles();
}

// Pieces through one point all meet each other. A pile that passes the limit by itself is so high
// that a sample finds it, long before the steps run out.
void WallNetwork::refuse_piles() const {
    constexpr std::size_t stride = 251;
    for (std::size_t i = 0; i < pieces_.size(); i += stride) {
        const Point at = pieces_[i].from;
        std::size_t height = 0;
        for_each_contact({at, at}, [&](std::uint32_t /*piece*/, Instant /*when*/) { ++height; });
        if (height * (height - 1) / 2 > limits::wall_contacts) {
            throw TangledWalls(
                fmt::format("{} pieces of wall lie on the point {}; draw each edge once", height,
                            to_string(at)));
        }
    }
}

std::vector<LooseEnd> WallNetwork::loose_ends() const {
    std::vector<LooseEnd> loose;
    for (const LooseEnd& end : ends_) {
        bool is_held = false;
        for_each_contact({end.at, end.at}, [&](std::uint32_t piece, Instant /*when*/) {
            is_held |= piece != end.piece;
        });
        if (!is_held) loose.push_back(end);
    }
    return loose;
}

bool WallNetwork::joins(std::span<const std::uint32_t> some,
                        std::span<const std::uint32_t> others) const {
    std::vector<bool> reached(pieces_.size());
    std::vector<std::uint32_t> open(some.begin(), some.end());
    while (!open.empty()) {
        const Segment& piece = pieces_[open.back()];
        open.pop_back();
        for_each_contact(piece, [&](std::uint32_t next, Instant /*when*/) {
            if (!reached[next]) open.push_back(next);
            reached[next] = true;
        });
    }
    return std::ranges::any_of(others, [&](std::uint32_t piece) { return reached[piece]; });
}

void WallNetwork::count_step() const {
    if (++steps_ > limits::road_steps) {
        throw TangledWalls("the walls overlap too much to be checked; draw each edge once");
    }
}

Point point_along(const Segment& segment, double when) {
    const Point along = segment.to - segment.from;
    return segment.from + round_to_point(to_squares(along.x) * when, to_squares(along.y) * when);
}

double length_of(const Segment& segment) {
    const Point along = segment.to - segment.from;
    return std::hypot(to_squares(along.x), to_squares(along.y));
}

}  // namespace racetrack
