// A text file, however it was saved, places in it, and what all readers of text share.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/track/finding.hpp"
#include "solver/track/strings.hpp"

namespace racetrack {

/// Valid UTF-8 whose lines end in '\n' alone. Copies share the characters, so views into a text
/// last as long as any copy does.
class Text {
public:
    /// Decodes UTF-8, UTF-16 or Windows-1252 with any line ends; no-break spaces become spaces.
    /// Throws `InputError` for a file that is empty or is not text.
    /// For a text within another, `outer_place` tells where the file holds one of its lines.
    Text(std::string bytes, std::string file, std::function<SourcePlace(int)> outer_place = {});

    const std::string& file() const { return file_; }
    std::string_view all() const { return *characters_; }

    /// Where `part`, a view into this text, begins. It counts the lines up to there.
    SourcePlace place_of(std::string_view part) const;
    /// The same without a column.
    SourcePlace line_of(std::string_view part) const;

    /// Throws an `InputError` about this file.
    [[noreturn]] void fail(std::string code, std::string message,
                           std::optional<SourcePlace> place = std::nullopt, Cures cures = {}) const;

private:
    std::string file_;
    std::function<SourcePlace(int)> outer_place_;
    std::shared_ptr<const std::string> characters_;
};

/// A name as tracks hold it: one printable line, trimmed.
std::string tidy_name(std::string_view name);

/// A key as `rule_options` spells it: "Max speed" and "max_speed" become "max-speed".
std::string tidy_key(std::string_view key);

/// In lower case and without the `ignored`, for words that people spell freely.
std::string letters_of(std::string_view word, std::string_view ignored);

/// Whether `word` is one of `words`, which stand between spaces.
bool is_among(std::string_view word, std::string_view words);

std::int64_t count_characters(std::string_view text);

/// False, with `rest` unchanged, if it does not begin so.
bool take_prefix(std::string_view& rest, std::string_view prefix);

/// Removes any of `characters` from the front of `rest`, and returns what it removed.
std::string_view take_any(std::string_view& rest, std::string_view characters);

/// `pattern` is not empty.
void replace_each(std::string& text, std::string_view pattern, char replacement);

struct CsvRow {
    /// Trimmed and without their quotes. They are views into the text, so a "" stays doubled.
    std::vector<std::string_view> fields;
    bool has_open_quote = false;
};

/// Removes a row from `rest`. A field in double quotes may hold separators and line ends.
CsvRow take_csv_row(std::string_view& rest, char separator);

}  // namespace racetrack
