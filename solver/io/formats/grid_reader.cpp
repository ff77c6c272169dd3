// The native grid format: `key: value` lines, then a character a cell.
#include <fmt/core.h>

#include <array>
#include <map>
#include <utility>

#include "solver/io/formats/rows.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// Beyond ASCII, all but punctuation, arrows, blocks and box drawing.
bool is_letter(char32_t c) {
    if (c < 0x80) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    return c >= 0xC0 && (c < 0x2000 || c >= 0x2C00) && c < 0xFFF0;
}

/// Tells words from a row with typos in it, which must never be dropped for a title: prose has a
/// word of several different letters, and more letters that are no cells than walls and road. A run
/// of one such letter, as in "SooooF", is a row with the wrong character for road.
bool is_prose(std::string_view line) {
    int foreign_letters = 0;
    int walls_and_road = 0;
    bool has_word = false;
    char32_t previous = ' ';
    std::optional<char32_t> first_foreign;
    bool foreign_letters_differ = false;
    for (line = line.substr(0, 200); !line.empty();) {
        const char32_t character = take_character(line);
        if (character == '#' || character == '.') ++walls_and_road;
        if (is_letter(character) && !native_legend().has(character)) {
            ++foreign_letters;
            if (!first_foreign) first_foreign = character;
            foreign_letters_differ |= character != first_foreign;
        }
        has_word |= is_letter(character) && is_letter(previous) && character != previous;
        previous = character;
    }
    const bool is_run = foreign_letters > 1 && !foreign_letters_differ;
    return has_word && !is_run && foreign_letters > walls_and_road;
}

struct Setting {
    std::string_view key;
    std::string_view value;
    const Option* option = rule_options().find(tidy_key(key));

    bool is_native() const { return option != nullptr || tidy_key(key) == "name"; }
};

/// "key: value", where the key is made of words. `line` is trimmed.
std::optional<Setting> as_setting(std::string_view line) {
    const std::size_t colon = line.substr(0, 80).find(':');
    if (colon == nowhere || colon < 2 || !is_letter(line.front())) return std::nullopt;
    const std::string_view key = trim(line.substr(0, colon));
    if (key.find_first_of("#.") != nowhere) return std::nullopt;
    return Setting{key, trim(line.substr(colon + 1))};
}

/// "laps = 3" or "laps 3", which must not pass for a title.
std::optional<Setting> as_option_without_colon(std::string_view line) {
    // Searching a row that is too long for any grid would only delay its refusal.
    if (line.size() > limits::coordinate) return std::nullopt;
    const std::size_t gap = line.find_last_of("= \t");
    if (gap == nowhere) return std::nullopt;
    const Setting setting{trim(line.substr(0, std::min(gap, line.find('=')))),
                          line.substr(gap + 1)};
    return setting.option != nullptr ? std::optional(setting) : std::nullopt;
}

/// "Finish line" may be a title, though it begins like an option. "laps 0" may not.
bool may_be_title(std::string_view line, const Setting& setting) {
    Rules trial;
    return line.find_first_of("=0123456789") == nowhere &&
           set_rule(trial, *setting.option, setting.value);
}

/// The lines above the first row.
class Header {
public:
    Header(const Text& text, Draft& draft) : text_(text), draft_(draft) {}

    /// False if `line`, which is trimmed and not empty, is a row.
    bool read(std::string_view line) {
        if (const auto setting = as_setting(line)) {
            read_setting(*setting);
        } else if (const auto bare = as_option_without_colon(line)) {
            if (may_be_title(line, *bare)) {
                warn("doubtful-title",
                     fmt::format("this line sets no option, as {} takes {}; for a title, begin it "
                                 "with \"name:\"",
                                 bare->option->name, bare->option->domain.words),
                     line);
                read_prose(line);
            } else {
                read_setting(*bare);
            }
        } else if (is_prose(line)) {
            read_prose(line);
        } else {
            const bool is_underline = line.find_first_not_of("=-") == nowhere;
            return is_underline && (!title_.empty() || !values_.empty());
        }
        return true;
    }

    void read_prose(std::string_view line) {
        if (!title_.empty()) return skip(line);
        title_ = line;
    }

    void finish() {
        if (!values_.contains("name")) {
            take_any(title_, "# ");
            draft_.layout.name = tidy_name(title_);
        } else if (!title_.empty()) {
            skip(title_);
        }
        draft_.place_of_part = [text = text_, values = std::move(values_)](const Part& part) {
            const auto found = values.find(part.option);
            return found == values.end() ? std::optional<SourcePlace>()
                                         : text.place_of(found->second);
        };
    }

private:
    void report(const char* code, std::string message, std::string_view part) {
        if (draft_.is_flooded_with(code)) return;
        draft_.report_error(code, std::move(message), text_.place_of(part));
    }

    void read_setting(const Setting& setting) {
        const std::string key = tidy_key(setting.key);
        if (!setting.is_native()) {
            report("unknown-key",
                   fmt::format("unknown key {}; the keys are name, {}. For a title, begin the line "
                               "with \"name:\"",
                               in_quotes(setting.key), rule_options().names()),
                   setting.key);
        } else if (!values_.emplace(key, setting.value).second) {
            report("duplicate-key", fmt::format("{} is given twice; keep one", key), setting.key);
        } else if (setting.option == nullptr) {
            draft_.layout.name = tidy_name(setting.value);
        } else if (auto fault = set_rule(draft_.layout.rules, *setting.option, setting.value)) {
            report("bad-value", std::move(*fault), setting.value);
        }
    }

    void warn(const char* code, std::string message, std::string_view line) {
        if (draft_.is_flooded_with(code)) return;
        draft_.report({code, Severity::warning, std::move(message), {}, text_.line_of(line)});
    }

    void skip(std::string_view line) {
        warn("skipped-line", "this line is skipped: it is no row, and the track has a name already",
             line);
    }

    const Text& text_;
    Draft& draft_;
    std::string_view title_;
    std::map<std::string, std::string_view, std::less<>> values_;
};

/// Whether there is a space between every two characters, also between walls.
bool is_spaced_out(const Rows& rows) {
    const auto is_spaced = [](std::string_view row) {
        for (std::size_t x = 0; x < row.size(); ++x) {
            if ((row[x] == ' ') != (x % 2 == 1)) return false;
        }
        return true;
    };
    const auto has_wall = [](std::string_view row) { return row.find("# # #") != nowhere; };
    return rows.size() > 2 && std::ranges::all_of(rows, is_spaced) &&
           std::ranges::any_of(rows, has_wall);
}

/// Whether digits stand where the outer wall would.
bool is_walled_by_digits(const Rows& rows, const Grid& grid) {
    const auto has_wall = [](std::string_view row) { return row.find('#') != nowhere; };
    if (grid.width() < 5 || grid.height() < 5 || std::ranges::any_of(rows, has_wall)) return false;
    int digits = 0;
    const auto count = [&](Vec node) { digits += checkpoint_number(grid.at(node)) > 0 ? 1 : 0; };
    for (int x = 0; x < grid.width(); ++x) {
        for (const int y : {0, grid.height() - 1}) count({x, y});
    }
    for (int y = 1; y + 1 < grid.height(); ++y) {
        for (const int x : {0, grid.width() - 1}) count({x, y});
    }
    return digits > grid.width() + grid.height();
}

/// Other programs give our characters other meanings.
void doubt_cells(const Text& text, const Rows& rows, Draft& draft) {
    const Grid& grid = *draft.layout.grid();
    const auto is_even = [&](std::string_view row) {
        return std::ssize(row) == grid.width() && row.find(' ') == nowhere;
    };
    if (is_spaced_out(rows) || is_walled_by_digits(rows, grid))
        return draft.give_up("needs-legend", "the characters seem to have meanings of their own");
    if (std::ranges::all_of(rows, is_even)) return;
    for (const int y : {0, grid.height() - 1}) {
        for (Vec node{0, y}; node.x < grid.width(); ++node.x) {
            if (checkpoint_number(grid.at(node)) == 0) continue;
            bool is_walled_in = draft.layout.rules.touch != Touch::landing;
            for_each_node(Box{node, node}.grown(1), [&](Vec near) {
                const bool is_corner = near.x != node.x && near.y != node.y;
                if (is_corner && draft.layout.rules.touch == Touch::closed) return;
                is_walled_in &= grid.at(near) == Cell::wall || checkpoint_number(grid.at(near)) > 0;
            });
            const bool is_lone = count_any(text.all(), rows[y].substr(node.x, 1)) <= 2;
            if (!is_walled_in || !is_lone || rows[y].find("##") == nowhere) break;
            return draft.report_error(
                "stray-digit",
                "this digit would be a checkpoint inside the wall; replace it "
                "with #, or give it a role",
                draft.place_of(node));
        }
    }
}

}  // namespace

bool is_preamble(std::string_view line) {
    return as_setting(line) || as_option_without_colon(line) || is_prose(line) ||
           line.find_first_not_of("=-") == nowhere;
}

bool is_native_setting(std::string_view line) {
    const auto setting = as_setting(line);
    return setting && setting->is_native();
}

void read_preamble(const Text& text, std::string_view lines, Draft& draft) {
    Header header(text, draft);
    while (!lines.empty()) {
        const std::string_view line = trim(take_line(lines));
        if (line.empty()) continue;
        const bool is_title = as_setting(line) && !is_native_setting(line);
        if (is_title || !header.read(line)) header.read_prose(line);
    }
    header.finish();
}

bool looks_like_grid(const Text& text) {
    std::string_view rows = text.all();
    for (std::string_view rest = rows; !rest.empty() && is_preamble(trim(take_line(rest)));) {
        rows = rest;
    }
    std::array<bool, 256> is_used{};
    for (const unsigned char c : rows) is_used[c] = true;
    for (char32_t c = 0; c < is_used.size(); ++c) {
        if (is_used[c] && c != '\n' && c != '\t' && !native_legend().has(c)) return false;
    }
    return std::ranges::any_of(std::string_view("Ff><^vV"),
                               [&](unsigned char c) { return is_used[c]; });
}

void read_grid(const Text& text, Draft& draft) {
    Header header(text, draft);
    int header_lines = 0;
    Rows rows;
    for (std::string_view rest = text.all();
         !rest.empty() && std::ssize(rows) <= limits::coordinate;) {
        const std::string_view line = trim_end(take_line(rest));
        if (line.empty()) continue;
        if (rows.empty() && header.read(trim(line))) {
            if (++header_lines <= limits::header_lines) continue;
            text.fail(
                "too-large",
                fmt::format("more than {} lines of text, and no row of cells yet; is this a track?",
                            limits::header_lines),
                text.line_of(line));
        }
        const bool is_text = line.find_first_of("#.") > line.find(':') || is_prose(line);
        if (rows.empty() || !is_text) {
            rows.push_back(line);
        } else if (draft.is_flooded_with("misplaced-text")) {
            draft.readable = false;
            return;
        } else {
            draft.report_error(
                "misplaced-text",
                "this looks like text, not a row; names and options go above the grid",
                text.place_of(trim(line)));
        }
    }
    header.finish();
    drop_shared_indentation(rows);
    if (may_begin_with_size(rows)) {
        draft.report({"doubtful-format", Severity::warning,
                      "these numbers are read as checkpoints, though they match the size of the "
                      "rows below; if they are a header, delete it",
                      std::nullopt, text.line_of(rows.front())});
    }
    read_rows(text, rows, native_legend(), draft);
    if (!draft.has_errors()) doubt_cells(text, rows, draft);
}

}  // namespace racetrack
