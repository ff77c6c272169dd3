// One function for each parser, shared by the fuzzer and by the test that replays its inputs.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace racetrack::fuzz {

struct Target {
    std::string name;  ///< Also its folder under inputs/.
    /// True if the parser accepts the bytes, and false if it refuses them properly. Any exception
    /// is a fault.
    std::function<bool(std::string_view)> accepts;
};

std::vector<Target> targets();

}  // namespace racetrack::fuzz
