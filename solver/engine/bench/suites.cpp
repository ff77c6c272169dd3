// Tracks that need no files. Each has a way from its start to its finish.
#include "solver/check/generator/centre_line.hpp"
#include "solver/check/generator/generate.hpp"
#include "solver/engine/bench/internal.hpp"
#include "solver/io/formats/formats.hpp"

namespace racetrack::bench {
namespace {

using generating::Random;
using Cells = std::vector<std::string>;

void fill(Cells& cells, Vec corner, Vec size, char cell) {
    for (int y = corner.y; y < corner.y + size.y; ++y)
        cells[y].replace(corner.x, size.x, size.x, cell);
}

/// A block in each plot. None touches its plot's edge, so none bars the way.
Cells open_field(int size, Random& random) {
    constexpr int plot = 10;
    const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
    Cells cells(size, std::string(size, '.'));
    for (int y = 0; y + plot <= size; y += plot) {
        for (int x = 0; x + plot <= size; x += plot) {
            const Vec block{2 + below(5), 2 + below(5)};
            fill(cells, {x + 1 + below(plot - 1 - block.x), y + 1 + below(plot - 1 - block.y)},
                 block, '#');
        }
    }
    return cells;
}

/// Dug depth-first, so there is one way between any two rooms.
Cells maze(int size, Random& random) {
    constexpr int room = 3;
    constexpr int pitch = room + 1;
    const int side = size / pitch * pitch - 1;
    Cells cells(side, std::string(side, '#'));
    for (std::vector<Vec> trail{{0, 0}}; !trail.empty();) {
        const Vec here = trail.back();
        std::vector<Vec> undug;
        for (const Vec step : {Vec{pitch, 0}, Vec{0, pitch}, Vec{-pitch, 0}, Vec{0, -pitch}}) {
            const Vec next = here + step;
            if (std::min(next.x, next.y) >= 0 && std::max(next.x, next.y) < side &&
                cells[next.y][next.x] == '#')
                undug.push_back(next);
        }
        if (undug.empty()) {
            trail.pop_back();
            continue;
        }
        const Vec next = trail.emplace_back(undug[random.below(undug.size())]);
        fill(cells, {std::min(here.x, next.x), std::min(here.y, next.y)},
             {room + std::abs(next.x - here.x), room + std::abs(next.y - here.y)}, '.');
    }
    return cells;
}

}  // namespace

std::string suite_track(std::string_view suite, int size, std::uint64_t seed) {
    if (suite == "circuits") {
        SearchContext context;
        const int width = std::clamp(size / 10, 3, GenerateOptions::most_width);
        return write_grid(
            generate({.seed = seed, .size = {size, size}, .width = width}, context).grid);
    }
    Random random(seed);
    Cells cells = suite == "mazes" ? maze(size, random) : open_field(size, random);
    cells.front().front() = 'S';
    cells.back().back() = 'F';
    std::string text;
    for (const std::string& row : cells) text += row + '\n';
    return text;
}

}  // namespace racetrack::bench
