#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/track/finding.hpp"
#include "solver/track/track.hpp"

namespace racetrack {

inline constexpr int findings_per_code = 10;

/// Something that a file states, and that a finding can be about.
struct Part {
    enum class Kind { option, finish_from, finish_to, start, wall_front, wall_back };

    Kind kind = Kind::option;
    std::size_t index = 0;    ///< Into the layout's starts or walls.
    std::string_view option;  ///< As in `rule_options`.
};

/// A character, word, number or colour in a grid.
struct Symbol {
    std::string name;  ///< As a legend spells it.
    std::int64_t cells = 0;
    std::int64_t on_border = 0;
    Vec first;  ///< In reading order.
    std::string role;
};

/// What a reader made of a file, faults and all. Readers do not stop at the first fault.
struct Draft {
    std::string file;    ///< As the user named it.
    std::string format;  ///< Such as "grid".
    /// The characters of another tool's grid, for messages: "use # for wall, ...".
    std::string legend;
    /// Those of a grid or a picture whose legend the user may want to correct.
    std::vector<Symbol> symbols;
    Layout layout;
    /// The chance and the restart that another tool's format brings.
    Settings planning_rules;
    /// Metres a square, if the file was in metres.
    std::optional<double> cell_size;
    /// False if the file was too broken to have a layout worth checking or drawing.
    bool readable = true;
    /// True if the file was a saved game, which carried the track.
    bool is_from_game = false;
    /// Filled in by validation. For a road that leaks, it is as if the reported gaps were closed.
    std::optional<Road> road;
    std::vector<Finding> findings;
    /// Where the file holds a node. Nothing for formats without a character for each.
    std::function<std::optional<SourcePlace>(Vec)> place_of = [](Vec) { return std::nullopt; };
    /// Where the file states a part of the layout. Nothing for formats that cannot tell.
    std::function<std::optional<SourcePlace>(Part)> place_of_part = [](Part) {
        return std::nullopt;
    };

    /// Adds a finding, unless its code has come `findings_per_code` times: then one note says so.
    void report(Finding finding) {
        if (is_flooded_with(finding.code)) return;
        findings.push_back(std::move(finding));
        Finding& last = findings.back();
        if (is_flooded_with(last.code))
            last = {last.code, Severity::note, "more of this kind are not listed"};
    }
    void report_error(std::string code, std::string message,
                      std::optional<SourcePlace> source = std::nullopt, Cures cures = {}) {
        report({std::move(code), Severity::error, std::move(message), std::nullopt,
                std::move(source), std::move(cures)});
    }
    /// Reports an error after which the layout is not worth checking.
    void give_up(std::string code, std::string message,
                 std::optional<SourcePlace> source = std::nullopt, Cures cures = {}) {
        report_error(std::move(code), std::move(message), std::move(source), std::move(cures));
        readable = false;
    }
    /// True once `report` drops findings of this code, so that none need be made.
    bool is_flooded_with(std::string_view code) const {
        return std::ranges::count(findings, code, &Finding::code) > findings_per_code;
    }

    bool has_errors() const {
        return std::ranges::find(findings, Severity::error, &Finding::severity) != findings.end();
    }
};

}  // namespace racetrack
