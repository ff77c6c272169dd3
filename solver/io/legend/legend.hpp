// What each symbol of a grid stands for.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/track/track.hpp"

namespace racetrack {

/// What a symbol puts on its cell.
struct Mark {
    Cell cell = Cell::road;
    bool is_start = false;
    Vec heading;  ///< Of the finish line through this cell; zero if there is none.

    friend bool operator==(const Mark&, const Mark&) = default;
};

/// "wall", "road", "start", "finish" or "checkpoint".
std::string_view role_of(const Mark& mark);

/// The one spelling of a symbol in legends and messages, which is printable and holds none of a
/// legend's punctuation: "space" for " ", "1" for "1.0", "U001B" for an escape.
std::string symbol_name(std::string_view symbol);

/// How many symbols a legend may have, and a grid; and the most for which a legend is offered.
inline constexpr std::size_t most_in_legend = 1000;
inline constexpr std::size_t most_in_grid = 10'000;
inline constexpr std::size_t most_offered = 40;

class Legend {
public:
    using Entry = std::pair<std::string, Mark>;

    Legend() = default;
    /// From "wall=X,road=space+.,start=S,finish=G". Throws `RequestError`.
    explicit Legend(std::string_view roles);

    /// Throws `RequestError` if the symbol has another role.
    void add(std::string_view symbol, Mark mark);
    /// Adds the other case of each letter, which `summary` leaves out.
    Legend in_either_case() const;
    /// Adds > < ^ v as finish lines.
    Legend with_arrows() const;
    /// Gives every symbol a role: `mark` for those that are not listed.
    Legend with_others(Mark mark) const;

    /// `name` is a `symbol_name`.
    std::optional<Mark> mark_of(std::string_view name) const;
    bool has(char32_t character) const { return character < ascii_.size() && ascii_[character]; }
    const std::vector<Entry>& entries() const { return entries_; }

    /// What the constructor reads.
    std::string spelled() const;
    /// "# for wall, . or a space for road, S for a start, F for the finish"
    std::string summary() const;

private:
    std::vector<std::string> symbols_of(std::string_view role) const;

    std::vector<Entry> entries_;
    std::vector<Entry> other_cases_;
    std::optional<Mark> others_;
    std::array<bool, 0x80> ascii_{};
};

}  // namespace racetrack
