#include "solver/io/validation/wall_network.hpp"

#include <fmt/core.h>

namespace racetrack {

WallNetwork::WallNetwork(const Outline& outline)
    : SegmentTree(outline.pieces(), too_dense), outline_(outline) {
    // Pieces through one point all meet each other. A pile that passes the limit by itself is so
    // high that a sample finds it, long before the steps run out.
    constexpr std::size_t stride = 251;
    for (std::size_t i = 0; i < segments().size(); i += stride) {
        const Point at = segments()[i].from;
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
    const auto add_if_loose = [&](Point at, Point inwards, std::uint32_t own, Part part) {
        bool is_held = false;
        for_each_contact({at, at},
                         [&](std::uint32_t piece, Instant /*when*/) { is_held |= piece != own; });
        if (!is_held) loose.push_back({at, at - inwards, own, part});
    };
    std::uint32_t next = 0;
    for (std::size_t index = 0; index < outline_.walls.size(); ++index) {
        const Polyline& wall = outline_.walls[index];
        if (wall.empty()) continue;
        const std::uint32_t first = next;
        for (std::size_t i = 1; i < wall.size(); ++i) next += wall[i - 1] != wall[i] ? 1 : 0;
        next = std::max(next, first + 1);
        if (wall.front() == wall.back()) continue;
        add_if_loose(wall.front(), segments()[first].to, first, {Part::Kind::wall_front, index});
        add_if_loose(wall.back(), segments()[next - 1].from, next - 1,
                     {Part::Kind::wall_back, index});
    }
    return loose;
}

bool WallNetwork::joins(std::span<const std::uint32_t> some,
                        std::span<const std::uint32_t> others) const {
    std::vector<bool> reached(segments().size());
    std::vector<std::uint32_t> open(some.begin(), some.end());
    while (!open.empty()) {
        const Segment& piece = segments()[open.back()];
        open.pop_back();
        for_each_contact(piece, [&](std::uint32_t next, Instant /*when*/) {
            if (!reached[next]) open.push_back(next);
            reached[next] = true;
        });
    }
    return std::ranges::any_of(others, [&](std::uint32_t piece) { return reached[piece]; });
}

}  // namespace racetrack
