// The JSON shape of a review. Scripts rely on these keys: add to them, but change none.
#pragma once

#include "json/value.hpp"
#include "racetrack/analysis/review.hpp"

namespace racetrack::json {

Value of(const Review& review);

}  // namespace racetrack::json
