// Anybody's grid: finding its rows in a file, and what its symbols may mean.
#pragma once

#include <variant>

#include "solver/io/legend/symbol_grid.hpp"
#include "solver/io/load_options.hpp"

namespace racetrack {

/// Rows of characters, or of words or numbers between separators. The legend, if there is one,
/// tells which, and tells them from the lines around them.
SymbolGrid text_grid(const Text& text, const std::optional<Legend>& legend);

/// The rows in a JSON file.
struct JsonGrid {
    /// Strings are a text of their own, of any format. Its places are those in the file.
    std::variant<Text, SymbolGrid> rows;
    std::string name;
    /// That the file holds another grid.
    std::optional<Finding> doubt;
};

/// Nothing if `text` is no sound JSON, or holds no rows.
std::optional<JsonGrid> json_grid(const Text& text);

bool is_npy(std::string_view bytes);
/// A NumPy array of two dimensions. Throws `InputError`, naming `file`, for any other.
SymbolGrid npy_grid(std::string_view bytes, const std::string& file);

/// Throws `InputError`, naming `file`, for a faulty one.
std::optional<Legend> legend_in(const LoadOptions& options, const std::string& file);

/// For a draft whose format was guessed: the text's grid, if that explains the draft's errors
/// better than slips of the pen do. Else a legend joins the cures of its first unknown character.
std::optional<SymbolGrid> symbols_behind_faults(const Text& text, Draft& draft);

/// Warns if a sound native grid seems to have # for road and . for wall.
void doubt_swapped_ground(Draft& draft);

/// Reads the grid by `legend` or, without one, by its plain meaning. Else it says which legend
/// might do, and the draft is unreadable.
void read_symbols(const SymbolGrid& symbols, const std::optional<Legend>& legend, Draft& draft);

/// Four symbols, of which one is S or P and one is F, G or E, in either case.
bool is_plain(const std::vector<Symbol>& census);

/// Gives the draft the symbols, each with the role that `known` or else a guess gives it. The
/// result is that legend, as a cure.
Cure offer_legend(std::vector<Symbol> census, const Legend& known, Draft& draft);

/// "X (120), . (40) and 3 more"
std::string list_symbols(const std::vector<Symbol>& symbols);

}  // namespace racetrack
