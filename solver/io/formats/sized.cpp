// The formats that are a header with the size, and a legend: Barto, Bradtke and Singh's benchmark
// as four programs spell it, Vectory, and the maps of Moving AI.
#include <fmt/core.h>

#include "solver/io/formats/rows.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

struct Spelling {
    std::string_view format;
    /// Its lines, between "|". W, H and N stand for the width, the height and any other number.
    std::string_view header;
    std::string_view legend;
    Touch touch = Touch::interior;
};

/// Of those with the same header, the legend that explains most cells wins.
constexpr std::array<Spelling, 7> sized_spellings{{
    {"barto", "dim: H W", "wall=x,road=.,start=s,finish=g"},
    {"barto", "H,W", "wall=#,road=.,start=S,finish=F"},
    {"barto", "W|H", "wall=X,road=space+.+o,start=S,finish=G"},
    {"barto", "W|H", "wall=#,road=_,start=@,finish=*"},
    // The first number is a turn limit, which scores an entry to the contest.
    {"vectory", "N|W H", "wall=#,road=.,start=S,finish=*", Touch::landing},
    // G is ground and S is swamp.
    {"movingai", "type octile|height H|width W|map", "wall=@+O+T+W,road=.+G+S", Touch::closed},
    {"movingai", "type octile|width W|height H|map", "wall=@+O+T+W,road=.+G+S", Touch::closed},
}};

struct SizedRows {
    const Spelling* spelling = nullptr;
    Legend legend;
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::string_view header;  ///< Its line with the height, indentation and all.
    std::string_view lines;
};

/// Blanks and letter case are free, and a comma may stand for a blank.
bool read_header_line(std::string_view form, std::string_view line, SizedRows& sized) {
    const std::string lowered = lower_case(line.substr(0, 200));
    std::string_view rest = trim(lowered);
    for (const char wanted : form) {
        take_any(rest, wanted == ' ' ? " \t," : " \t");
        if (wanted == 'W' || wanted == 'H' || wanted == 'N') {
            const auto number = to_number<std::int64_t>(take_any(rest, "0123456789"));
            if (!number) return false;
            if (wanted == 'W') sized.width = *number;
            if (wanted == 'H') std::tie(sized.height, sized.header) = std::pair(*number, line);
        } else if (wanted != ' ' && !take_prefix(rest, {&wanted, 1})) {
            return false;
        }
    }
    return rest.find_first_not_of(" \t,") == std::string_view::npos;
}

/// These words give a format away, however broken the rest of its header is.
std::string_view format_named_by(std::string_view line) {
    const std::string words = letters_of(trim(line).substr(0, 200), " \t");
    return words.starts_with("dim:") ? "barto" : words == "typeoctile" ? "movingai" : "";
}

Body find_header(const Text& text) {
    return find_body(text, [](std::string_view line) { return !format_named_by(line).empty(); });
}

std::optional<SizedRows> find_sized_rows(std::string_view lines, std::string_view format) {
    std::optional<SizedRows> best;
    const auto explained = [](const SizedRows& sized) {
        return std::ranges::count_if(
            sized.lines, [&](unsigned char c) { return c != ' ' && sized.legend.has(c); });
    };
    for (const Spelling& spelling : sized_spellings) {
        SizedRows sized{.spelling = &spelling, .lines = lines};
        const auto fits = [&](std::string_view form) {
            return read_header_line(form, take_filled_line(sized.lines), sized);
        };
        if (spelling.format != format || !std::ranges::all_of(split(spelling.header, '|'), fits))
            continue;
        sized.legend = Legend(spelling.legend).in_either_case();
        if (!best || explained(sized) > explained(*best)) best = std::move(sized);
    }
    return best;
}

/// Blank lines are rows of road if the header's height needs them, and else just spacing.
Rows rows_with_spaces(const SizedRows& sized) {
    Rows rows;
    std::int64_t filled = 0;
    for (std::string_view rest = sized.lines;
         !rest.empty() && std::ssize(rows) <= std::int64_t{3} * limits::coordinate;) {
        rows.push_back(trim_end(take_line(rest)));
        filled += rows.back().empty() ? 0 : 1;
    }
    while (std::ssize(rows) > sized.height && rows.back().empty()) rows.pop_back();
    if (filled >= sized.height || std::ssize(rows) > sized.height) {
        std::erase(rows, std::string_view());
    }

    // Only the header can tell indentation from road.
    const std::string_view indentation = indentation_of(sized.header);
    const auto is_indented = [&](auto row) { return row.empty() || row.starts_with(indentation); };
    if (std::ranges::all_of(rows, is_indented)) {
        for (auto& row : rows) row.remove_prefix(std::min(indentation.size(), row.size()));
    }
    return rows;
}

/// Barto's tracks are typed by hand, and published ones have rows that are a cell short or long.
void check_size(const Text& text, const SizedRows& sized, const Rows& rows, Draft& draft) {
    if (std::ssize(rows) != sized.height) {
        const bool is_short = std::ssize(rows) < sized.height;
        draft.give_up("wrong-size",
                      fmt::format("the header states a height of {}, but the rows number {}; {}",
                                  sized.height, rows.size(),
                                  is_short ? "was the file cut off?" : "mend one or the other"),
                      text.line_of(is_short ? sized.header : rows[sized.height]));
    }
    for (const std::string_view row : rows) {
        const std::int64_t length = count_characters(row);
        if (length == sized.width || (sized.legend.has(' ') && length < sized.width)) continue;
        const std::string fault = fmt::format(
            "the header states a width of {}, but this row's is {}", sized.width, length);
        if (draft.format == "barto") {
            draft.report({"wrong-size", Severity::warning,
                          fault + (length < sized.width ? "; it is filled up with wall"
                                                        : "; it is read whole"),
                          std::nullopt, text.line_of(row)});
        } else {
            draft.give_up("wrong-size", fault + "; mend one or the other", text.line_of(row));
        }
        if (draft.is_flooded_with("wrong-size")) break;
    }
}

/// The maps mark neither a start nor a goal.
void place_goal(const LoadOptions& options, Draft& draft) {
    const std::optional<Vec> goal = options.goal;
    if (!options.start)
        draft.give_up("no-start", "a Moving AI map marks no start; name one", {}, {{"start"}});
    Grid& grid = std::get<Grid>(draft.layout.shape);
    if (!goal) {
        draft.give_up("no-finish", "a Moving AI map marks no finish; name a goal", {}, {{"goal"}});
    } else if (grid.at(*goal) == Cell::wall) {
        draft.give_up(
            "goal-off-road",
            fmt::format(
                "the goal {} is not on the road; give an open cell from 0,0 at the top left to {}",
                to_string(*goal), to_string(grid.bounds().max)),
            draft.place_of(*goal));
    } else {
        grid.set(*goal, Cell::finish);
    }
}

}  // namespace

bool has_size_header(const Text& text, std::string_view format) {
    const std::string_view lines = find_header(text).lines;
    std::string_view rest = lines;
    return format_named_by(take_filled_line(rest)) == format || find_sized_rows(lines, format);
}

void read_sized(const Text& text, const LoadOptions& options, Draft& draft) {
    const Body body = find_header(text);
    const auto sized = find_sized_rows(body.lines, draft.format);
    if (!sized) {
        std::vector<std::string> forms;
        for (const Spelling& spelling : sized_spellings) {
            std::string form = fmt::format("\"{}\"", spelling.header);
            if (spelling.format == draft.format && std::ranges::count(forms, form) == 0)
                forms.push_back(std::move(form));
        }
        text.fail("bad-header",
                  fmt::format("a {} track begins with {}, where | ends a line, W is the width and "
                              "H the height",
                              draft.format, either_of(forms)),
                  text.line_of(trim(body.lines)));
    }
    draft.layout.rules.touch = sized->spelling->touch;
    read_preamble(text, body.preamble, draft);
    if (std::max(sized->width, sized->height) > limits::coordinate ||
        sized->width * sized->height > limits::cells) {
        text.fail("too-large",
                  fmt::format("the header states {} by {} cells; the limits are {} a side and "
                              "{} in all",
                              sized->width, sized->height, limits::coordinate, limits::cells),
                  text.line_of(sized->header));
    }
    const bool has_spaces = sized->legend.has(' ');
    const Rows rows = has_spaces ? rows_with_spaces(*sized) : filled_rows(sized->lines);
    report_tabs(text, rows, draft);
    if (draft.readable) check_size(text, *sized, rows, draft);
    if (!draft.readable) return;
    read_rows(text, rows, sized->legend, draft, has_spaces ? sized->width : 0);
    if (const std::size_t at = sized->lines.find('o'); has_spaces && at != std::string_view::npos)
        note_slipping(text, sized->lines.substr(at), "a cell marked o", draft);
    if (draft.format == "barto") draft.planning_rules = {{"crash", "restart"}};
    if (draft.readable && draft.format == "movingai") place_goal(options, draft);
}

}  // namespace racetrack
