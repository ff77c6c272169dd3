// The racetracks of the planner zmdp: settings, a line of dashes, then rows.
#include "solver/io/formats/rows.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

struct Parts {
    std::string_view title;
    std::string_view slip;  ///< The line that sets an error probability above zero.
    double error_probability = 0;
    bool is_wind = false;
    std::string_view dashes;
    std::string_view rows;
    bool has_own_key = false;  ///< A setting that no title would resemble.
};

/// The value of a line like "maxCost 1000".
std::optional<double> setting_in(std::string_view line) {
    std::string_view value = trim(line.substr(std::min(line.find_first_of(" \t"), line.size())));
    return line.front() >= 'a' ? to_number<double>(take_any(value, "0123456789.eE+-"))
                               : std::nullopt;
}

std::optional<Parts> find_parts(const Text& text) {
    std::optional<Parts> found;
    Parts parts;
    std::string_view rest = text.all();
    for (int count = 0; count < limits::header_lines && !rest.empty(); ++count) {
        const std::string_view whole = take_filled_line(rest);
        const std::string_view line = trim(whole);
        if (line.empty() || line.starts_with('#')) continue;
        if (line.starts_with('-')) {
            // If settings follow, these dashes only underline a title.
            parts.dashes = whole;
            parts.rows = rest;
            found = parts;
        } else if (const auto value = setting_in(line)) {
            for (const char* key :
                 {"discount ", "errorProbability", "useErrorIsWind", "useMaxCost", "maxCost"})
                parts.has_own_key |= line.starts_with(key);
            if (line.starts_with("errorProbability") && *value != 0) {
                parts.slip = line;
                parts.error_probability = *value;
            }
            if (line.starts_with("useErrorIsWind")) parts.is_wind = *value != 0;
        } else if (found || !is_preamble(line)) {
            break;
        } else if (count == 0 && line.front() < 'a') {
            parts.title = line;
        }
    }
    return found;
}

/// The blanks that end every line, the settings' too, and so are no road.
std::size_t padding_of(const Text& text, std::string_view dashes) {
    const std::string_view padding = dashes.substr(trim_end(dashes).size());
    for (std::string_view rest = text.all(); !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (!line.empty() && !line.ends_with(padding)) return 0;
    }
    return padding.size();
}

/// A row of road from side to side is blank, and an editor may have trimmed it to nothing. That
/// cannot be on a track with a wall all down one side, nor where every other line is empty.
void drop_spacing(Rows& rows) {
    const auto is_blank = [](std::string_view row) { return trim(row).empty(); };
    while (!rows.empty() && is_blank(rows.back()) && rows.back().size() != rows.front().size()) {
        rows.pop_back();
    }
    const auto is_walled = [&](auto row) { return is_blank(row) || row.starts_with('@'); };
    const auto are_filled = [](auto one, auto next) { return !one.empty() && !next.empty(); };
    if (std::ranges::all_of(rows, is_walled) ||
        std::ranges::adjacent_find(rows, are_filled) == rows.end()) {
        std::erase_if(rows, is_blank);
    }
}

}  // namespace

bool looks_like_zmdp(const Text& text) {
    const auto parts = find_parts(text);
    return parts &&
           count_any(parts->rows, "@") + (parts->has_own_key ? 1 : 0) > count_any(parts->rows, "#");
}

void read_zmdp(const Text& text, Draft& draft) {
    draft.layout.rules.touch = Touch::interior;
    const auto parts = find_parts(text);
    if (!parts) {
        text.fail("bad-header",
                  R"(a zmdp track begins with lines of "key value", then a line of dashes)",
                  text.line_of(trim(text.all())));
    }
    read_preamble(text, parts->title, draft);
    if (!parts->slip.empty()) note_slipping(text, parts->slip, "errorProbability", draft);
    if (parts->error_probability < 0 || parts->error_probability > 1) {
        draft.report({"bad-value", Severity::warning,
                      "errorProbability is left out; give a number from 0 to 1", std::nullopt,
                      text.place_of(parts->slip)});
    }
    draft.planning_rules = {
        {"crash", "restart"},
        {parts->is_wind ? "wind" : "slip", fmt::format("{}", parts->error_probability)}};

    // Only the header can tell indentation from road.
    const std::string_view indentation = indentation_of(parts->dashes);
    const std::size_t padding = padding_of(text, parts->dashes);
    Rows rows;
    for (std::string_view rest = parts->rows;
         !rest.empty() && std::ssize(rows) <= limits::coordinate;) {
        std::string_view row = take_line(rest);
        row.remove_suffix(std::min(padding, row.size()));
        take_prefix(row, indentation);
        if (!row.starts_with('#') && !(rows.empty() && trim(row).empty())) rows.push_back(row);
    }
    drop_spacing(rows);
    read_spaced_rows(text, std::move(rows), Legend("wall=@,start=s,finish=f").with_others({}),
                     draft);
}

}  // namespace racetrack
