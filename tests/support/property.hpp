// Runs a property over seeds. RC_PARAMS="seed=7 max_success=5000" tries others, and more.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>

namespace racetrack::testing {

/// Calls `property(seed)` for `cases` seeds, the same in every run. The property fails through
/// GoogleTest's assertions.
void for_random_seeds(int cases, const std::function<void(std::uint64_t)>& property);

}  // namespace racetrack::testing
