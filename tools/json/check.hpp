// The JSON shape of a check. Scripts rely on these keys: add to them, but change none.
#pragma once

#include "solver/check/check.hpp"
#include "tools/json/value.hpp"

namespace racetrack::json {

Value of(const TrackSummary& summary);

/// One entry of `tracks`.
Value of(const Draft& draft, const CheckReport& report);

}  // namespace racetrack::json
