// Rows of symbols, whatever kind of file held them, and how a legend makes a track of them.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "solver/io/legend/legend.hpp"
#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

/// It grows row by row, and throws `InputError` as soon as it passes a limit.
class SymbolGrid {
public:
    using Index = std::uint16_t;
    /// The index of a cell that is wall for want of a symbol.
    static constexpr Index blank = 0;

    explicit SymbolGrid(std::string file) : file_(std::move(file)) {}

    Index index_of(std::string_view symbol);
    void begin_row();
    void add(Index symbol);
    void add_characters(std::string_view characters);

    int width() const { return width_; }
    int height() const { return static_cast<int>(row_starts_.size()); }
    /// It may be shorter than the grid is wide.
    std::span<const Index> row(int y) const;
    /// Each one's `symbol_name`, by index.
    const std::vector<std::string>& names() const { return names_; }
    /// The symbols, commonest first.
    std::vector<Symbol> census() const;

    decltype(Draft::place_of) place_of = [](Vec) { return std::nullopt; };
    /// Whether something stands between the cells in the file.
    bool has_separators = false;
    /// The rows above which the file leaves a gap, in order.
    std::vector<int> gaps;
    /// What was skipped or chosen in finding the rows.
    std::vector<Finding> findings;

private:
    void widen(std::size_t width);

    std::string file_;
    std::vector<Index> cells_;
    std::vector<std::size_t> row_starts_;
    int width_ = 0;
    std::vector<std::string> names_{""};
    /// Names, and every other spelling that was met.
    std::unordered_map<std::string, Index> indices_;
    std::array<Index, 0x100> byte_indices_{};
};

/// Gives the draft its grid, starts, finish line and `place_of`. Short rows are filled up with
/// wall. A symbol without a role is reported and read as road.
void lay_out(const SymbolGrid& symbols, const Legend& legend, Draft& draft);
/// The same by a legend that was written for this grid, so that its checkpoints should occur.
void lay_out_own(const SymbolGrid& symbols, const Legend& legend, Draft& draft);

/// The line through the centres of a straight run of cells, from outer edge to outer edge.
Line line_through_cells(const Box& run, Vec heading);

}  // namespace racetrack
