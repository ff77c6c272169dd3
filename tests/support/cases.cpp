#include "tests/support/cases.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace racetrack::testing {

std::string case_path(const std::string& name) {
    return RACETRACK_SOURCE_DIR "/tests/cases/" + name;
}

std::vector<CaseRow> read_cases(const std::string& table) {
    std::ifstream file(case_path(table));
    std::string header;
    std::getline(file, header);
    std::vector<CaseRow> rows;
    for (std::string line; std::getline(file, line);) {
        std::istringstream names(header);
        std::istringstream cells(line);
        CaseRow& row = rows.emplace_back();
        for (std::string name; std::getline(names, name, '\t');)
            std::getline(cells, row[name], '\t');
    }
    if (rows.empty()) throw std::runtime_error("no cases in " + table);
    return rows;
}

}  // namespace racetrack::testing
