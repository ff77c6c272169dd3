// What a track is: cells or an outline, gates, starts and rule options.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "solver/track/geometry.hpp"
#include "solver/track/node_set.hpp"
#include "solver/track/rules.hpp"

namespace racetrack {

/// Starts and the cells under a finish line are plain road: `Layout` holds those.
enum class Cell : std::uint8_t { wall, road, finish, checkpoint_1, checkpoint_9 = 11 };

/// `number` is 1 to 9. A track may skip numbers.
constexpr Cell checkpoint_cell(int number) {
    return static_cast<Cell>(static_cast<int>(Cell::checkpoint_1) + number - 1);
}
/// 0 for a cell that is no checkpoint.
constexpr int checkpoint_number(Cell cell) {
    return std::max(0, static_cast<int>(cell) - static_cast<int>(Cell::checkpoint_1) + 1);
}

/// Each cell is the unit square centred on its node. Everything outside is wall.
class Grid {
public:
    Grid() = default;
    Grid(int width, int height)
        : width_(width), height_(height), cells_(static_cast<std::size_t>(width) * height) {}

    int width() const { return width_; }
    int height() const { return height_; }
    Box bounds() const { return {{0, 0}, {width_ - 1, height_ - 1}}; }
    Cell at(Vec node) const {
        return bounds().contains(node) ? cells_[index_of(node)] : Cell::wall;
    }
    void set(Vec node, Cell cell) { cells_[index_of(node)] = cell; }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    std::size_t index_of(Vec node) const {
        return static_cast<std::size_t>(node.y) * width_ + node.x;
    }

    int width_ = 0;
    int height_ = 0;
    std::vector<Cell> cells_;
};

/// Walls as pen strokes of no thickness.
struct Outline {
    std::vector<Polyline> walls;

    /// The smallest box of nodes around the walls.
    Box bounds() const {
        Box box;
        for (const Polyline& wall : walls) {
            for (const Point point : wall) box.include_point(point);
        }
        return box;
    }
    /// The straight pieces of the walls, in order. A wall of one point is a piece of no length.
    std::vector<Segment> pieces() const {
        std::vector<Segment> pieces;
        for (const Polyline& wall : walls) {
            const std::size_t before = pieces.size();
            for (std::size_t i = 1; i < wall.size(); ++i) {
                if (wall[i - 1] != wall[i]) pieces.push_back({wall[i - 1], wall[i]});
            }
            if (pieces.size() == before && !wall.empty()) pieces.push_back({wall[0], wall[0]});
        }
        return pieces;
    }

    friend bool operator==(const Outline&, const Outline&) = default;
};

/// What an author wrote down.
struct Layout {
    std::string name;
    std::variant<Grid, Outline> shape;
    /// A grid without one finishes on its `Cell::finish` zone.
    std::optional<Line> finish_line;
    /// An outline's checkpoints. Those of a grid are its cells.
    std::vector<Line> checkpoint_lines;
    std::vector<Vec> starts;
    Rules rules;

    const Grid* grid() const { return std::get_if<Grid>(&shape); }
    const Outline* outline() const { return std::get_if<Outline>(&shape); }
    Box bounds() const { return grid() != nullptr ? grid()->bounds() : outline()->bounds(); }

    friend bool operator==(const Layout&, const Layout&) = default;
};

/// Where a car can stand.
struct Road {
    /// Its room is the layout's bounds. A node on a wall is not on the road.
    NodeSet nodes;
    /// An outline's road as closed rings, to be filled by the even-odd rule. Where walls cross,
    /// the corner is rounded to a point: these are for drawing, never for refereeing.
    std::vector<Polyline> rims;
};

/// A layout of sound structure, with its road. `io/load.hpp` makes these.
struct Track : Layout {
    Road road;
};

}  // namespace racetrack
