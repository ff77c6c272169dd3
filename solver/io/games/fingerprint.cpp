// docs/games.md defines what is computed here.
#include <fmt/core.h>

#include <numeric>

#include "solver/io/games/game_file.hpp"

namespace racetrack {
namespace {

enum class Feature : std::uint8_t { wall = 1, finish_line = 2, checkpoint_line = 3, zone_cell = 4 };

/// A sum, so that the order of the features does not matter and none need be kept.
class Digest {
public:
    void add(Feature feature, std::initializer_list<std::int64_t> numbers) {
        std::uint64_t hash = mix(static_cast<std::uint64_t>(feature));
        for (const std::int64_t number : numbers) {
            hash = mix(hash ^ static_cast<std::uint64_t>(number));
        }
        sum_ += hash;
    }
    void add(Feature feature, const Segment& segment, int number = 0) {
        add(feature, {number, segment.from.x, segment.from.y, segment.to.x, segment.to.y});
    }
    std::string hex() const { return fmt::format("{:016x}", sum_); }

private:
    /// One step of SplitMix64.
    static std::uint64_t mix(std::uint64_t bits) {
        bits += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }

    std::uint64_t sum_ = 0;
};

/// Pieces that overlap or meet on one straight count as one wall.
void add_walls(Digest& digest, const Outline& outline) {
    struct Piece {
        Point direction;
        std::int64_t offset = 0;
        Point from;
        Point to;

        auto operator<=>(const Piece&) const = default;
    };
    std::vector<Piece> pieces;
    for (const Segment& segment : outline.pieces()) {
        const auto [from, to] = std::minmax(segment.from, segment.to);
        const Point span = to - from;
        const std::int64_t divisor = std::max<std::int64_t>(1, std::gcd(span.x, span.y));
        const Point direction{span.x / divisor, span.y / divisor};
        pieces.push_back({direction, cross(direction, from), from, to});
    }
    std::ranges::sort(pieces);
    for (auto piece = pieces.begin(); piece != pieces.end();) {
        Piece wall = *piece;
        const auto continues = [&](const Piece& next) {
            return next.direction == wall.direction && next.offset == wall.offset &&
                   next.from <= wall.to;
        };
        for (; piece != pieces.end() && continues(*piece); ++piece) {
            wall.to = std::max(wall.to, piece->to);
        }
        digest.add(Feature::wall, Segment{wall.from, wall.to});
    }
}

/// A grid's walls are the sides that wall cells share with others.
void add_cells(Digest& digest, const Grid& grid) {
    const auto top_left = [](Vec cell) {
        return to_point(cell) - Point{units_per_square / 2, units_per_square / 2};
    };
    const auto add_wall_from = [&](Vec first, Vec along) {
        const auto has_side = [&](Vec cell) {
            const Vec beyond = cell - Vec{along.y, along.x};
            return (grid.at(cell) == Cell::wall) != (grid.at(beyond) == Cell::wall);
        };
        if (!has_side(first) || has_side(first - along)) return;
        Vec end = first;
        while (has_side(end)) end = end + along;
        digest.add(Feature::wall, Segment{top_left(first), top_left(end)});
    };
    for (int y = 0; y <= grid.height(); ++y) {
        for (int x = 0; x <= grid.width(); ++x) {
            add_wall_from({x, y}, {1, 0});
            add_wall_from({x, y}, {0, 1});
            const Cell cell = grid.at({x, y});
            if (cell > Cell::road) digest.add(Feature::zone_cell, {checkpoint_number(cell), x, y});
        }
    }
}

}  // namespace

std::string fingerprint(const Layout& layout) {
    Digest digest;
    if (const Grid* grid = layout.grid()) add_cells(digest, *grid);
    if (const Outline* outline = layout.outline()) add_walls(digest, *outline);
    if (layout.finish_line) digest.add(Feature::finish_line, *layout.finish_line);
    for (int number = 1; const Line& line : layout.checkpoint_lines) {
        digest.add(Feature::checkpoint_line, line, number++);
    }
    return digest.hex();
}

}  // namespace racetrack
