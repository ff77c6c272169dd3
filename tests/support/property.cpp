#include "tests/support/property.hpp"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdlib>

namespace racetrack::testing {

// RapidCheck would draw a new seed for each run. This holds for every property of a test program.
const bool is_seed_fixed =
    std::getenv("RC_PARAMS") == nullptr && setenv("RC_PARAMS", "seed=2026", 0) == 0;

void for_random_seeds(int cases, const std::function<void(std::uint64_t)>& property) {
    rc::detail::TestParams params = rc::detail::configuration().testParams;
    if (is_seed_fixed) params.maxSuccess = cases;
    const auto testable = [&] {
        // A smaller seed is no simpler track, so there is nothing to shrink.
        const auto seed =
            *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
        SCOPED_TRACE("seed " + std::to_string(seed));
        property(seed);
        RC_ASSERT_FALSE(::testing::Test::HasFailure());
    };
    rc::detail::TestListenerAdapter quiet;
    const auto result =
        rc::detail::checkTestable(testable, rc::detail::TestMetadata{}, params, quiet);
    if (!result.is<rc::detail::SuccessResult>()) {
        std::ostringstream message;
        rc::detail::printResultMessage(result, message);
        ADD_FAILURE() << message.str();
    }
}

}  // namespace racetrack::testing
