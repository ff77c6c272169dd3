#include <fmt/core.h>

#include "solver/io/formats/grid.hpp"
#include "solver/io/formats/rows.hpp"
#include "solver/io/settings.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

char character_of(Cell cell) {
    constexpr std::string_view characters = "#.F123456789";
    return characters[static_cast<std::size_t>(cell)];
}

std::string write_header(const Layout& layout) {
    std::string header;
    if (const std::string name = tidy_name(layout.name); !name.empty()) {
        header += fmt::format("name: {}\n", name);
    }
    for (const auto& [name, value] : unusual_settings_of(layout.rules)) {
        header += fmt::format("{}: {}\n", name, value);
    }
    return header;
}

/// The nodes between a line's ends.
Box nodes_within(const Line& line) {
    const auto node = [](auto round, std::int64_t x, std::int64_t y) {
        return Vec{static_cast<int>(round(x, units_per_square)),
                   static_cast<int>(round(y, units_per_square))};
    };
    const auto [left, right] = std::minmax(line.from.x, line.to.x);
    const auto [top, bottom] = std::minmax(line.from.y, line.to.y);
    return {node(ceil_div, left, top), node(floor_div, right, bottom)};
}

class Page {
public:
    Page(const Grid& grid, const std::string& file) : grid_(grid), file_(file) {
        rows_.reserve((grid.width() + std::size_t{1}) * grid.height());
        for (int y = 0; y < grid.height(); ++y) {
            for (int x = 0; x < grid.width(); ++x) rows_ += character_of(grid.at({x, y}));
            rows_ += '\n';
        }
    }

    const std::string& rows() const { return rows_; }

    /// Returns the line's cells.
    Box put_line(const Line& line) {
        const Box run = nodes_within(line);
        const Point ahead = line.heading();
        const Vec heading{(ahead.x > 0) - (ahead.x < 0), (ahead.y > 0) - (ahead.y < 0)};
        if (run.empty() || (heading.x == 0) == (heading.y == 0) ||
            line != line_through_cells(run, heading)) {
            refuse("its finish line does not run through whole cells of one row or column");
        }
        const char arrow = heading.x > 0 ? '>' : heading.x < 0 ? '<' : heading.y > 0 ? 'v' : '^';
        for (int y = run.min.y; y <= run.max.y; ++y) {
            for (int x = run.min.x; x <= run.max.x; ++x) put({x, y}, arrow, "the finish line");
        }
        return run;
    }

    void put(Vec node, char character, std::string_view what) {
        const char present = grid_.bounds().contains(node) ? rows_[index_of(node)] : '#';
        if (present != '.' && present != character) {
            refuse(fmt::format("{} at {} would share its cell with '{}'", what, to_string(node),
                               present));
        }
        rows_[index_of(node)] = character;
    }

private:
    [[noreturn]] void refuse(const std::string& reason) const {
        throw InputError(file_, "not-expressible", "a grid file cannot hold this track: " + reason);
    }
    std::size_t index_of(Vec node) const {
        return (grid_.width() + std::size_t{1}) * node.y + node.x;
    }

    const Grid& grid_;
    const std::string& file_;
    std::string rows_;
};

}  // namespace

std::string write_grid(const Layout& layout, const std::string& file) {
    if (layout.grid() == nullptr || !layout.checkpoint_lines.empty()) {
        throw InputError(file, "not-expressible",
                         "a grid file cannot hold pen strokes; convert the track to cells first");
    }
    const std::string header = write_header(layout);
    const Grid& grid = *layout.grid();
    if (header.size() + (grid.width() + std::size_t{1}) * grid.height() > limits::file_bytes) {
        throw InputError(file, "too-large",
                         fmt::format("a file of {} by {} cells would pass the limit of {} MiB, and "
                                     "could not be read; keep the track in the form that it has",
                                     grid.width(), grid.height(), limits::file_bytes >> 20));
    }
    Page page(grid, file);
    const Box line = layout.finish_line ? page.put_line(*layout.finish_line) : Box{};
    const bool starts_are_the_line =
        std::ssize(layout.starts) == line.area() &&
        std::ranges::all_of(layout.starts, [&](Vec start) { return line.contains(start); });
    if (!starts_are_the_line) {
        for (const Vec start : layout.starts) page.put(start, 'S', "the start");
    }
    return header + page.rows();
}

}  // namespace racetrack
