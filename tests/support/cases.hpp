// The tables of expected answers in tests/cases.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace racetrack::testing {

/// Cells by the name of their column.
using CaseRow = std::map<std::string, std::string>;

std::string case_path(const std::string& name);

/// Throws if the table is missing or empty.
std::vector<CaseRow> read_cases(const std::string& table);

}  // namespace racetrack::testing
