// The lines above a grid: a title, and options as `key: value`.
#include <fmt/core.h>

#include <map>
#include <utility>

#include "solver/io/formats/rows.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

/// Beyond ASCII, all but punctuation, arrows, blocks and box drawing.
bool is_letter(char32_t c) {
    if (c < 0x80) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    return c >= 0xC0 && (c < 0x2000 || c >= 0x2C00) && c < 0xFFF0;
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
    if (colon == std::string_view::npos || colon < 2 || !is_letter(line.front()))
        return std::nullopt;
    const std::string_view key = trim(line.substr(0, colon));
    if (key.find_first_of("#.") != std::string_view::npos) return std::nullopt;
    return Setting{key, trim(line.substr(colon + 1))};
}

/// "laps = 3" or "laps 3", which must not pass for a title.
std::optional<Setting> as_option_without_colon(std::string_view line) {
    // Searching a row that is too long for any grid would only delay its refusal.
    if (line.size() > limits::coordinate) return std::nullopt;
    const std::size_t gap = line.find_last_of("= \t");
    if (gap == std::string_view::npos) return std::nullopt;
    const Setting setting{trim(line.substr(0, std::min(gap, line.find('=')))),
                          line.substr(gap + 1)};
    return setting.option != nullptr ? std::optional(setting) : std::nullopt;
}

/// "Finish line" may be a title, though it begins like an option. "laps 0" may not.
bool may_be_title(std::string_view line, const Setting& setting) {
    Rules trial;
    return line.find_first_of("=0123456789") == std::string_view::npos &&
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
            const bool is_underline = line.find_first_not_of("=-") == std::string_view::npos;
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

}  // namespace

// Prose has a word of several different letters, and more letters that are no cells than walls and
// road. A run of one such letter, as in "SooooF", is a row with the wrong character for road.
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

bool is_preamble(std::string_view line) {
    return as_setting(line) || as_option_without_colon(line) || is_prose(line) ||
           line.find_first_not_of("=-") == std::string_view::npos;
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

std::string_view read_native_header(const Text& text, Draft& draft) {
    Header header(text, draft);
    std::string_view rows = text.all();
    for (int count = 1; !rows.empty(); ++count) {
        std::string_view rest = rows;
        const std::string_view line = take_filled_line(rest);
        if (trim(line).empty() || !header.read(trim(line))) break;
        if (count > limits::header_lines) {
            text.fail(
                "too-large",
                fmt::format("more than {} lines of text, and no row of cells yet; is this a track?",
                            limits::header_lines),
                text.line_of(line));
        }
        rows = rest;
    }
    header.finish();
    return rows;
}

}  // namespace racetrack
