#include "solver/companion/trace.hpp"

#include <algorithm>
#include <cstdlib>

namespace racetrack::companion {

std::string in_decimal(Wide number) {
    const bool is_negative = number < 0;
    std::string text;
    do {
        text += static_cast<char>('0' + std::abs(static_cast<int>(number % 10)));
        number /= 10;
    } while (number != 0);
    if (is_negative) text += '-';
    std::ranges::reverse(text);
    return text;
}

void Trace::step(std::string_view action, std::initializer_list<Variable> variables) const {
    if (output_ == nullptr) return;
    constexpr std::size_t action_width = 32;
    std::string line(action);
    for (const Variable& variable : variables) {
        line.resize(std::max(line.size(), action_width), ' ');
        line.append("  ").append(variable.name).append(" = ").append(in_decimal(variable.value));
    }
    *output_ << line + '\n';
}

bool Trace::test(std::string_view question, bool answer,
                 std::initializer_list<Variable> variables) const {
    if (output_ != nullptr) step(std::string(question) + (answer ? "? yes" : "? no"), variables);
    return answer;
}

}  // namespace racetrack::companion
