#include "tools/cli/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace racetrack::cli {

std::string as_table(const std::vector<std::vector<std::string>>& rows,
                     std::string_view alignment) {
    std::vector<std::size_t> widths(alignment.size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - row[i].size(), ' ');
            line +=
                (i == 0 ? "" : "  ") + (alignment[i] == '>' ? padding + row[i] : row[i] + padding);
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

}  // namespace racetrack::cli
