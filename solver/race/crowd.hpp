// Racing among three or more cars, where nothing can be proved.
//
// Each option is tried in many races, played on from here by cars that take a fastest free move at
// random. The better half of the options goes on to more races, until one is left.
#pragma once

#include <random>

#include "solver/race/look_ahead.hpp"
#include "solver/rules/match.hpp"

namespace racetrack {

/// The index of the one of `options` that promises the best place. They are the free starts of the
/// car whose turn it is, or the ends of moves that it survives. At a limit, the races so far count.
std::size_t choose_in_crowd(const FinishTable& table, SearchContext& context, const Match& match,
                            std::span<const Verdict> options, std::mt19937& dice);

}  // namespace racetrack
