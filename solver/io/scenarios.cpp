#include "solver/io/scenarios.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <filesystem>

#include "solver/io/load.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

constexpr std::string_view between_columns = " \t,;\"";

std::string_view without_separators(std::string_view line) {
    take_any(line, between_columns);
    return line.substr(0, line.find_last_not_of(between_columns) + 1);
}

/// Read from the end, since the map's name may hold spaces.
std::optional<Scenario> scenario_in(std::string_view line) {
    std::array<int, 6> numbers{};
    const auto take_last = [&] {
        const std::string_view field = line.substr(line.find_last_of(between_columns) + 1);
        line = without_separators(line.substr(0, line.size() - field.size()));
        return to_number<double>(field);
    };
    if (!take_last()) return std::nullopt;
    for (int i = 5; i >= 0; --i) {
        const double number = take_last().value_or(-1);
        if (number < 0 || number > limits::coordinate || number != std::floor(number))
            return std::nullopt;
        numbers[i] = static_cast<int>(number);
    }
    if (take_any(line, "0123456789.").empty() || take_any(line, between_columns).empty())
        return std::nullopt;
    // A number here means a column too many, as a decimal comma makes.
    const std::string_view path = line;
    if (take_last()) return std::nullopt;
    return Scenario{path.substr(path.find_last_of("/\\") + 1),
                    {numbers[0], numbers[1]},
                    {numbers[2], numbers[3]},
                    {numbers[4], numbers[5]}};
}

bool is_version_line(std::string_view line) {
    return lower_case(line.substr(0, 7)) == "version";
}

/// Standard input has names too, which are links, such as /dev/stdin.
bool is_real_file(const std::filesystem::path& path) {
    std::error_code error;
    return path != "-" && std::filesystem::is_regular_file(path, error) &&
           (path.extension() == ".scen" || !std::filesystem::is_symlink(path, error));
}

}  // namespace

bool looks_like_scenarios(std::string_view bytes) try {
    const Text head(std::string(bytes.substr(0, 1024)), "");
    bool has_version = false;
    for (const std::string_view whole : split(head.all(), '\n')) {
        const std::string_view line = without_separators(whole);
        has_version |= is_version_line(line);
        const bool names_map = line.find(".map") != std::string_view::npos;
        const bool is_broken_row = has_version && names_map && std::ranges::count(line, '\t') >= 6;
        if (is_broken_row || (scenario_in(line) && (has_version || names_map))) return true;
    }
    return false;
} catch (const InputError&) {
    return false;
}

ChosenScenario choose_scenario(const Text& text, int number) {
    Scenario chosen;
    int count = 0;
    bool has_begun = false;
    for (std::string_view rest = text.all(); !rest.empty();) {
        const std::string_view line = without_separators(take_line(rest));
        if (line.empty() || line.starts_with('#')) continue;
        if (const auto scenario = scenario_in(line)) {
            if (++count == number) chosen = *scenario;
        } else if (count > 0 || has_begun || line.find(".map\t") != std::string_view::npos) {
            text.fail("bad-row",
                      "expected a scenario: bucket, map, width, height, the start's x and y, the "
                      "goal's x and y, and a length such as 3.41",
                      text.line_of(line));
        }
        has_begun |= is_version_line(line);
    }
    if (number < 1 || number > count) {
        text.fail("no-scenario",
                  fmt::format("there is no scenario {}; the file has {}, numbered from 1", number,
                              counted(count, "scenario")),
                  {}, {{"scenario"}});
    }
    return {chosen, count};
}

Draft follow_scenario(const Text& text, bool is_from_file, LoadOptions& options) {
    const int number = options.scenario.value_or(1);
    const ChosenScenario scenario = choose_scenario(text, number);
    const auto fail = [&](const char* code, const std::string& advice, Cures cures = {}) {
        text.fail(code,
                  fmt::format("this Moving AI scenario is for the map {}, {}",
                              in_quotes(scenario.map), advice),
                  text.place_of(scenario.map), std::move(cures));
    };
    if (!is_from_file || !is_real_file(text.file())) {
        fail("no-map", fmt::format("which only a scenario file on disk can open; give the map "
                                   "itself, with the start {} and the goal {}",
                                   to_string(scenario.start), to_string(scenario.goal)));
    }
    const auto map = std::filesystem::path(text.file()).parent_path() / "." / scenario.map;
    if (std::error_code error; !std::filesystem::is_regular_file(map, error))
        fail("no-map", "which is missing; put it in the same folder");

    options.start = options.start.value_or(scenario.start);
    options.goal = options.goal.value_or(scenario.goal);
    LoadOptions for_map = options;
    for_map.format = "movingai";
    for_map.scenario.reset();
    Draft draft = read_draft(scenario.map == "-" ? map : map.lexically_normal(), for_map);
    const Grid* grid = draft.layout.grid();
    if (grid != nullptr && grid->width() > 0 &&
        Vec{grid->width(), grid->height()} != scenario.size) {
        fail("wrong-size",
             fmt::format("at {} by {}, but that file has {} by {}; use the map that "
                         "came with the scenarios",
                         scenario.size.x, scenario.size.y, grid->width(), grid->height()));
    }
    draft.report(
        {.code = "scenario",
         .severity = Severity::note,
         .message = fmt::format("took scenario {} of {}, from {} to {}", number, scenario.count,
                                to_string(*options.start), to_string(*options.goal)),
         .cures = options.scenario ? Cures{} : Cures{{"scenario"}}});
    options.scenario = number;
    return draft;
}

}  // namespace racetrack
