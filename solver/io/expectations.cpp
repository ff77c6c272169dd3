#include "solver/io/expectations.hpp"

#include <algorithm>

#include "solver/io/text.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

namespace fs = std::filesystem;

struct Columns {
    char separator;
    std::size_t file;
    std::size_t moves;
};

std::optional<Columns> as_header(std::string_view line) {
    const std::string lowered = lower_case(line);
    for (const char separator : {'\t', ',', ';', '|'}) {
        std::string_view rest = lowered;
        const auto names = take_csv_row(rest, separator).fields;
        const std::size_t file = std::ranges::find(names, "file") - names.begin();
        const std::size_t moves = std::ranges::find(names, "moves") - names.begin();
        if (std::max(file, moves) < names.size()) return Columns{separator, file, moves};
    }
    return std::nullopt;
}

std::optional<int> as_moves(std::string_view word) {
    if (word == "none" || word == "unsolvable") return doomed;
    if (word.ends_with(".0") || word.ends_with(".00")) word = word.substr(0, word.rfind('.'));
    const auto moves = to_number<int>(word);
    return moves >= 0 && moves != doomed ? moves : std::nullopt;
}

fs::path place_of(const fs::path& path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : resolved;
}

}  // namespace

Expectations::Expectations(std::string_view bytes, const std::string& file) {
    if (trim(bytes).empty()) {
        throw InputError(file, "bad-expectation", "the file is empty; was the table saved?");
    }
    const Text text(std::string(bytes), file);
    std::string_view rest = text.all();
    std::optional<Columns> header;
    while (!header && !rest.empty()) header = as_header(take_line(rest));
    if (!header) {
        text.fail("bad-expectation",
                  "no row names the columns; begin with file and moves, a tab between them");
    }
    while (!rest.empty()) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        const auto fail = [&](const std::string& message) {
            text.fail("bad-expectation", message, text.line_of(line));
        };
        if (line.starts_with('#') || as_header(line)) {
            take_line(rest);
            continue;
        }
        const auto [cells, has_open_quote] = take_csv_row(rest, header->separator);
        if (has_open_quote) fail("a quotation mark is never closed; close it");
        if (std::ranges::all_of(cells, [](auto cell) { return cell.empty(); })) continue;
        if (cells.size() <= std::max(header->file, header->moves) || cells[header->file].empty()) {
            fail(
                "this row needs a file and its moves, separated as in the header; "
                "begin a remark with #");
        }
        const std::string word = lower_case(cells[header->moves]);
        if (word == "-") continue;
        const std::optional<int> moves = as_moves(word);
        if (!moves) {
            fail("moves must be a whole number, none, or - if unknown, not " + in_quotes(word));
        }
        std::string name(cells[header->file]);
        replace_each(name, "\"\"", '"');
        std::ranges::replace(name, '\\', '/');
        const fs::path place = place_of(fs::path(file).parent_path() / name);
        if (by_place_.emplace(place, *moves).first->second != *moves) {
            fail(in_quotes(name) + " has other moves further up; remove one of the rows");
        }
        // A row that names a real file is about that file, and not about its namesakes.
        if (std::error_code error; !fs::exists(place, error)) {
            by_name_.emplace(fs::path(name).lexically_normal(), *moves);
        }
    }
}

std::optional<int> Expectations::of(const std::string& track) const {
    if (const auto row = by_place_.find(place_of(track)); row != by_place_.end()) {
        return row->second;
    }
    const fs::path whole = fs::absolute(track).lexically_normal();
    for (auto first = whole.begin(); first != whole.end(); ++first) {
        fs::path tail;
        for (auto part = first; part != whole.end(); ++part) tail /= *part;
        if (const auto row = by_name_.find(tail); row != by_name_.end()) return row->second;
    }
    return std::nullopt;
}

}  // namespace racetrack
