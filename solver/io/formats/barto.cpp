// The benchmark of Barto, Bradtke and Singh, as four programs spell it.
#include "solver/io/formats/rows.hpp"

namespace racetrack {
namespace {

constexpr Legend dim_legend{"xX", ".", "sS", "gG",
                            "use x for wall, . for road, s for a start, g for the finish"};
constexpr Legend letter_legend{
    "Xx", " .o", "Ss", "Gg",
    "use X for wall, a space, . or o for road, S for a start, G for the finish"};
constexpr Legend symbol_legend{"#", "_", "@", "*",
                               "use # for wall, _ for road, @ for a start, * for the finish"};
constexpr Legend comma_legend{"#", ".", "Ss", "Ff",
                              "use # for wall, . for road, S for a start, F for the finish"};

bool is_dim_line(std::string_view line) {
    return value_after("dim:", line).has_value();
}

std::optional<SizedRows> barto_rows(std::string_view lines) {
    const std::string_view first = take_filled_line(lines);
    const auto dim = value_after("dim:", first);
    const auto numbers = whole_numbers(dim.value_or(first));
    if (numbers.size() == 2 && (dim || first.find(',') != std::string_view::npos)) {
        return SizedRows{numbers[1], numbers[0], first, lines, dim ? &dim_legend : &comma_legend};
    }
    const std::string_view second = take_filled_line(lines);
    const auto height = whole_numbers(second);
    if (dim || numbers.size() != 1 || height.size() != 1) return std::nullopt;
    const bool has_symbols = count_any(lines, "#_@*") > count_any(lines, "XxSsGg.o");
    return SizedRows{numbers[0], height[0], second, lines,
                     has_symbols ? &symbol_legend : &letter_legend};
}

}  // namespace

bool looks_like_barto(const Text& text) {
    const std::string_view lines = find_body(text, is_dim_line).lines;
    return is_dim_line(lines) || barto_rows(lines);
}

void read_barto(const Text& text, Draft& draft) {
    draft.layout.rules.touch = Touch::interior;
    const Body body = find_body(text, is_dim_line);
    const auto rows = barto_rows(body.lines);
    read_sized_rows(
        text, body, rows,
        R"("dim: ROWS COLS", with "ROWS,COLS", or with a line each for WIDTH and HEIGHT)", draft);
    const std::size_t slippery = rows->lines.find('o');
    if (rows->legend == &letter_legend && slippery != std::string_view::npos) {
        note_slipping(text, rows->lines.substr(slippery), "a cell marked o", draft);
    }
}

}  // namespace racetrack
