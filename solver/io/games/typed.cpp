// Games as people type them: one line a move, with a node or a step for each car.
#include <fmt/core.h>

#include <cmath>

#include "solver/io/file_kind.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

/// A finishing move may end beyond the track.
constexpr int farthest_node = limits::coordinate + limits::speed;
constexpr std::string_view digits = "0123456789";

struct Row {
    std::string_view text;
    int line = 0;
    /// Nothing for the dash that stands for a car which is done, or misses its turn.
    std::vector<std::optional<Vec>> entries;
};

bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/// Word processors turn a hyphen into the others.
bool take_dash(std::string_view& rest) {
    return take_prefix(rest, "-") || take_prefix(rest, "−") || take_prefix(rest, "–") ||
           take_prefix(rest, "—");
}

/// Digits with any fraction and exponent, as programs write even whole numbers: 15.0 or 1.5e+01.
std::string_view take_numeral(std::string_view& rest) {
    const std::string_view begin = rest;
    if (take_any(rest, digits).empty()) return {};
    for (const std::string_view mark : {".", "e+", "E+"}) {
        std::string_view after = rest;
        if (take_prefix(after, mark) && !take_any(after, digits).empty()) rest = after;
    }
    return begin.substr(0, begin.size() - rest.size());
}

/// A word, and nothing like a node: a mistyped start must not be dropped. Nor may a heading be that
/// would give the numbers another meaning.
bool is_game_title(std::string_view line) {
    const std::string words = lower_case(line.substr(0, 1000));
    int letters = 0;
    for (std::string_view rest = words; !rest.empty() && letters < 3;)
        letters = is_alphabetic(take_character(rest)) ? letters + 1 : 0;
    if (letters < 3 || words.find("accel") != std::string::npos) return false;
    constexpr std::string_view between_words = " \t,;|()[]\"=";
    bool follows_number = false;
    int word_count = 0;
    bool has_number = false;
    for (std::string_view rest = words; take_any(rest, between_words), !rest.empty();) {
        std::string_view word = rest.substr(0, rest.find_first_of(between_words));
        rest.remove_prefix(word.size());
        if (is_among(word, "x y col column nan inf null")) return false;
        const bool is_label = word == "start" || word == "start:";
        if (!follows_number) word.remove_prefix(word.find_last_not_of("0123456789.-+") + 1);
        const auto number = to_number<double>(word.substr(word.starts_with('+') ? 1 : 0));
        const bool is_year = number >= 1900 && number <= 2100;
        if (follows_number && number && !is_year) return false;
        follows_number = is_label || (number && !is_year);
        has_number |= follows_number;
        ++word_count;
    }
    // Unlike "Game 2", "15,oops" is half a node.
    return word_count > 2 || !has_number ||
           line.find_first_of(",;\t") >= line.find_last_not_of(",;\t");
}

/// "A B C", "P1 P2" or "Jo, Al": no word is a number.
bool could_be_initials(std::string_view line) {
    const auto begins_number = [](char before, char next) {
        return is_digit(next) && (before < 'A' || before > 'z');
    };
    return line.front() >= 'A' && line.front() <= 'Z' &&
           std::ranges::adjacent_find(line, begins_number) == line.end() &&
           line.find_first_of(" \t,;|") != std::string_view::npos &&
           std::ranges::count_if(lower_case(line), [](char c) { return c == 'x' || c == 'y'; }) < 2;
}

/// From a line with a name for each car, perhaps after "cars:" or the heading of the move numbers.
/// Names that only spaces part must be capitalised: "Sunday race" is a title.
std::vector<Livery> liveries_in(std::string_view line, std::size_t cars) {
    const std::size_t colon = line.find(':');
    if (colon != std::string_view::npos) line.remove_prefix(colon + 1);
    const bool has_commas = line.find_first_of("\t,;|") != std::string_view::npos;
    const std::string_view between = has_commas ? "\t,;|\"" : " \"";
    std::vector<Livery> liveries;
    while (take_any(line, between), !line.empty() && liveries.size() <= cars) {
        const std::string_view word = line.substr(0, line.find_first_of(between));
        line.remove_prefix(word.size());
        constexpr std::string_view no_names = "move turn round nr no. vs vs. v and";
        if (trim(word).empty() || is_among(lower_case(trim(word)), no_names)) continue;
        const auto name = car_name_type().parse(word);
        const bool is_small = word.front() >= 'a' && word.front() <= 'z';
        if (!name || (is_small && !has_commas && colon == std::string_view::npos)) return {};
        liveries.push_back({*name});
    }
    if (liveries.size() != cars) liveries.clear();
    return liveries;
}

class ListReader {
public:
    explicit ListReader(const Text& text) : text_(text) {}

    TypedGame read(std::optional<Vec> start) {
        std::string_view rest = text_.all();
        for (int line = 1; !rest.empty(); ++line) read_line(take_line(rest), line);
        if (rows_.empty()) {
            if (!title_.empty())
                fail(title_, "the file has words but no node; list one x,y a line, start first");
            text_.fail("empty-game", "the file lists no node; list one x,y a line, start first");
        }
        const Row& first = rows_.front();
        if (std::ranges::count(first.entries, std::optional<Vec>()) > 0) {
            fail(first.text, "the first line needs a start for each car");
        }
        if (says_steps_ && (!start || first.entries.size() > 1)) {
            fail(first.text, "steps are for one car, and need a start to say where it begins",
                 start ? Cures{} : Cures{{"start"}});
        }
        if (first.entries.size() == 1) return one_car(start);
        if (start) {
            fail(first.text,
                 "this list has several cars, and a start given beside it is for one; leave it out",
                 {without("start")});
        }
        return several_cars();
    }

private:
    [[noreturn]] void fail(std::string_view where, std::string message, Cures cures = {}) const {
        text_.fail("bad-game", std::move(message), text_.place_of(where), std::move(cures));
    }

    void read_line(std::string_view whole, int line) {
        std::string_view rest = trim(whole.substr(0, std::min(whole.find('#'), whole.find("//"))));
        for (const std::string_view mark : {"#N/A", "#VALUE!", "#REF!", "#NAME?", "#DIV/0!"}) {
            const std::size_t found = whole.find(mark);
            if (found != std::string_view::npos && found == whole.find('#')) {
                fail(whole.substr(found), "a spreadsheet left an error here; put the number in");
            }
        }
        const bool is_blank = rest.find_first_not_of(" \t,;|\"-=") == std::string_view::npos;
        if (is_blank || rest.starts_with("```") || (rows_.empty() && read_heading(rest))) return;
        if (rows_.empty() && (is_game_title(rest) || could_be_initials(rest))) {
            heading_ = rest;
            if (title_.empty()) title_ = rest;
            return;
        }
        Row row{rest, line};
        const bool is_labelled = take_label(rest);
        if (rest.ends_with('.')) rest.remove_suffix(1);
        // A bare move number needs a space after it, and a node that holds together: "3 4,7".
        std::string_view after_number = rest;
        take_any(after_number, digits);
        if (!is_labelled && after_number.find_first_of(" \t") == 0 &&
            count_numbers(rest) % 2 == 1) {
            const std::string_view node = trim(after_number);
            if (node.starts_with('(') || node.find(',') < node.find_first_of(" \t")) rest = node;
        }
        // Or a spreadsheet's cell of its own, before nodes in quotes.
        const bool has_quoted_nodes =
            after_number.starts_with(",\"") || after_number.starts_with(";\"");
        if (!is_labelled && has_quoted_nodes && count_numbers(rest) % 2 == 1) rest = after_number;
        constexpr std::string_view between_entries = " \t,;|/()[]\"";
        for (take_any(rest, between_entries); !rest.empty(); take_any(rest, between_entries)) {
            if (row.entries.size() == limits::cars) {
                fail(rest, "a line holds one move of each car, and there are eight cars at most");
            }
            row.entries.push_back(take_entry(rest));
        }
        if (row.entries.empty()) fail(row.text, "expected a node, such as 4,7");
        if (rows_.size() > limits::game_moves) {
            text_.fail("too-large", too_many_moves(), text_.place_of(row.text));
        }
        rows_.push_back(std::move(row));
    }

    static int count_numbers(std::string_view text) {
        int count = 0;
        for (; !text.empty(); text.remove_prefix(text.empty() ? 0 : 1)) {
            if (!take_numeral(text).empty()) ++count;
        }
        return count;
    }

    bool read_heading(std::string_view line) {
        const std::string word = letters_of(line, " \t,;:\"");
        if (word == "steps" || word == "dxdy") return says_steps_ = true;
        if (word == "nodes" || word == "xy" || word == "xyxy") return says_nodes_ = true;
        return false;
    }

    /// "3.", "3:", "3)" or "start:".
    static bool take_label(std::string_view& rest) {
        std::string_view after = rest;
        if (lower_case(after.substr(0, 5)) == "start") {
            rest.remove_prefix(5);
            take_any(rest, " \t:");
            return true;
        }
        if (take_any(after, digits).empty()) return false;
        const bool is_fraction = after.size() > 1 && after[0] == '.' && is_digit(after[1]);
        if (is_fraction || after.find_first_of(".:)") != 0) return false;
        rest = after.substr(1);
        return true;
    }

    std::optional<Vec> take_entry(std::string_view& rest) {
        std::string_view after = rest;
        if (take_dash(after) && (after.empty() || !is_digit(after.front()))) {
            while (take_dash(after)) {
            }
            rest = after;
            return std::nullopt;
        }
        const int x = take_number(rest, "expected a node, such as 4,7; a comment begins with #");
        take_any(rest, " \t\"");
        if (rest.find_first_of(",;|/") == 0) rest.remove_prefix(1);
        take_any(rest, " \t\"");
        return Vec{x, take_number(rest, "expected a second number here, as in 4,7")};
    }

    int take_number(std::string_view& rest, std::string_view otherwise) {
        const std::string_view begin = rest;
        const bool has_plus = take_prefix(rest, "+");
        const bool is_negative = !has_plus && take_dash(rest);
        says_steps_ |= has_plus && !says_nodes_;
        const std::string_view number = take_numeral(rest);
        if (number.empty()) fail(begin, std::string(otherwise));
        const double value = to_number<double>(number).value_or(farthest_node + 1);
        if (value > farthest_node) fail(begin, "no track is this large");
        if (value != std::floor(value) ||
            (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1]))) {
            fail(begin, "a node is two whole numbers with a comma between them, such as 4,7");
        }
        if (rest.starts_with('-') && rest.size() > 1 && is_digit(rest[1])) {
            fail(rest, "put a comma between the numbers");
        }
        return static_cast<int>(is_negative ? -value : value);
    }

    TypedGame one_car(std::optional<Vec> start) const {
        std::vector<Vec> listed;
        for (const Row& row : rows_) {
            if (row.entries.size() != 1 || !row.entries.front()) {
                fail(row.text, "the first line has one car, so each line needs exactly one x,y");
            }
            listed.push_back(*row.entries.front());
        }
        TypedGame typed{.game = {{listed}}};
        if (!start || says_nodes_) return typed;

        const bool could_be_nodes = !says_steps_ && listed.front() == *start;
        if (could_be_nodes && king_length(*start) > 1) return typed;
        std::vector<Vec> nodes{*start};
        for (std::size_t i = 0; i < listed.size(); ++i) {
            nodes.push_back(nodes.back() + listed[i]);
            if (king_length(nodes.back()) <= farthest_node) continue;
            if (could_be_nodes) return typed;
            fail(rows_[i].text, "read as steps, the list leads beyond any track");
        }
        if (!could_be_nodes) return {.game = {{nodes}}, .is_in_steps = true};
        typed.as_steps = Game{{nodes}};
        return typed;
    }

    TypedGame several_cars() {
        TypedGame typed;
        for (const std::optional<Vec>& start : rows_.front().entries)
            typed.game.cars.push_back({*start});
        const std::size_t cars = typed.game.cars.size();
        typed.game.liveries = liveries_in(heading_, cars);
        for (Row& row : std::span(rows_).subspan(1)) {
            if (row.entries.size() > cars) {
                fail(row.text,
                     fmt::format("the first line has {} cars, so no line may have more nodes",
                                 cars));
            }
            typed.rounds.push_back({std::move(row.entries), row.line});
        }
        return typed;
    }

    const Text& text_;
    std::string_view title_;
    std::string_view heading_;  ///< The last line of words above the starts.
    std::vector<Row> rows_;
    bool says_steps_ = false;
    bool says_nodes_ = false;
};

}  // namespace

std::string too_many_moves() {
    return fmt::format("the limit is {} moves a car; keep one game in a file", limits::game_moves);
}

GameFile parse_game(std::string_view bytes, const std::string& file, std::optional<Vec> start) {
    if (trim(bytes).empty()) {
        throw InputError(file, "empty-game", "the file is empty; list one x,y a line, start first");
    }
    const Text text(std::string(bytes), file);
    if (trim(text.all()).starts_with('{')) return read_saved_game(text);
    if (looks_like_move_list(text)) return read_move_list(text, start);
    return ListReader(text).read(start);
}

}  // namespace racetrack
