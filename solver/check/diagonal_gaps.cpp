// The walls of a grid that join only at a corner.
#include <fmt/core.h>

#include "solver/check/checks.hpp"

namespace racetrack::checking {
namespace {

/// Corners at most this far apart are taken for parts of one wall.
constexpr int same_wall = 3;

/// Whether the square of four cells, from `cell` to the right and down, is chequered.
bool is_chequered(const NodeSet& road, Vec cell) {
    const bool is_road = road.contains(cell);
    return road.contains(cell + Vec{1, 1}) == is_road &&
           road.contains(cell + Vec{1, 0}) != is_road && road.contains(cell + Vec{0, 1}) != is_road;
}

/// The chequered squares that hang together with `first`, which has just been marked as seen.
std::size_t count_along_wall(const NodeSet& road, Vec first, NodeSet& seen) {
    std::size_t count = 0;
    for (std::vector open{first}; !open.empty(); ++count) {
        const Vec cell = open.back();
        open.pop_back();
        for_each_node(Box{cell, cell}.grown(same_wall), [&](Vec near) {
            if (is_chequered(road, near) && seen.insert(near)) open.push_back(near);
        });
    }
    return count;
}

}  // namespace

void check_diagonal_gaps(const Layout& layout, const Road& road, FindingList& found) {
    const Touch touch = layout.rules.touch;
    if (layout.grid() == nullptr || touch == Touch::landing) return;
    const std::string_view effect =
        touch == Touch::closed
            ? "it looks open, but no car gets through; fill a cell to close it, or clear one to "
              "open it"
            : "under these rules cars slip through; fill one of the two cells to close it";
    NodeSet seen(road.nodes.room());
    road.nodes.for_each([&](Vec node) {
        for (const Vec cell : {node, node - Vec{1, 0}}) {
            if (!is_chequered(road.nodes, cell) || !seen.insert(cell)) continue;
            if (found.is_full("diagonal-gap")) return;
            const std::size_t more = count_along_wall(road.nodes, cell, seen) - 1;
            const Vec other = cell + Vec{cell == node ? 1 : 0, 1};
            found.add(
                "diagonal-gap", to_point(cell) + half_cell,
                fmt::format("the wall between {} and {} joins only at a corner{}: {}",
                            to_string(node), to_string(other),
                            more > 0 ? fmt::format(", as at {} more nearby", more) : "", effect));
        }
    });
}

}  // namespace racetrack::checking
