// Each step of an algorithm, with its variables.
#pragma once

#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>

namespace racetrack::companion {

/// Holds any sum: at most 2^63 numbers, each at most 2^63 in size.
__extension__ using Wide = __int128;

std::string in_decimal(Wide number);

class Trace {
public:
    struct Variable {
        std::string_view name;
        Wide value;
    };

    /// Shows nothing.
    Trace() = default;
    explicit Trace(std::ostream& output) : output_(&output) {}

    void step(std::string_view action, std::initializer_list<Variable> variables) const;
    /// Shows how a test came out, and returns that.
    bool test(std::string_view question, bool answer,
              std::initializer_list<Variable> variables) const;

private:
    std::ostream* output_ = nullptr;
};

}  // namespace racetrack::companion
