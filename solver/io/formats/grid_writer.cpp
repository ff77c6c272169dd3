#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/io/formats/rows.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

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

std::string write_cells(const Grid& grid) {
    constexpr std::string_view characters = "#.F123456789";
    std::string rows;
    rows.reserve((grid.width() + std::size_t{1}) * grid.height());
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x)
            rows += characters[static_cast<int>(grid.at({x, y}))];
        rows += '\n';
    }
    return rows;
}

}  // namespace

std::string write_grid(const Layout& layout, const std::string& file) {
    const auto refuse = [&](const std::string& what) {
        throw InputError(file, "not-expressible", "a grid file cannot hold " + what);
    };
    if (layout.grid() == nullptr || !layout.checkpoint_lines.empty()) {
        refuse("pen strokes; convert the track to cells first");
    }
    const std::string header = write_header(layout);
    const Grid& grid = *layout.grid();
    const std::size_t row_size = grid.width() + 1;
    if (header.size() + row_size * grid.height() > limits::file_bytes) {
        throw InputError(file, "too-large",
                         fmt::format("a file of {} by {} cells would pass the limit of {} MiB, and "
                                     "could not be read; keep the track in the form that it has",
                                     grid.width(), grid.height(), limits::file_bytes >> 20));
    }

    std::string page = write_cells(grid);
    const auto put = [&](Vec node, char character, std::string_view what) {
        const char present = grid.bounds().contains(node) ? page[row_size * node.y + node.x] : '#';
        if (present != '.' && present != character) {
            refuse(fmt::format("this track: {} at {} would share its cell with '{}'", what,
                               to_string(node), present));
        }
        page[row_size * node.y + node.x] = character;
    };
    Box line;
    if (layout.finish_line) {
        const Line& finish = *layout.finish_line;
        line = {ceil_node(finish.least()), floor_node(finish.most())};
        const bool is_slanted = finish.from.x != finish.to.x && finish.from.y != finish.to.y;
        if (line.empty() || is_slanted ||
            finish != line_through_cells(line, finish.nearest_heading())) {
            refuse(
                "this track: its finish line does not run through whole cells of one row or "
                "column");
        }
        for_each_node(line, [&](Vec node) { put(node, finish.arrow(), "the finish line"); });
    }
    const bool starts_are_the_line =
        std::ssize(layout.starts) == line.area() &&
        std::ranges::all_of(layout.starts, [&](Vec start) { return line.contains(start); });
    if (!starts_are_the_line) {
        for (const Vec start : layout.starts) put(start, 'S', "the start");
    }
    const Rows rows = split(trim_end(page), '\n');
    if (may_begin_with_size(rows)) return fmt::format("{}{}#\n", header, fmt::join(rows, "#\n"));
    return header + page;
}

}  // namespace racetrack
