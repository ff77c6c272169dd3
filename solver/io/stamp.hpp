// The strip of small black squares under a printed track. It says where it lies, and all about the
// track that a picture of the walls cannot show.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "solver/track/track.hpp"

namespace racetrack {

/// Along a square of the paper.
inline constexpr int modules_per_square = 3;

/// How every stamp begins, from left to right.
inline constexpr std::string_view stamp_mark = "#.##...#..####.#.#..##.#";

struct Stamp {
    /// The walls lie within these nodes. The stamp hangs from the bottom row.
    Box room;
    /// A grid has only its zones, and an outline no walls unless they are few.
    Layout layout;
    /// `measure_walls` of the whole layout.
    std::int64_t measure = 0;
    /// Of an outline's walls that are not closed.
    int wall_ends = 0;

    /// The node at its top left.
    Vec corner() const { return {room.min.x + 1, room.max.y}; }
};

/// A checksum of a grid's cells, or the length of an outline's walls in whole squares.
std::int64_t measure_walls(const Layout& layout);

/// The black modules, counted from the stamp's corner. None if there is too much to say.
std::vector<Vec> write_stamp(const Layout& layout, const Box& room);

/// What the numbers under a stamp's checksum say. Nothing if no writer writes them.
std::optional<Stamp> stamp_of(std::vector<std::int64_t> numbers);

/// Nothing if it is damaged.
std::optional<Stamp> read_stamp(const std::function<bool(Vec)>& is_black);

}  // namespace racetrack
