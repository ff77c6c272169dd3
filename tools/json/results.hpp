// The JSON shape of each result. Scripts rely on these keys: add to them, but change none.
#pragma once

#include <span>
#include <string_view>

#include "solver/search/analyze.hpp"
#include "solver/search/solve.hpp"
#include "solver/track/finding.hpp"
#include "tools/json/value.hpp"

namespace racetrack::json {

Value of(Vec node);
Value of(const Path& path);
Value of(const Rules& rules);
Value of(const Finding& finding);
Value of(std::span<const Finding> findings);
Value of(const Stats& stats);
Value of(const Solution& solution);
Value of(const Analysis& analysis, const Stats& stats);

/// An analysis that a limit cut short.
Value of_unfinished_analysis(Limit limit, const Stats& stats);

/// What every result says about its track: `name`, `format`, `rules` and `findings`.
Value about(const Layout& layout, std::string_view format, std::span<const Finding> findings);

Value error(std::string_view message);
Value error(const InputError& fault);

}  // namespace racetrack::json
