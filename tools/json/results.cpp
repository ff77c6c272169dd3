#include "tools/json/results.hpp"

#include <cctype>
#include <cmath>

namespace racetrack::json {
namespace {

// As an outline file would spell it.
Value rule_value(const std::string& word) {
    if (word == "none") return {};
    if (std::isdigit(static_cast<unsigned char>(word.front())) != 0) return std::stoi(word);
    return word;
}

Value cut_short(Limit limit, const Stats& stats) {
    return Value::object({{"limit", to_string(limit)}, {"lower_bound", stats.counters.depth + 1}});
}

}  // namespace

Value of(Vec node) {
    return Value::object({{"x", node.x}, {"y", node.y}});
}

Value of(const Path& path) {
    return Value::array(path, [](const State& state) {
        return of(state.at).set("vx", state.velocity.x).set("vy", state.velocity.y);
    });
}

Value of(const Rules& rules) {
    Value all = Value::object({});
    for (const auto& [name, value] : settings_of(rules)) {
        all.set(name, rule_value(value));
    }
    return all;
}

Value of(const Finding& finding) {
    const SourcePlace place = finding.source.value_or(SourcePlace{});
    return Value::object({{"code", finding.code},
                          {"severity", to_string(finding.severity)},
                          {"message", finding.message},
                          {"x", finding.at ? Value(to_squares(finding.at->x)) : Value()},
                          {"y", finding.at ? Value(to_squares(finding.at->y)) : Value()},
                          {"line", place.line > 0 ? Value(place.line) : Value()},
                          {"column", place.column > 0 ? Value(place.column) : Value()}});
}

Value of(std::span<const Finding> findings) {
    return Value::array(findings, [](const Finding& finding) { return of(finding); });
}

Value of(const Stats& stats) {
    return Value::object({{"strategy", stats.strategy},
                          {"heuristic", stats.heuristic.empty() ? Value() : Value(stats.heuristic)},
                          {"expanded", stats.counters.expanded},
                          {"generated", stats.counters.generated},
                          {"seconds", std::round(stats.seconds * 1e6) / 1e6},
                          {"setup_seconds", std::round(stats.counters.setup_seconds * 1e6) / 1e6},
                          {"peak_bytes", std::uint64_t{stats.peak_bytes}}});
}

Value of(const Solution& solution) {
    const bool solved = solution.status == Status::solved;
    Value result = Value::object({{"status", to_string(solution.status)},
                                  {"moves", solved ? Value(solution.moves()) : Value()},
                                  {"optimal", solution.optimal}});
    if (solution.limit) result.merge(cut_short(*solution.limit, solution.stats));
    result.set("path", of(solution.path)).set("stats", of(solution.stats));
    return result;
}

Value of(const Analysis& analysis, const Stats& stats) {
    const auto of_start = [](const StartOptimum& start) {
        return of(start.at).set("moves", start.moves);
    };
    return Value::object(
        {{"status", to_string(analysis.moves ? Status::solved : Status::unsolvable)},
         {"moves", analysis.moves},
         {"reachable_states", analysis.reachable_states},
         {"doomed_states", analysis.doomed_states},
         {"optimal_lines", analysis.optimal_lines},
         {"corridor_nodes", std::uint64_t{analysis.corridor.size()}},
         {"starts", Value::array(analysis.starts, of_start)},
         {"stats", of(stats)}});
}

Value of_unfinished_analysis(Limit limit, const Stats& stats) {
    return Value::object({{"status", to_string(Status::limit)},
                          {"moves", {}},
                          {"reachable_states", {}},
                          {"doomed_states", {}},
                          {"optimal_lines", {}},
                          {"corridor_nodes", {}},
                          {"starts", Value::array()},
                          {"stats", of(stats)}})
        .merge(cut_short(limit, stats));
}

Value about(const Layout& layout, std::string_view format, std::span<const Finding> findings) {
    return Value::object({{"name", layout.name},
                          {"format", format.empty() ? Value() : Value(format)},
                          {"rules", of(layout.rules)},
                          {"findings", of(findings)}});
}

Value error(std::string_view message) {
    return Value::object({{"status", "error"}, {"message", message}});
}

Value error(const InputError& fault) {
    return error(fault.what()).set("file", fault.file()).set("findings", of(fault.findings()));
}

}  // namespace racetrack::json
