#include "tools/cli/bench/expectations.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "solver/io/text.hpp"
#include "solver/track/printable.hpp"

namespace racetrack::cli::bench {
namespace {

namespace fs = std::filesystem;

/// Takes one row off `rest`, with quotes as spreadsheets write them. Nothing if one stays open.
std::optional<std::vector<std::string>> take_row(std::string_view& rest, char separator) {
    std::vector<std::string> cells(1);
    bool is_quoted = false;
    while (!rest.empty()) {
        const char next = rest.front();
        rest.remove_prefix(1);
        if (is_quoted && next == '"' && rest.starts_with('"')) {
            cells.back() += next;
            rest.remove_prefix(1);
        } else if (next == '"' && (is_quoted || trim(cells.back()).empty())) {
            is_quoted = !is_quoted;
        } else if (!is_quoted && next == '\n') {
            break;
        } else if (!is_quoted && next == separator) {
            cells.emplace_back();
        } else {
            cells.back() += next;
        }
    }
    if (is_quoted) return std::nullopt;
    for (std::string& cell : cells) cell = std::string(trim(cell));
    return cells;
}

struct Header {
    char separator;
    std::size_t file;
    std::size_t moves;
};

std::optional<Header> as_header(std::string_view line) {
    const std::string lowered = lower_case(line);
    for (const char separator : {'\t', ',', ';', '|'}) {
        std::string_view rest = lowered;
        const auto names = take_row(rest, separator).value_or(std::vector<std::string>{});
        const std::size_t file = std::ranges::find(names, "file") - names.begin();
        const std::size_t moves = std::ranges::find(names, "moves") - names.begin();
        if (std::max(file, moves) < names.size()) return Header{separator, file, moves};
    }
    return std::nullopt;
}

std::optional<int> as_moves(const std::string& word) {
    if (word == "none" || word == "unsolvable") return no_line;
    int moves = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), moves);
    const std::string_view tail = end;
    const bool is_whole = tail.empty() || tail == ".0" || tail == ".00";
    if (error != std::errc() || !is_whole || moves < 0 || moves == no_line) return std::nullopt;
    return moves;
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
    std::optional<Header> header;
    while (!header && !rest.empty()) header = as_header(take_line(rest));
    if (!header) {
        throw InputError(file, "bad-expectation",
                         "no row names the columns; begin with file and moves, a tab between them");
    }
    while (!rest.empty()) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        const auto fault = [&](const std::string& message) {
            return InputError(file, {{"bad-expectation", Severity::error, message, std::nullopt,
                                      text.line_of(line)}});
        };
        if (line.starts_with('#') || as_header(line)) {
            take_line(rest);
            continue;
        }
        const auto cells = take_row(rest, header->separator);
        if (!cells) throw fault("a quotation mark is never closed; close it");
        if (std::ranges::all_of(*cells, &std::string::empty)) continue;
        if (cells->size() <= std::max(header->file, header->moves) ||
            (*cells)[header->file].empty()) {
            throw fault(
                "this row needs a file and its moves, separated as in the header; "
                "begin a remark with #");
        }
        const std::string word = lower_case((*cells)[header->moves]);
        if (word == "-") continue;
        const std::optional<int> moves = as_moves(word);
        if (!moves) {
            throw fault("moves must be a whole number, none, or - if unknown, not " +
                        in_quotes(word));
        }
        std::string name = (*cells)[header->file];
        std::ranges::replace(name, '\\', '/');
        const fs::path place = place_of(fs::path(file).parent_path() / name);
        if (by_place_.emplace(place, *moves).first->second != *moves) {
            throw fault(in_quotes(name) + " has other moves further up; remove one of the rows");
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

}  // namespace racetrack::cli::bench
