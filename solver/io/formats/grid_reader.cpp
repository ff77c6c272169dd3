#include <fmt/core.h>

#include <map>
#include <set>
#include <span>
#include <utility>

#include "solver/io/formats/grid.hpp"
#include "solver/io/formats/rows.hpp"
#include "solver/io/settings.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

constexpr auto nowhere = std::string_view::npos;

Mark native_mark(char32_t character) {
    switch (character) {
        case '#':
            return {.cell = Cell::wall};
        case '.':
            return {};
        case ' ':
        case '\t':  // Reported apart, once a line.
            return {.is_padding = true};
        case 'S':
        case 's':
            return {.is_start = true};
        case 'F':
        case 'f':
            return {.cell = Cell::finish};
        case '>':
            return {.heading = {1, 0}};
        case '<':
            return {.heading = {-1, 0}};
        case '^':
            return {.heading = {0, -1}};
        case 'v':
            return {.heading = {0, 1}};
        default:
            if (character < '1' || character > '9') return {.is_known = false};
            return {.cell = checkpoint_cell(static_cast<int>(character - '0'))};
    }
}

constexpr Legend native_legend{native_mark,
                               "use # for wall, . for road, S for a start, F or > < ^ v for the "
                               "finish, 1 to 9 for checkpoints"};

/// Beyond ASCII, all but punctuation, arrows, blocks and box drawing.
bool is_letter(char32_t c) {
    if (c < 0x80) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    return c >= 0xC0 && (c < 0x2000 || c >= 0x2C00) && c < 0xFFF0;
}

/// Tells words from a row with slips in it, which must never be dropped for a title: prose has a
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
        if (is_letter(character) && !native_mark(character).is_known) {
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
    return rule_options().find(tidy_key(setting.key)) != nullptr ? std::optional(setting)
                                                                 : std::nullopt;
}

/// "Finish line" may be a title, though it begins like an option. "laps 0" may not.
bool may_be_title(std::string_view line, const Setting& setting) {
    Rules trial;
    return line.find_first_of("=0123456789") == nowhere &&
           set_rule(trial, *rule_options().find(tidy_key(setting.key)), setting.value);
}

/// The lines above the first row.
class Header {
public:
    Header(const Text& text, Draft& draft) : text_(text), draft_(draft) {}

    /// False if `line`, which is trimmed and not empty, is a row.
    bool read(std::string_view line) {
        if (const auto setting = as_setting(line)) {
            read_setting(*setting);
        } else if (const auto option = as_option_without_colon(line)) {
            if (may_be_title(line, *option)) {
                read_doubtful_title(line, *option);
            } else {
                read_setting(*option);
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
        if (title_.empty()) {
            title_ = line;
        } else {
            skip(line);
        }
    }

    void finish() {
        if (!values_.contains("name")) {
            const std::size_t first = std::min(title_.find_first_not_of("# "), title_.size());
            draft_.layout.name = tidy_name(title_.substr(first));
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
        const Option* option = rule_options().find(key);
        if (option == nullptr && key != "name") {
            report("unknown-key",
                   fmt::format("unknown key {}; the keys are name, {}. For a title, begin the line "
                               "with \"name:\"",
                               in_quotes(setting.key), rule_options().names()),
                   setting.key);
        } else if (!values_.emplace(key, setting.value).second) {
            report("duplicate-key", fmt::format("{} is given twice; keep one", key), setting.key);
        } else if (option == nullptr) {
            draft_.layout.name = tidy_name(setting.value);
        } else if (auto fault = set_rule(draft_.layout.rules, *option, setting.value)) {
            report("bad-value", std::move(*fault), setting.value);
        }
    }

    void read_doubtful_title(std::string_view line, const Setting& setting) {
        const Option& option = *rule_options().find(tidy_key(setting.key));
        draft_.report({"doubtful-title", Severity::warning,
                       fmt::format("this line sets no option, as {} takes {}; for a title, begin "
                                   "it with \"name:\"",
                                   option.name, option.domain.words),
                       std::nullopt, text_.line_of(line)});
        read_prose(line);
    }

    void skip(std::string_view line) {
        if (draft_.is_flooded_with("skipped-line")) return;
        draft_.report({"skipped-line", Severity::warning,
                       "this line is skipped: it is no row, and the track has a name already",
                       std::nullopt, text_.line_of(line)});
    }

    const Text& text_;
    Draft& draft_;
    std::string_view title_;
    std::map<std::string, std::string_view, std::less<>> values_;
};

/// Digits are checkpoints, so a size that some program wrote above its grid passes for rows.
void warn_of_size_header(const Text& text, std::span<const std::string_view> rows, Draft& draft) {
    const std::string_view first = rows.front();
    std::multiset<std::int64_t> numbers;
    for (int count = 0; count < 2 && rows.size() > 1; ++count, rows = rows.subspan(1)) {
        const auto on_line = whole_numbers(rows.front());
        if (on_line.empty()) break;
        numbers.insert(on_line.begin(), on_line.end());
    }
    const std::multiset<std::int64_t> size{count_characters(rows.front()), std::ssize(rows)};
    if (!std::ranges::includes(numbers, size)) return;
    draft.report({"doubtful-format", Severity::warning,
                  "these numbers are read as checkpoints, though they match the size of the rows "
                  "below; if they are a header, delete it",
                  std::nullopt, text.line_of(first)});
}

}  // namespace

bool is_preamble(std::string_view line) {
    return as_setting(line) || as_option_without_colon(line) || is_prose(line) ||
           line.find_first_not_of("=-") == nowhere;
}

bool is_native_setting(std::string_view line) {
    const auto setting = as_setting(line);
    if (!setting) return false;
    const std::string key = tidy_key(setting->key);
    return key == "name" || rule_options().find(key) != nullptr;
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

bool is_native_cell(char32_t character) {
    return native_mark(character).is_known;
}

bool looks_like_grid(const Text& text) {
    std::string_view rows = text.all();
    for (std::string_view rest = rows; !rest.empty() && is_preamble(trim(take_line(rest)));) {
        rows = rest;
    }
    std::array<bool, 256> is_used{};
    for (const unsigned char c : rows) is_used[c] = true;
    for (char32_t c = 0; c < is_used.size(); ++c) {
        if (is_used[c] && c != '\n' && !is_native_cell(c)) return false;
    }
    return std::ranges::any_of(std::string_view("Ff><^v"),
                               [&](unsigned char c) { return is_used[c]; });
}

void read_grid(const Text& text, Draft& draft) {
    Header header(text, draft);
    int header_lines = 0;
    std::vector<std::string_view> rows;
    for (std::string_view rest = text.all();
         !rest.empty() && std::ssize(rows) <= limits::coordinate;) {
        const std::string_view line = trim_end(take_line(rest));
        if (line.empty()) continue;
        if (rows.empty() && header.read(trim(line))) {
            if (++header_lines <= limits::header_lines) continue;
            draft.give_up("too-large",
                          fmt::format("more than {} lines of text, and no row of cells yet; is "
                                      "this a track?",
                                      limits::header_lines),
                          text.line_of(line));
            return;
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
    if (rows.empty()) {
        draft.give_up("no-grid",
                      fmt::format("the file has no rows of cells; {}", native_legend.summary));
        return;
    }
    drop_shared_indentation(rows);
    warn_of_size_header(text, rows, draft);
    report_tabs(text, rows, draft);
    if (draft.readable) read_rows(text, std::move(rows), native_legend, draft);
}

}  // namespace racetrack
