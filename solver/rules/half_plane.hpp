// The two linear functions behind `remove_crossing`, cut down to whole squares without rounding.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/rules/segment_masks.hpp"

namespace racetrack {

/// The nodes on a segment's positive side.
class HalfPlane {
public:
    HalfPlane(const Segment& segment, Edge edge)
        : per_x_(segment.from.y - segment.to.y),
          per_y_(segment.to.x - segment.from.x),
          at_origin_(
              floor_div(segment.side({}) - (edge == Edge::excluded ? 1 : 0), units_per_square)) {}

    /// Whether all, or none, of the `size`×`size` nodes from `corner` are in it.
    bool holds_square(Vec corner, int size) const {
        return value(corner) + (size - 1) * (std::min(per_x_, zero) + std::min(per_y_, zero)) >= 0;
    }
    bool misses_square(Vec corner, int size) const {
        return value(corner) + (size - 1) * (std::max(per_x_, zero) + std::max(per_y_, zero)) < 0;
    }

    /// Not negative in the half-plane.
    std::int64_t value(Vec node) const { return at_origin_ + node.x * per_x_ + node.y * per_y_; }
    std::int64_t per_x() const { return per_x_; }
    std::int64_t per_y() const { return per_y_; }

private:
    static constexpr std::int64_t zero = 0;

    std::int64_t per_x_;
    std::int64_t per_y_;
    std::int64_t at_origin_;
};

/// cross(velocity, point) in whole squares, for the velocities of one block.
class Turns {
public:
    enum Rounding { down = 0, up = units_per_square - 1 };

    Turns(Point point, Vec block, Rounding rounding)
        : per_x_(point.y),
          per_y_(-point.x),
          corner_(std::clamp(cross({block.x * 8, block.y * 8}, point) + rounding, -far, far)) {}

    int at(int index) const {
        const int x = index & 7;
        const int y = index >> 3;
        const int rest = corner_.rest + x * per_x_.rest + y * per_y_.rest;
        // Division by 1000, exact for the sum of fifteen remainders.
        return corner_.whole + x * per_x_.whole + y * per_y_.whole + (rest * 33555 >> 25);
    }
    /// Bounds on `at`.
    int least() const {
        return corner_.whole + 7 * (std::min(per_x_.whole, 0) + std::min(per_y_.whole, 0));
    }
    int most() const {
        return corner_.whole + 7 * (std::max(per_x_.whole, 0) + std::max(per_y_.whole, 0)) + 14;
    }

private:
    /// So far beyond any node of a tile that no step within the block brings it back.
    static constexpr std::int64_t far = units_per_square << 29;
    static_assert(units_per_square == 1000);

    struct Squares {
        explicit Squares(std::int64_t units)
            : whole(static_cast<int>(floor_div(units, units_per_square))),
              rest(static_cast<int>(units - whole * units_per_square)) {}
        int whole;
        int rest;
    };

    Squares per_x_;
    Squares per_y_;
    Squares corner_;
};

}  // namespace racetrack
