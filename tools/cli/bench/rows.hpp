// Rows for programs and for people. Scripts rely on the columns: add at the end, and change none.
#pragma once

#include "tools/cli/bench/results.hpp"
#include "tools/json/value.hpp"

namespace racetrack::cli::bench {

std::string as_csv(const Comparison& comparison, bool with_header);
/// An array, with the CSV's columns as keys.
json::Value as_json(const Comparison& comparison);

/// A heading, then the trial's rows, in ASCII.
std::vector<std::vector<std::string>> readable_rows(const Trial& trial);
/// "812 nodes, optimum 23 moves, rules: standard"
std::string readable_facts(const Trial& trial);
/// With a decimal more than `as_duration` where runs are short.
std::string readable_time(double seconds);

}  // namespace racetrack::cli::bench
