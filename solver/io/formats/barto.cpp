// The benchmark of Barto, Bradtke and Singh, as four programs spell it.
#include "solver/io/formats/foreign.hpp"
#include "solver/io/formats/foreign_rows.hpp"
#include "solver/io/formats/grid.hpp"

namespace racetrack {
namespace {

constexpr Legend dim_legend{[](char32_t c) { return mark_among(c, {"xX", ".", "sS", "gG"}); },
                            "use x for wall, . for road, s for a start, g for the finish"};
constexpr Legend letter_legend{
    [](char32_t c) { return mark_among(c, {"Xx", " .o", "Ss", "Gg"}); },
    "use X for wall, a space, . or o for road, S for a start, G for the finish"};
constexpr Legend symbol_legend{[](char32_t c) { return mark_among(c, {"#", "_", "@", "*"}); },
                               "use # for wall, _ for road, @ for a start, * for the finish"};
constexpr Legend comma_legend{[](char32_t c) { return mark_among(c, {"#", ".", "Ss", "Ff"}); },
                              "use # for wall, . for road, S for a start, F for the finish"};

constexpr std::string_view dim_key = "dim:";

bool is_dim_line(std::string_view line) {
    return lower_case(line.substr(0, dim_key.size())) == dim_key;
}

struct Spelling {
    SizedRows rows;
    const Legend* legend = nullptr;
};

std::optional<Spelling> find_spelling(std::string_view lines) {
    const std::string_view first = take_filled_line(lines);
    const bool is_dim = is_dim_line(trim(first));
    const auto numbers = whole_numbers(trim(first).substr(is_dim ? dim_key.size() : 0));
    if (numbers.size() == 2 && (is_dim || first.find(',') != std::string_view::npos)) {
        return Spelling{{numbers[1], numbers[0], first, lines},
                        is_dim ? &dim_legend : &comma_legend};
    }
    const std::string_view second = take_filled_line(lines);
    const auto height = whole_numbers(second);
    if (is_dim || numbers.size() != 1 || height.size() != 1) return std::nullopt;
    const bool has_symbols = count_any(lines, "#_@*") > count_any(lines, "XxSsGg.o");
    return Spelling{{numbers[0], height[0], second, lines},
                    has_symbols ? &symbol_legend : &letter_legend};
}

}  // namespace

bool looks_like_barto(const Text& text) {
    const std::string_view lines = find_body(text, is_dim_line).lines;
    return is_dim_line(trim(lines)) || find_spelling(lines);
}

void read_barto(const Text& text, Draft& draft) {
    draft.layout.rules.touch = Touch::interior;
    const Body body = find_body(text, is_dim_line);
    const auto spelling = find_spelling(body.lines);
    if (!spelling) {
        report_header(
            text, trim(body.lines),
            R"("dim: ROWS COLS", with "ROWS,COLS", or with a line each for WIDTH and HEIGHT)",
            draft);
        return;
    }
    read_preamble(text, body.preamble, draft);
    read_sized_rows(text, spelling->rows, *spelling->legend, draft);
    const std::string_view rows = spelling->rows.lines;
    const std::size_t slippery = rows.find('o');
    if (spelling->legend == &letter_legend && slippery != std::string_view::npos) {
        note_slipping(text, rows.substr(slippery), "a cell marked o", draft);
    }
}

}  // namespace racetrack
