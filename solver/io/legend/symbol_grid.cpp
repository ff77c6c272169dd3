#include "solver/io/legend/symbol_grid.hpp"

#include <fmt/core.h>

#include <utility>

#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

/// Gathers the cells of a finish line, which come in reading order.
class FinishRun {
public:
    /// The fault, if this is the first cell that does not continue the run.
    std::optional<std::string> extend(Vec node, Vec heading, Layout& layout) {
        const Vec along{std::abs(heading.y), std::abs(heading.x)};
        if (run_.empty() || (heading == heading_ && node == run_.max + along)) {
            heading_ = heading;
            run_.include(node);
            layout.finish_line = line_through_cells(run_, heading_);
            return std::nullopt;
        }
        if (std::exchange(has_strayed_, true)) return std::nullopt;
        if (!run_.grown(1).contains(node)) {
            return fmt::format(
                "a second finish line, apart from that at {}; keep one unbroken line",
                to_string(run_.min));
        }
        if (heading != heading_) return "the finish line's arrows disagree; point them all one way";
        return fmt::format(
            "the finish line must run straight across the way that cars drive; put its cells in "
            "one {}",
            heading.x != 0 ? "column" : "row");
    }

private:
    Box run_;
    Vec heading_;
    bool has_strayed_ = false;
};

/// A character beyond ASCII may look like one within it.
std::string as_shown(std::string_view name) {
    std::string_view rest = name;
    const char32_t first = take_character(rest);
    if (name == "comma") return "','";
    if (!rest.empty()) return in_quotes(name);
    return first < 0x80 ? fmt::format("'{}'", name)
                        : fmt::format("'{}' (U+{:04X})", name, static_cast<std::uint32_t>(first));
}

/// `finish` is the box round the finish's cells.
void doubt_gap(const SymbolGrid& symbols, const Box& finish, Draft& draft) {
    const auto gap = std::ranges::upper_bound(symbols.gaps, finish.min.y);
    if (gap == symbols.gaps.end() || *gap > finish.max.y) return;
    draft.report({"several-grids", Severity::warning,
                  "there is a finish both above and below the gap before this row, and all rows "
                  "are read as one track; keep one track in a file, or close the gap",
                  std::nullopt, symbols.place_of({0, *gap})});
}

}  // namespace

SymbolGrid::Index SymbolGrid::index_of(std::string_view symbol) {
    const auto byte = symbol.size() == 1 ? static_cast<unsigned char>(symbol[0]) : 0;
    if (byte != 0 && byte_indices_[byte] != blank) return byte_indices_[byte];
    if (const auto known = indices_.find(std::string(symbol)); known != indices_.end())
        return byte_indices_[byte] = known->second;
    if (indices_.size() >= most_in_grid) {
        throw InputError(file_, "too-large",
                         fmt::format("the rows hold more than {} different symbols, so they are "
                                     "no grid; give each kind of cell one symbol",
                                     most_in_grid));
    }
    const auto [named, is_new] = indices_.emplace(symbol_name(symbol), names_.size());
    const Index index = named->second;
    if (is_new) names_.push_back(named->first);
    indices_.emplace(symbol, index);
    return byte_indices_[byte] = index;
}

void SymbolGrid::widen(std::size_t width) {
    const auto wide = std::max<std::int64_t>(width_, static_cast<std::int64_t>(width));
    if (std::max<std::int64_t>(wide, height()) <= limits::coordinate &&
        wide * height() <= limits::cells) {
        width_ = static_cast<int>(wide);
        return;
    }
    throw InputError(file_,
                     {{"too-large", Severity::error,
                       fmt::format("here the grid reaches {} by {} cells; the limits are {} a side "
                                   "and {} in all; crop the track, or draw it smaller",
                                   wide, height(), limits::coordinate, limits::cells),
                       std::nullopt, place_of({limits::coordinate, height() - 1})}});
}

void SymbolGrid::begin_row() {
    row_starts_.push_back(cells_.size());
    widen(0);
}

void SymbolGrid::add(Index symbol) {
    cells_.push_back(symbol);
    const std::size_t length = cells_.size() - row_starts_.back();
    if (std::cmp_greater(length, width_)) widen(length);
}

void SymbolGrid::add_characters(std::string_view characters) {
    widen(cells_.size() - row_starts_.back() + count_characters(characters));
    while (!characters.empty()) {
        const auto byte = static_cast<unsigned char>(characters.front());
        if (byte != 0 && byte_indices_[byte] != blank) {
            cells_.push_back(byte_indices_[byte]);
            characters.remove_prefix(1);
        } else {
            cells_.push_back(index_of(take_characters(characters, 1)));
        }
    }
}

std::span<const SymbolGrid::Index> SymbolGrid::row(int y) const {
    const std::size_t end = y + 1 < height() ? row_starts_[y + 1] : cells_.size();
    return std::span(cells_).subspan(row_starts_[y], end - row_starts_[y]);
}

std::vector<Symbol> SymbolGrid::census() const {
    std::vector<Symbol> symbols(names_.size());
    for (std::size_t i = 0; i < names_.size(); ++i) symbols[i].name = names_[i];
    for (int y = 0; y < height(); ++y) {
        const auto cells = row(y);
        for (std::size_t x = 0; x < cells.size(); ++x) {
            Symbol& symbol = symbols[cells[x]];
            if (symbol.cells++ == 0) symbol.first = {static_cast<int>(x), y};
            if (y == 0 || y + 1 == height() || x == 0 || x + 1 == cells.size()) ++symbol.on_border;
        }
    }
    std::erase_if(symbols, [](const Symbol& s) { return s.name.empty() || s.cells == 0; });
    std::ranges::stable_sort(symbols, std::greater(), &Symbol::cells);
    return symbols;
}

void lay_out_own(const SymbolGrid& symbols, const Legend& legend, Draft& draft) {
    lay_out(symbols, legend, draft);
    const std::vector<Symbol> census = symbols.census();
    for (const auto& [name, mark] : legend.entries()) {
        if (checkpoint_number(mark.cell) == 0 ||
            std::ranges::count(census, name, &Symbol::name) > 0)
            continue;
        draft.report({.code = "checkpoint-missing",
                      .severity = Severity::warning,
                      .message = fmt::format("no cell is the legend's checkpoint {}, so the race "
                                             "does without it; correct the legend",
                                             in_quotes(name)),
                      .cures = {{"legend"}}});
    }
}

void lay_out(const SymbolGrid& symbols, const Legend& legend, Draft& draft) {
    std::vector<std::optional<Mark>> marks;
    for (const std::string& name : symbols.names())
        marks.push_back(name.empty() ? Mark{Cell::wall} : legend.mark_of(name));
    const auto report = [&](std::string code, std::string message, Vec node) {
        draft.report({std::move(code), Severity::error, std::move(message), to_point(node),
                      draft.place_of(node)});
    };

    draft.place_of = symbols.place_of;
    if (draft.format != "grid") draft.legend = "use " + legend.summary();
    Grid& grid = draft.layout.shape.emplace<Grid>(symbols.width(), symbols.height());
    FinishRun run;
    Box finish;
    bool is_flooded = false;
    for (Vec node; node.y < symbols.height(); ++node.y) {
        node.x = 0;
        for (const SymbolGrid::Index index : symbols.row(node.y)) {
            const Mark mark = marks[index].value_or(Mark{});
            grid.set(node, mark.cell);
            if (mark.is_start) draft.layout.starts.push_back(node);
            if (mark.cell == Cell::finish || mark.heading != Vec{}) finish.include(node);
            if (mark.heading != Vec{}) {
                if (auto fault = run.extend(node, mark.heading, draft.layout))
                    report("crooked-line", std::move(*fault), node);
            } else if (!marks[index] && !is_flooded) {
                report("unknown-character",
                       fmt::format("{} is no cell of a {}{}; use {}",
                                   as_shown(symbols.names()[index]), draft.format,
                                   draft.format == "grid" ? "" : " track", legend.summary()),
                       node);
                is_flooded = draft.is_flooded_with("unknown-character");
            }
            ++node.x;
        }
    }
    doubt_gap(symbols, finish, draft);
}

Line line_through_cells(const Box& run, Vec heading) {
    const Point half{std::abs(heading.y) * units_per_square / 2,
                     std::abs(heading.x) * units_per_square / 2};
    return *Line::facing(to_point(run.min) - half, to_point(run.max) + half, to_point(heading));
}

}  // namespace racetrack
