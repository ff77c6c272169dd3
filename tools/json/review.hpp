// The JSON shape of a review. Scripts rely on these keys: add to them, but change none.
#pragma once

#include "solver/race/review.hpp"
#include "tools/json/value.hpp"

namespace racetrack::json {

Value of(const Review& review);

}  // namespace racetrack::json
