#include "solver/io/formats/rows.hpp"

#include <fmt/core.h>

#include <memory>

#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {

const Legend& native_legend() {
    static const Legend legend =
        Legend("wall=#,road=.+space,start=S,finish=F,checkpoint=1+2+3+4+5+6+7+8+9")
            .with_arrows()
            .in_either_case();
    return legend;
}

decltype(Draft::place_of) places_of_characters(const Text& text, Rows rows) {
    return [text, shared = std::make_shared<const Rows>(std::move(rows))](
               Vec node) -> std::optional<SourcePlace> {
        if (node.x < 0 || node.y < 0 || node.y >= std::ssize(*shared)) return std::nullopt;
        std::string_view rest = (*shared)[node.y];
        take_characters(rest, node.x);
        return rest.empty() || node.x == limits::coordinate ? text.line_of((*shared)[node.y])
                                                            : text.place_of(rest);
    };
}

void report_tabs(const Text& text, const Rows& rows, Draft& draft) {
    for (const std::string_view row : rows) {
        const std::size_t tab = row.find('\t');
        if (tab == std::string_view::npos) continue;
        // The columns are in doubt, so nothing more can be checked.
        draft.give_up("tab-in-grid",
                      "a tab could stand for any number of cells; replace it with spaces or dots",
                      text.place_of(row.substr(tab)));
        if (draft.is_flooded_with("tab-in-grid")) return;
    }
}

void read_rows(const Text& text, const Rows& rows, const Legend& legend, Draft& draft,
               std::int64_t road_width) {
    if (rows.empty())
        draft.give_up("no-grid", "the file has no rows of cells; use " + legend.summary());
    report_tabs(text, rows, draft);
    if (!draft.readable) return;

    SymbolGrid symbols(text.file());
    symbols.place_of = places_of_characters(text, rows);
    symbols.gaps = rows_after_gaps(rows);
    for (std::string_view row : rows) {
        symbols.begin_row();
        while (draft.format == "grid" && take_prefix(row, " ")) symbols.add(SymbolGrid::blank);
        symbols.add_characters(row);
        while (std::ssize(symbols.row(symbols.height() - 1)) < road_width)
            symbols.add(symbols.index_of(" "));
    }
    lay_out(symbols, legend, draft);
}

void read_spaced_rows(const Text& text, Rows rows, const Legend& legend, Draft& draft) {
    // Trailing spaces are a column of road only if they make every row equally long, and some
    // row is open at that side.
    bool are_even = true;
    bool is_open = false;
    std::int64_t width = 0;
    const std::int64_t full_width = rows.empty() ? 0 : count_characters(rows.front());
    for (std::string_view& row : rows) {
        are_even = are_even && count_characters(row) == full_width;
        row = trim_end(row);
        is_open = is_open || row.empty() ||
                  legend.mark_of(row.substr(row.size() - 1)) != Mark{Cell::wall} ||
                  (width > 0 && count_characters(row) != width);
        width = std::max(width, count_characters(row));
    }
    if (are_even && is_open) width = full_width;
    read_rows(text, rows, legend, draft, width);
}

void fail_as_ambiguous(const Text& text, const std::string& format, std::string_view reason,
                       std::string_view place) {
    text.fail("ambiguous-format",
              fmt::format("the format could be {} or grid: {}; mend the file, or choose one",
                          format, reason),
              text.place_of(place), {{"format", format}, {"format", "grid"}});
}

void note_slipping(const Text& text, std::string_view place, std::string_view cause, Draft& draft) {
    draft.report({"slip-ignored", Severity::note,
                  fmt::format("the track is solved without slipping, which {} describes", cause),
                  std::nullopt, text.place_of(place)});
}

}  // namespace racetrack
