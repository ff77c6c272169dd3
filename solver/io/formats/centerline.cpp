// A real circuit as CSV: a point of the centre line a row, with the road's width on either side.
#include <fmt/core.h>

#include <array>
#include <cmath>

#include "solver/io/circuit/circuit.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

/// In the order of `CentrePoint`.
constexpr std::array<std::string_view, 4> column_names{"x_m", "y_m", "w_tr_right_m", "w_tr_left_m"};
constexpr std::string_view usual_header = "# x_m,y_m,w_tr_right_m,w_tr_left_m";
constexpr std::string_view separators = "\t;,| ";

/// In metres. Map projections stay within the first.
constexpr double farthest_metres = 1e8;
constexpr double widest = 1000;
/// Titles, comments and blank lines above the header.
constexpr int most_leading_lines = 100;
constexpr std::size_t longest_line = 100'000;

using Fields = std::vector<std::string_view>;

/// Views into `line`, without the empty ones at its end. Spaces may align the columns.
Fields fields_of(std::string_view line, char separator) {
    Fields fields = take_csv_row(line, separator).fields;
    if (separator == ' ') std::erase_if(fields, [](auto f) { return f.empty() || f == "#"; });
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

/// Letter case, punctuation and the unit are free: "X (m)" is x_m.
std::optional<std::size_t> column_named(std::string_view field) {
    const auto stem = [](std::string_view name) {
        std::string letters = letters_of(name, "#_-()[]\" ");
        if (letters.ends_with('m')) letters.pop_back();
        return letters;
    };
    if (field.size() > 40) return std::nullopt;
    const auto name = std::ranges::find(column_names, stem(field), stem);
    return name == column_names.end() ? std::nullopt
                                      : std::optional<std::size_t>(name - column_names.begin());
}

/// With a decimal point or a decimal comma.
std::optional<double> number_in(std::string_view field) {
    if (!field.starts_with("+-")) take_prefix(field, "+");
    std::string text(field);
    replace_each(text, "\u2212", '-');
    std::ranges::replace(text, ',', '.');
    return to_number<double>(text);
}

/// "1,234" or "-12,500", but not "0,125" or "1234,567".
bool could_mark_thousands(std::string_view number) {
    number.remove_prefix(std::min(number.find_first_of("0123456789,"), number.size()));
    const std::size_t comma = number.find(',');
    return comma >= 1 && comma <= 3 && number.size() == comma + 4 && number.front() != '0';
}

bool is_data(const Fields& fields) {
    return fields.size() >= column_names.size() &&
           std::ranges::all_of(fields, [](auto field) { return number_in(field).has_value(); });
}

/// The line at which the table begins: its header or, if that is missing, its first row.
struct Top {
    std::string_view line;
    std::string_view rest;
    char separator = ',';
    Fields fields;
    bool is_header = true;
};

std::optional<Top> find_top(const Text& text) {
    std::string_view rest = text.all();
    for (int count = 0; count < most_leading_lines && !rest.empty(); ++count) {
        const std::string_view line = take_line(rest);
        if (line.size() > longest_line) break;
        for (const char separator : separators) {
            Fields fields = fields_of(line, separator);
            std::array<bool, column_names.size()> named{};
            for (const std::string_view field : fields) {
                if (const auto column = column_named(field)) named[*column] = true;
            }
            // Spaces and single letters also make rows of a grid, so they need more proof.
            const bool is_header = named[0] && named[1] && (separator != ' ' || named[2]);
            if (is_header || (named[2] && named[3]) || (separator != ' ' && is_data(fields))) {
                const bool has_names = named[0] || named[2];
                return Top{line, rest, separator, std::move(fields), has_names};
            }
        }
    }
    return std::nullopt;
}

class TableReader {
public:
    TableReader(const Text& text, Top top, Draft& draft)
        : text_(text), top_(std::move(top)), draft_(draft) {}

    /// Whatever rows are sound. The others are reported.
    circuit::CentreLine read() {
        circuit::CentreLine centre;
        if (!find_columns()) return centre;
        check_size();
        for (std::string_view rest = top_.rest; !rest.empty();) {
            const std::string_view line = take_line(rest);
            if (const auto point = read_row(line)) centre.push_back(*point);
            if (draft_.is_flooded_with("bad-row") || draft_.is_flooded_with("bad-number")) break;
        }
        if (doubtful_comma_ && !has_decimal_comma_) {
            text_.fail(
                "bad-number",
                fmt::format(
                    "the comma in {} could mark decimals or thousands, and no other number tells "
                    "which; write decimals with a point, and no mark between thousands",
                    in_quotes(*doubtful_comma_)),
                text_.place_of(*doubtful_comma_));
        }
        return centre;
    }

private:
    void check_size() const {
        std::size_t rows = 0;
        for (std::string_view rest = top_.rest; !rest.empty();) {
            const std::string_view line = take_line(rest);
            if (line.find_first_not_of(separators) != std::string_view::npos && !is_comment(line))
                ++rows;
            if (line.size() <= longest_line && rows <= limits::wall_points) continue;
            text_.fail("too-large",
                       fmt::format("the limits are {} rows, and {} bytes a row; give one lap, "
                                   "with a row every few metres",
                                   limits::wall_points, longest_line),
                       text_.line_of(line));
        }
    }

    bool find_columns() {
        for (std::size_t column = 0; column < column_names.size(); ++column) {
            const auto count = std::ranges::count(top_.fields, column, column_named);
            columns_[column] =
                std::ranges::find(top_.fields, column, column_named) - top_.fields.begin();
            if (count == 1) continue;
            draft_.report_error("bad-header",
                                fmt::format("the header has {} column {}; it needs one each of {}",
                                            count == 0 ? "no" : "more than one",
                                            column_names[column], usual_header.substr(2)),
                                text_.line_of(top_.line));
        }
        return !draft_.has_errors();
    }

    std::optional<circuit::CentrePoint> read_row(std::string_view line) {
        const Fields fields = fields_of(line, top_.separator);
        const bool is_fence = trim(line) == "```";  // Of a table copied from Markdown.
        if (fields.empty() || fields == top_.fields || is_comment(line) || is_fence)
            return std::nullopt;
        if (fields.size() > top_.fields.size() || fields.size() <= std::ranges::max(columns_)) {
            const bool may_be_commas = top_.separator == ',' && fields.size() > top_.fields.size();
            draft_.report_error(
                "bad-row",
                fmt::format("the header has {} columns, but this row has {}; {}",
                            top_.fields.size(), fields.size(),
                            may_be_commas ? "write decimals with a point, or separate the columns "
                                            "with semicolons"
                                          : "give a value for each, separated as in the header"),
                text_.line_of(line));
            return std::nullopt;
        }
        std::array<double, column_names.size()> values{};
        for (std::size_t column = 0; column < values.size(); ++column) {
            const std::string_view field = fields[columns_[column]];
            values[column] = number_in(field).value_or(std::nan(""));
            if (const auto fault = fault_of(field, values[column], column >= 2)) {
                draft_.report_error(
                    "bad-number",
                    fmt::format("{} is {}, {}", column_names[column], in_quotes(field), *fault),
                    text_.place_of(field));
                return std::nullopt;
            }
            // One comma that can only be a decimal mark speaks for all. No road is kilometres wide.
            if (field.find(',') == std::string_view::npos) continue;
            has_decimal_comma_ |= column >= 2 || !could_mark_thousands(field);
            if (!doubtful_comma_) doubtful_comma_ = field;
        }
        if (values[2] + values[3] == 0) {
            draft_.report_error("bad-number", "the road has no width here; give it one",
                                text_.place_of(fields[columns_[2]]));
        }
        return circuit::CentrePoint{values[0], values[1], values[2], values[3]};
    }

    /// A spreadsheet's "#N/A" or "#REF!" is a value that went missing, not a comment.
    static bool is_comment(std::string_view line) {
        line = trim(line);
        const std::string_view word = line.substr(0, line.find_first_of(separators));
        return word.starts_with('#') && word != "#N/A" && !word.ends_with('!') &&
               !word.ends_with('?');
    }

    std::optional<std::string> fault_of(std::string_view field, double value, bool is_width) {
        if (std::isnan(value)) return "which is not a number; write metres like 1234.5";
        if (const auto at = field.find_first_of(".,"); at != std::string_view::npos) {
            if (!decimal_mark_) decimal_mark_ = field[at];
            if (field[at] != decimal_mark_) {
                return fmt::format(
                    "but earlier decimals follow a \"{}\"; use one decimal mark, "
                    "and no mark between thousands",
                    *decimal_mark_);
            }
        }
        if (is_width && value < 0) return "but a width is a distance; drop the sign";
        const double most = is_width ? widest : farthest_metres;
        if (std::abs(value) <= most) return std::nullopt;
        return fmt::format("past the limit of {:.0f}; give it in metres", most);
    }

    const Text& text_;
    Top top_;
    Draft& draft_;
    std::array<std::size_t, column_names.size()> columns_{};
    std::optional<char> decimal_mark_;
    bool has_decimal_comma_ = false;
    std::optional<std::string_view> doubtful_comma_;
};

}  // namespace

bool looks_like_centerline(const Text& text) {
    return find_top(text).has_value();
}

void read_centerline(const Text& text, const LoadOptions& options, Draft& draft) {
    auto top = find_top(text);
    if (!top || !top->is_header) {
        text.fail("bad-header",
                  fmt::format("the columns have no names; put a line like \"{}\" above them",
                              usual_header),
                  text.line_of(top ? top->line : text.all()));
    }
    const auto centre = TableReader(text, std::move(*top), draft).read();
    draft.readable = !draft.has_errors();
    if (draft.readable) circuit::build(centre, options.cell_size, draft);
}

}  // namespace racetrack
