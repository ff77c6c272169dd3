// docs/games.md defines what is computed here.
#include <fmt/core.h>

#include "solver/io/games/game_file.hpp"
#include "solver/track/arrangement.hpp"

namespace racetrack {
namespace {

enum class Feature : std::uint8_t { wall = 1, finish_line = 2, checkpoint_line = 3, zone_cell = 4 };

/// One step of SplitMix64.
std::uint64_t mix(std::uint64_t bits) {
    bits += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

std::uint64_t hash_of(Feature feature, std::initializer_list<std::int64_t> numbers) {
    std::uint64_t hash = mix(static_cast<std::uint64_t>(feature));
    for (const std::int64_t number : numbers) hash = mix(hash ^ static_cast<std::uint64_t>(number));
    return hash;
}

std::uint64_t hash_of(Feature feature, const Segment& segment, int number = 0) {
    return hash_of(feature, {number, segment.from.x, segment.from.y, segment.to.x, segment.to.y});
}

/// A grid's walls are the sides that wall cells share with others.
void add_cells(std::uint64_t& sum, const Grid& grid) {
    const auto add_wall_from = [&](Vec first, Vec along) {
        const auto has_side = [&](Vec cell) {
            const Vec beyond = cell - Vec{along.y, along.x};
            return (grid.at(cell) == Cell::wall) != (grid.at(beyond) == Cell::wall);
        };
        if (!has_side(first) || has_side(first - along)) return;
        Vec end = first;
        while (has_side(end)) end = end + along;
        sum +=
            hash_of(Feature::wall, Segment{to_point(first) - half_cell, to_point(end) - half_cell});
    };
    for_each_node({{}, {grid.width(), grid.height()}}, [&](Vec node) {
        add_wall_from(node, {1, 0});
        add_wall_from(node, {0, 1});
        if (const Cell cell = grid.at(node); cell > Cell::road)
            sum += hash_of(Feature::zone_cell, {checkpoint_number(cell), node.x, node.y});
    });
}

}  // namespace

std::string fingerprint(const Layout& layout) {
    // A sum, so that the order of the features does not matter and none need be kept.
    std::uint64_t sum = 0;
    if (const Grid* grid = layout.grid()) add_cells(sum, *grid);
    if (const Outline* outline = layout.outline()) {
        for (const Segment& wall : without_overlaps(outline->pieces()))
            sum += hash_of(Feature::wall, wall);
    }
    if (layout.finish_line) sum += hash_of(Feature::finish_line, *layout.finish_line);
    for (int number = 1; const Line& line : layout.checkpoint_lines) {
        sum += hash_of(Feature::checkpoint_line, line, number++);
    }
    return fmt::format("{:016x}", sum);
}

}  // namespace racetrack
