#include "solver/race/value.hpp"

namespace racetrack {

std::string_view winner_name(const Value& value) {
    if (!value.winner) return "draw";
    return *value.winner == 0 ? "first" : "second";
}

}  // namespace racetrack
