// The Vectory benchmark: a turn limit, the size, then rows.
#include "solver/io/formats/rows.hpp"

namespace racetrack {
namespace {

constexpr Legend vectory_legend{"#", ".", "Ss", "*",
                                "use # for wall, . for road, S for a start, * for the finish"};

std::optional<SizedRows> vectory_rows(std::string_view lines) {
    // The turn limit scores an entry to the contest. It is no rule of driving.
    if (whole_numbers(take_filled_line(lines)).size() != 1) return std::nullopt;
    const std::string_view header = take_filled_line(lines);
    const auto size = whole_numbers(header);
    if (size.size() != 2) return std::nullopt;
    return SizedRows{size[0], size[1], header, lines, &vectory_legend};
}

}  // namespace

bool looks_like_vectory(const Text& text) {
    return vectory_rows(find_body(text).lines).has_value();
}

void read_vectory(const Text& text, Draft& draft) {
    draft.layout.rules.touch = Touch::landing;
    const Body body = find_body(text);
    read_sized_rows(text, body, vectory_rows(body.lines),
                    "a line with the turn limit, then one with WIDTH HEIGHT", draft);
}

}  // namespace racetrack
