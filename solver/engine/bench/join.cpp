// Reading the rows of earlier runs, also after a spreadsheet has saved them.
#include <cmath>

#include "solver/engine/bench/internal.hpp"
#include "solver/io/text.hpp"

namespace racetrack::bench {
namespace {

/// One row of a file at a time. A column that the file lacks is empty.
class RowReader {
public:
    explicit RowReader(const Input& input)
        : text_(bytes_of(input), input.file), rest_(text_.all()) {
        while (!rest_.empty() && !take_header()) take_line(rest_);
        for (const char* name :
             {"strategy", "track", "status", "moves", "expanded", "seconds", "nodes"}) {
            if (std::ranges::count(columns_, name) == 1) continue;
            text_.fail("bad-rows", fmt::format("it needs one column named {}; keep the first line "
                                               "as bench wrote it",
                                               in_quotes(name)));
        }
    }

    /// False at the end. Files that were joined by hand repeat their header.
    bool next() {
        while (!rest_.empty()) {
            if (take_header()) continue;
            line_ = rest_.substr(0, rest_.find('\n'));
            const CsvRow row = take_csv_row(rest_, separator_);
            cells_ = row.fields;
            if (row.has_open_quote) fail("a quotation mark is never closed; close it");
            if (std::ranges::all_of(cells_, &std::string_view::empty)) continue;
            if (cells_.size() == columns_.size()) return true;
            fail(fmt::format(
                "this row has {}, but the header has {}; if it was cut short, remove it",
                counted(cells_.size(), "cell"), columns_.size()));
        }
        return false;
    }

    [[noreturn]] void fail(const std::string& message) const {
        text_.fail("bad-rows", message, text_.line_of(line_));
    }
    [[noreturn]] void refuse(std::string_view column, std::string_view wanted) const {
        fail(fmt::format("{} must be {}, not {}", column, wanted, in_quotes(word(column))));
    }

    std::string word(std::string_view column) const {
        const std::size_t index = std::ranges::find(columns_, column) - columns_.begin();
        std::string cell(index < cells_.size() ? cells_[index] : "");
        replace_each(cell, "\"\"", '"');
        return cell.find_first_of("=+-@") == 1 && cell[0] == '\'' ? cell.substr(1) : cell;
    }

    template <class Number = double>
    std::optional<Number> number(std::string_view column) const {
        std::string cell = lower_case(word(column));
        if (cell.empty()) return std::nullopt;
        std::ranges::replace(cell, ',', '.');
        const double value = to_number<double>(cell).value_or(-1);
        constexpr bool is_whole = std::is_integral_v<Number>;
        // "1.000" may mean a thousand.
        const bool is_doubtful = value != std::floor(value) || cell.ends_with(".000");
        constexpr double most = std::is_same_v<Number, int> ? 1e9 : 1e18;
        if (value < 0 || value > most || (is_whole && is_doubtful))
            refuse(column, is_whole ? "a whole number in plain digits" : "a number from 0");
        return static_cast<Number>(value);
    }

    /// One of the enumerators up to `last`, by its name.
    template <class Enum>
    Enum choice(std::string_view column, Enum last) const {
        std::vector<std::string> names;
        for (int index = 0; index <= static_cast<int>(last); ++index) {
            if (names.emplace_back(to_string(static_cast<Enum>(index))) == lower_case(word(column)))
                return static_cast<Enum>(index);
        }
        refuse(column, either_of(names));
    }

private:
    bool take_header() {
        const std::string line = lower_case(rest_.substr(0, rest_.find('\n')));
        for (const char separator : {',', ';', '\t'}) {
            std::string_view rest = line;
            const auto names = take_csv_row(rest, separator).fields;
            if (std::ranges::count(names, "track") == 0 ||
                std::ranges::count(names, "strategy") == 0)
                continue;
            columns_.assign(names.begin(), names.end());
            for (std::string& name : columns_) std::ranges::replace(name, ' ', '_');
            separator_ = separator;
            take_line(rest_);
            return true;
        }
        return false;
    }

    Text text_;
    std::string_view rest_;
    std::string_view line_;
    char separator_ = ',';
    std::vector<std::string> columns_;
    std::vector<std::string_view> cells_;
};

Contender contender_in(const RowReader& cells, bool is_policy) {
    const std::string name = lower_case(cells.word("strategy"));
    const std::vector<std::string_view> parts = split(name, '@');
    Request request;
    std::vector<std::string>& names = is_policy ? request.algorithms : request.strategies.names;
    names.assign(1, std::string(parts[0]));
    const std::vector<Contender> named = request.contenders();
    if (named.size() != 1 || parts.size() > 2 ||
        (parts.size() == 2 && !to_number<double>(parts[1])))
        cells.refuse("strategy", "one that this program has");
    Contender contender = named.front();
    const std::string tuning = cells.word("tuning");
    if (!tuning.empty()) {
        const std::vector<std::string_view> words = split(tuning, ' ');
        contender = tuned(contender, words.front(), words.back());
        if (contender.tuning() != tuning)
            cells.refuse("tuning", "this strategy's option and its value");
    }
    contender.name = name;
    return contender;
}

Contender read_contender(const RowReader& cells, bool is_policy) {
    try {
        return contender_in(cells, is_policy);
    } catch (const RequestError& error) {
        cells.fail(fmt::format("its strategy or tuning cannot be used: {}", error.what()));
    }
}

Row read_row(const RowReader& cells, std::set<std::string>& words) {
    const auto count = [&](std::string_view column) {
        return cells.number<std::uint64_t>(column).value_or(0);
    };
    const auto timing = [&](const std::string& column) {
        return Timing{cells.number(column).value_or(0),
                      cells.number(column + "_spread").value_or(0)};
    };
    Row row{.ending = cells.choice("status", Ending::skipped),
            .moves = cells.number<int>("moves"),
            .note = cells.word("note"),
            .repeats = cells.number<int>("repeats").value_or(cells.number("seconds") ? 1 : 0),
            .stats = {.strategy = *words.insert(cells.word("ran")).first,
                      .counters = {count("expanded"), count("generated")},
                      .peak_bytes = count("peak_bytes"),
                      .heuristic = *words.insert(cells.word("heuristic")).first},
            .total = timing("seconds"),
            .setup = timing("setup_seconds"),
            .search = timing("search_seconds"),
            .value = cells.number("value").value_or(policy::never),
            .states = count("states"),
            .earlier =
                Conditions{{cells.number("time_limit"), cells.number<std::size_t>("memory_limit"),
                            static_cast<unsigned>(cells.number<int>("threads").value_or(1))},
                           cells.word("host"),
                           cells.number("epsilon").value_or(0)}};
    if (!cells.word("limit").empty()) row.limit = cells.choice("limit", Limit::gave_up);
    if (cells.number("backups")) {
        row.brackets.push_back({cells.number("lower").value_or(policy::never),
                                cells.number("upper").value_or(policy::never)});
    }
    if (row.moves.has_value() != (row.ending == Ending::solved && !cells.number("epsilon")))
        cells.refuse("moves", "a number if a strategy solved the track, and else empty");
    for (const char* column : {"expanded", "seconds"}) {
        if (row.has_answer() && !cells.number(column)) cells.refuse(column, "a number");
    }
    return row;
}

/// Namesakes under other rules, or of another size, are other tracks.
Trial read_trial(const RowReader& cells) {
    if (cells.word("track").empty()) cells.refuse("track", "a name");
    if (cells.word("nodes").empty()) cells.refuse("nodes", "a number");
    const std::string rules = cells.word("rules");
    return {.file = cells.word("track"),
            .rules = rules,
            .survey = {.nodes = cells.number<std::int64_t>("nodes").value_or(0),
                       .cell_size = cells.number("cell_size"),
                       .counts_moves = rules.find("crash") != std::string::npos},
            .is_for_policies = cells.number("epsilon").has_value()};
}

/// Rows by the name and the tuning of their contender, which has no fixed place until all are read.
struct Gathered {
    std::map<std::pair<std::string, std::string>, std::size_t> contenders;
    std::map<std::tuple<std::string, std::string, std::int64_t>, std::size_t> trials;
    std::map<std::pair<std::size_t, std::size_t>, Row> rows;  ///< By trial and contender.
    std::map<std::size_t, int> optima;

    void add(const RowReader& cells, Comparison& comparison) {
        const Trial trial = read_trial(cells);
        if (!rows.empty() && trial.is_for_policies != comparison.trials[0].is_for_policies)
            cells.fail(
                "strategies and algorithms for chance do not compare; make a report of each");
        const Contender contender = read_contender(cells, trial.is_for_policies);
        const auto place = [](auto& index, auto key, auto& list, const auto& item) {
            const auto [entry, is_new] = index.emplace(std::move(key), list.size());
            if (is_new) list.push_back(item);
            return entry->second;
        };
        const std::pair key(place(trials, std::tuple(trial.file, trial.rules, trial.survey.nodes),
                                  comparison.trials, trial),
                            place(contenders, std::pair(contender.name, contender.tuning()),
                                  comparison.contenders, contender));
        if (!rows.emplace(key, read_row(cells, comparison.words)).second) {
            cells.fail(fmt::format("an earlier row or file has {} on {} too; keep one of the two",
                                   contender.name, in_quotes(trial.file)));
        }
        if (const auto optimum = cells.number<int>("optimum")) optima[key.first] = *optimum;
    }
};

}  // namespace

Comparison join(const Engine& engine, Request& request, const std::vector<Input>& files) {
    if (files.empty()) throw RequestError("name the CSV files of earlier runs");
    Comparison comparison{.engine = engine, .request = request, .is_joined = true};
    Gathered all;
    for (const Input& file : files) {
        for (RowReader cells(file); cells.next();) all.add(cells, comparison);
    }
    if (all.rows.empty())
        throw InputError(files[0].file, "bad-rows",
                         "there is a header, but no row; run bench again");
    if (comparison.trials[0].is_for_policies) request.algorithms = names_of(comparison.contenders);

    // Jobs with a weight each gave their strategy the same name.
    const std::vector<std::string> names = names_of(comparison.contenders);
    for (Contender& contender : comparison.contenders) {
        const std::string tuning = contender.tuning();
        if (std::ranges::count(names, contender.name) > 1)
            contender.name += '@' + tuning.substr(tuning.find(' ') + 1);
    }
    for (auto& [key, row] : all.rows) {
        row.contender = &comparison.contenders[key.second];
        comparison.trials[key.first].rows.push_back(std::move(row));
    }
    // An optimum that the rows do not bear out was an expectation.
    for (const auto& [index, optimum] : all.optima) {
        Trial& trial = comparison.trials[index];
        if (trial.optimum() != optimum) trial.expected = optimum;
    }
    for (const Trial& trial : comparison.trials)
        std::ranges::move(trial.faults(), std::back_inserter(comparison.faults));
    return comparison;
}

}  // namespace racetrack::bench
