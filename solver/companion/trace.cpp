#include "solver/companion/trace.hpp"

#include <fmt/core.h>

namespace racetrack::companion {

std::string in_decimal(Wide number) {
    return fmt::format("{}", number);
}

void Trace::step(std::string_view action, std::initializer_list<Variable> variables) const {
    if (output_ == nullptr) return;
    std::string line(action);
    for (const Variable& variable : variables) {
        line = fmt::format("{:32}  {} = {}", line, variable.name, variable.value);
    }
    *output_ << line + '\n';
}

bool Trace::test(std::string_view question, bool answer,
                 std::initializer_list<Variable> variables) const {
    if (output_ != nullptr) step(std::string(question) + (answer ? "? yes" : "? no"), variables);
    return answer;
}

}  // namespace racetrack::companion
